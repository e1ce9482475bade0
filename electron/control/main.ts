// The control process. It alone talks to the robot, and does nothing slow.
import { CONTROL_PERIOD, Controller } from "../../core/control/controller.ts";
import type { RobotSample } from "../../core/robot/axes.ts";
import { connectToSimulator } from "../../drivers/sim/link.ts";
import { systemClock } from "../engine/clock.ts";
import { connectToParent } from "../engine/rig/ipc.ts";
import type { ControlCalls, ControlEvents } from "./protocol.ts";
import { ControlSocket } from "./socket.ts";

/** Each message wakes two processes, which costs more than the tick itself. */
const TICKS_PER_BROADCAST = 4;
const TICKS_PER_REPORT = 10;
/** Once the robot has halted, long enough for its last command and the stopped state to go out. */
const TICKS_BEFORE_EXIT = 3 * TICKS_PER_BROADCAST;

let controller: Controller;
let socket: ControlSocket | undefined;
let samples: RobotSample[] = [];
let ticks = 0;
let isEnding = false;
let lastTicks = 0;

function report(): void {
  if (process.connected) void main.report.asEvent(samples, controller.status);
  samples = [];
}

function tick(): void {
  const sample = controller.tick();
  samples.push(sample);
  if (++ticks % TICKS_PER_BROADCAST === 0) socket?.broadcast(sample, controller.status);
  if (samples.length >= TICKS_PER_REPORT) report();
  if (isEnding && !controller.isMoving && ++lastTicks > TICKS_BEFORE_EXIT) process.exit();
}

/** Reports before the reply, so that the caller already sees what its call changed. */
function reporting<Result>(result: Result): Result {
  samples.push(controller.sample);
  report();
  return result;
}

const main = connectToParent<ControlEvents, ControlCalls>({
  async start({ robot, address, resume }) {
    controller = new Controller(
      robot,
      await connectToSimulator(address, robot.axes.length, systemClock),
      systemClock,
      resume?.sent,
    );
    if (resume) {
      controller.setSpeed(resume.speed);
      controller.stop(resume.stop);
    }
    setInterval(tick, CONTROL_PERIOD * 1000);
    tick();
    report();
  },
  admit(admission, port) {
    socket ??= new ControlSocket(controller, systemClock, admission.host, port);
    return socket.admit(admission);
  },
  claim: (source) => reporting(controller.claim(source)),
  release: (id) => reporting(controller.release(id)),
  follow: async (id, trajectory) => reporting(await new Promise((end) => controller.follow(id, trajectory, end))),
  stop: (reason) => reporting(controller.stop(reason)),
  clearStop: () => reporting(controller.clearStop()),
  setSpeed: (speed) => reporting(controller.setSpeed(speed)),
});

/** Brakes the robot to a halt before going. */
function end(): void {
  if (!controller) process.exit();
  controller.stop("The engine has ended.");
  isEnding = true;
}

for (const event of ["disconnect", "SIGTERM", "SIGINT", "SIGHUP"]) process.on(event, end);
