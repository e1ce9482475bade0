import { notifications } from "@mantine/notifications";
import { messageOf } from "../../core/errors.ts";
import { useLink } from "./api.ts";

export function complain(message: string): void {
  notifications.show({ id: message, message, color: "orange", autoClose: 8000, withBorder: true });
}

/**
 * Makes a call and shows its failure. Resolves to whether it worked. With the link down nothing is sent, because the
 * client would keep the call for later, and the robot would move when nobody expects it.
 */
export async function attempt(call: () => Promise<unknown>): Promise<boolean> {
  try {
    if (useLink.getState() !== "up") throw new Error("The engine is not connected. Try again when it is back.");
    await call();
    return true;
  } catch (error) {
    complain(messageOf(error));
    return false;
  }
}
