import { on, once } from "node:events";
import { WebSocket } from "ws";
import { linksOf } from "../../core/links.ts";
import { systemClock } from "../../electron/engine/clock.ts";

/** A client of the control socket that keeps every state that it is sent. */
export async function controlLine(url, port) {
  const socket = new WebSocket(linksOf(new URL(url)).control(port));
  const [states, refusals] = [[], []];
  socket.on("message", (data) => {
    const message = JSON.parse(String(data));
    if (message.type === "state") states.push(message);
    if (message.type === "refused") refusals.push(message.reason);
  });
  const next = async (type) => {
    for await (const [data] of on(socket, "message")) {
      const message = JSON.parse(String(data));
      if (message.type === type) return message;
    }
  };
  await once(socket, "open");
  await next("state");
  const send = (request) => socket.send(JSON.stringify(request));
  return {
    socket,
    states,
    refusals,
    send,
    next,
    get state() {
      return states.at(-1);
    },
    /** Sends a stop. `latency` is the seconds until the driver had the first braking command. */
    async stop() {
      const [reply, sentAt] = [next("stopped"), systemClock.now()];
      send({ type: "stop" });
      return { sentAt, latency: (await reply).at - sentAt };
    },
    /** Keeps sending an input, as a held key does. Returns the function that lets go. */
    hold(input, source = "test") {
      const timer = setInterval(() => send({ type: "move", source, input }), 20);
      return () => {
        clearInterval(timer);
        send({ type: "release" });
      };
    },
    close: () => socket.terminate(),
  };
}

export const withToken = (url, token) => url.replace(/#.*/, `#token=${token}`);
