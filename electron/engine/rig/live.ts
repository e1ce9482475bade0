import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { createNanoEvents } from "nanoevents";
import { createStore } from "zustand/vanilla";
import { messageOf, UserError } from "../../../core/errors.ts";
import type { Camera, ColorFrame } from "../../../core/perception/camera.ts";
import type { RobotSample } from "../../../core/robot/axes.ts";
import type { RobotModel } from "../../../core/robot/model.ts";
import {
  CAMERA_FPS,
  CAMERA_NAMES,
  CAMERA_SIZE,
  type CameraName,
  calibrationOf,
} from "../../../drivers/sim/render/specs.ts";
import type { SimulationOptions } from "../../../drivers/sim/simulation.ts";
import type { Admission } from "../../api/gate.ts";
import type { ControlCalls, ControlEvents, ControlSetup } from "../../control/protocol.ts";
import type { SimulatorCalls, SimulatorEvents } from "../../simulator/protocol.ts";
import { systemClock } from "../clock.ts";
import { type Child, startChild } from "./ipc.ts";
import { type Lease, programSource, type Rig, type RigStatus } from "./rig.ts";

const HEARTBEAT_MS = 200;
const RESTART_DELAY = 0.2;
const WATCHDOG_MS = 500;
const HUNG_POLLS = 8;
const CLOSING_MS = 2000;

type Events = { sample(sample: RobotSample): void } & Record<CameraName, (frame: ColorFrame) => void>;

/** The simulated rig in real time: a control process and a simulator process, each started again if it dies. */
export class LiveRig implements Rig {
  robot!: RobotModel;
  sample!: RobotSample;
  readonly clock = systemClock;
  readonly status = createStore<RigStatus>(() => ({ speed: 0 }));
  readonly cameras: Camera[] = CAMERA_NAMES.map((name) => ({
    name,
    ...CAMERA_SIZE,
    fps: CAMERA_FPS,
    noiseless: true,
    onFrame: (listener) => {
      const unsubscribe = this.events.on(name, listener);
      this.updateStreams();
      return () => {
        unsubscribe();
        this.updateStreams();
      };
    },
  }));
  private readonly events = createNanoEvents<Events>();
  private readonly socketFolder = mkdtempSync(join(tmpdir(), "reins-"));
  private readonly address = join(process.platform === "win32" ? "\\\\?\\pipe" : "", this.socketFolder, "robot");
  private control = this.spawnControl();
  private simulator = this.spawnSimulator();
  private door: { admission: Admission; port: number } | undefined;
  private reports = 0;
  private watchdog: NodeJS.Timeout | undefined;
  private isClosing = false;

  private constructor(private readonly options: SimulationOptions) {}

  static async start(options: SimulationOptions): Promise<LiveRig> {
    const rig = new LiveRig(options);
    try {
      rig.robot = await rig.simulator.remote.start(options, rig.address);
      await rig.startControl();
    } catch (error) {
      await rig.close();
      throw error;
    }
    void rig.keepAlive("control", () => rig.restartControl());
    void rig.keepAlive("simulator", () => rig.restartSimulator());
    rig.watchForHangs();
    return rig;
  }

  get calibration() {
    return calibrationOf(this.robot);
  }

  /** Opens the control socket to these callers, and returns its port. The port outlasts a restart. */
  async admit(admission: Admission): Promise<number> {
    this.door = { admission, port: await this.control.remote.admit(admission, this.door?.port ?? 0) };
    return this.door.port;
  }

  onSample(listener: (sample: RobotSample) => void) {
    return this.events.on("sample", listener);
  }

  claim(name: string): Lease {
    const source = programSource(name);
    // A lease is with this control process, and dies with it.
    const { remote } = this.control;
    const { outage } = this.status.getState();
    const beat = async () => outage ?? remote.claim(source).catch(messageOf);
    const heart = setInterval(beat, HEARTBEAT_MS);
    return {
      refusal: beat(),
      follow: (trajectory) => remote.follow(source.id, trajectory).catch(messageOf),
      release() {
        clearInterval(heart);
        remote.release(source.id).catch(() => {});
      },
    };
  }

