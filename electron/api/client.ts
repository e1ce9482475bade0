import { on, once } from "node:events";
import { createTRPCClient, createWSClient, wsLink } from "@trpc/client";
import { WebSocket } from "ws";
import type { ControlReply, ControlRequest } from "../../core/control/protocol.ts";
import { UserError } from "../../core/errors.ts";
import { linksOf } from "../../core/links.ts";
import type { Api } from "./router.ts";

/** A typed client for the engine whose console is at `url`. Calls under way fail if the engine goes. */
export function connect(url: string) {
  const socket = createWSClient({ url: linksOf(new URL(url)).api, WebSocket: WebSocket as never });
  return { api: createTRPCClient<Api>({ links: [wsLink({ client: socket })] }), close: () => socket.close() };
}

const PATIENCE_MS = 3000;

/** Goes straight to the control process, so it works with the main process frozen. */
export async function sendStop({ url, controlPort }: { url: string; controlPort: number }): Promise<void> {
  const socket = new WebSocket(linksOf(new URL(url)).control(controlPort));
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    await once(socket, "open", { signal });
    socket.send(JSON.stringify({ type: "stop" } satisfies ControlRequest));
    for await (const [data] of on(socket, "message", { signal })) {
      if ((JSON.parse(String(data)) as ControlReply).type === "stopped") return;
    }
  } catch (cause) {
    throw new UserError("The control process did not answer. Use the hardware emergency stop.", { cause });
  } finally {
    socket.on("error", () => {}).terminate();
  }
}
