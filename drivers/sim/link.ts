// The line between the control process and the simulator process: one JSON message a line, over a local socket.
import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";
import type { Reading, RobotDriver } from "../../core/control/driver.ts";
import type { Clock } from "../../core/time.ts";

export interface TimedGoal {
  time: number;
  goal: number[];
}

const RECONNECT_MS = 50;

function listen<Message>(socket: Socket, onMessage: (message: Message) => void): void {
  // A broken line shows as silence, which the controller acts on.
  socket.on("error", () => {});
  createInterface({ input: socket })
    .on("error", () => {})
    .on("line", (line) => line.endsWith("}") && onMessage(JSON.parse(line)));
}

/** The newest message wins, so none is queued behind a peer that has stopped reading. Says whether it went. */
function send(socket: Socket | undefined, message: Reading | TimedGoal): boolean {
  if (socket?.readyState !== "open" || socket.writableNeedDrain) return false;
  socket.write(`${JSON.stringify(message)}\n`);
  return true;
}

/** The simulator's end. Returns the function that reports a reading. */
export async function serveRobot(
  address: string,
  onGoal: (goal: TimedGoal) => void,
): Promise<(reading: Reading) => void> {
  let client: Socket | undefined;
  const server = createServer((socket) => {
    client?.destroy();
    client = socket;
    listen(socket, onGoal);
  });
  await once(server.listen(address).unref(), "listening");
  return (reading) => send(client, reading);
}

/** The control process's end, once the first reading has come. If the simulator loses it, the servos hold their last goal. */
export function connectToSimulator(address: string, clock: Clock): Promise<RobotDriver> {
  return new Promise((resolve) => {
    let socket: Socket;
    let reading: Reading;
    let lastGoal: number[] = [];
    const driver: RobotDriver = {
      name: "the simulator",
      // Drawing and a busy machine can hold the simulator up for longer than any real robot's link would be.
      silenceLimit: 2,
      read: () => reading,
      write(goal) {
        const isNews = goal.some((value, axis) => value !== lastGoal[axis]);
        if (isNews && send(socket, { time: clock.now(), goal })) lastGoal = goal;
      },
    };
    const dial = () => {
      lastGoal = [];
      socket = connect(address).on("close", () => setTimeout(dial, RECONNECT_MS));
      listen<Reading>(socket, (latest) => {
        reading = latest;
        resolve(driver);
      });
    };
    dial();
  });
}