  /** With the control process down the robot already holds, and it comes back stopped. */
  stop = (reason: string) => this.control.remote.stop(reason).catch(() => {});
  clearStop = async () => this.whole.control.clearStop();
  setSpeed = async (speed: number) => this.whole.control.setSpeed(speed);
  look = async () => this.whole.simulator.look();
  truth = async () => this.whole.simulator.truth();
  scatter = async (seed: number) => this.whole.simulator.scatter(seed);

  /** The control process goes first, since it needs the robot while it brakes. */
  async close(): Promise<void> {
    this.isClosing = true;
    clearInterval(this.watchdog);
    for (const { process, ended } of [this.control, this.simulator]) {
      const impatience = setTimeout(() => process.kill("SIGKILL"), CLOSING_MS);
      if (process.connected) process.disconnect();
      await ended;
      clearTimeout(impatience);
    }
    rmSync(this.socketFolder, { recursive: true, force: true });
  }

  private get whole() {
    const { outage } = this.status.getState();
    if (outage) throw new UserError(outage);
    return { control: this.control.remote, simulator: this.simulator.remote };
  }

  private spawnControl(): Child<ControlCalls> {
    return startChild<ControlCalls, ControlEvents>("control", {
      report: (samples, status) => {
        this.reports++;
        for (const sample of samples) {
          const isNew = sample.time !== this.sample?.time;
          this.sample = sample;
          if (isNew) this.events.emit("sample", sample);
        }
        const next = { ...status, outage: this.status.getState().outage };
        if (!isDeepStrictEqual(next, this.status.getState())) this.status.setState(next, true);
      },
    });
  }

  private spawnSimulator(): Child<SimulatorCalls> {
    return startChild<SimulatorCalls, SimulatorEvents>("simulator", {
      frame: (camera, frame) => this.events.emit(camera, frame),
    });
  }

  private startControl(resume?: ControlSetup["resume"]): Promise<void> {
    return this.control.remote.start({ robot: this.robot, address: this.address, resume });
  }

  private async restartControl(): Promise<void> {
    this.control = this.spawnControl();
    const stop = "The control process ended and was started again. Check the robot, then clear the stop.";
    await this.startControl({ speed: this.status.getState().speed, sent: this.sample.sent, stop });
    if (this.door) await this.admit(this.door.admission);
  }

  private async restartSimulator(): Promise<void> {
    rmSync(join(this.socketFolder, "robot"), { force: true });
    this.simulator = this.spawnSimulator();
    await this.simulator.remote.start(this.options, this.address, this.sample.sent);
    this.updateStreams();
    // Until the control process hears from it again, a cleared stop would only latch once more.
    const startedAt = this.clock.now();
    while (this.sample.time < startedAt && this.simulator.process.connected) await this.clock.sleep(0.02);
  }

  private async keepAlive(part: "control" | "simulator", restart: () => Promise<void>): Promise<void> {
    for (await this[part].ended; !this.isClosing; await this[part].ended) {
      this.status.setState({ outage: `The ${part} process ended. Starting it again.` });
      if (part === "simulator")
        await this.stop("The simulator ended, which resets its scene. Clear the stop to go on.");
      await this.clock.sleep(RESTART_DELAY);
      if (this.isClosing) return;
      await restart().then(
        () => this.status.setState({ outage: undefined }),
        () => this[part].process.kill("SIGKILL"),
      );
    }
  }

  /** Kills a child that has hung, so that it is started again. Polls count only the time that this process was awake. */
  private watchForHangs(): void {
    let [heard, silentPolls] = [{ reports: 0, time: 0 }, 0];
    this.watchdog = setInterval(() => {
      const { reports } = this;
      const { time } = this.sample;
      const isSilent = time === heard.time && !this.status.getState().outage;
      silentPolls = isSilent ? silentPolls + 1 : 0;
      if (silentPolls === HUNG_POLLS) this[reports === heard.reports ? "control" : "simulator"].process.kill("SIGKILL");
      heard = { reports, time };
    }, WATCHDOG_MS);
  }

  private updateStreams(): void {
    const watched = CAMERA_NAMES.filter((name) => this.events.events[name]?.length);
    this.simulator.remote.stream(watched).catch(() => {});
  }
}
