/** A failure that a person can act on. Its message is shown as it is, so it names the cause and the next step. */
export class UserError extends Error {
  override name = "UserError";
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
