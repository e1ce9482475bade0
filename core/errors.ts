import type { z } from "zod";

/** A failure that a person can act on. Its message is shown as it is, so it names the cause and the next step. */
export class UserError extends Error {
  override name = "UserError";
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Parses what a person gave, with a schema whose messages are written for them. */
export function parseInput<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const { message, path } = parsed.error.issues[0]!;
  throw new UserError(message.endsWith(".") ? message : `${path.join(".")}: ${message}.`);
}
