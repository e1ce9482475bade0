import { UserError } from "../../../core/errors.ts";
import type { Camera, ColorFrame } from "../../../core/perception/camera.ts";
import { ColorCounter } from "../../../core/recording/colors.ts";
import { TickGrid } from "../../../core/recording/grid.ts";
import { cameraStream, ROBOT_STREAM, type TakeEvent } from "../../../core/recording/messages.ts";
import { Rows } from "../../../core/recording/rows.ts";
import type { Outcome, TakeHeader } from "../../../core/recording/take.ts";
import type { RobotSample } from "../../../core/robot/axes.ts";
import type { Clock, Unsubscribe } from "../../../core/time.ts";
import { writeSeal } from "../../../drivers/storage/take-folder.ts";
import { TakeWriter } from "../../../drivers/storage/take-writer.ts";
import type { Encoder } from "../../../drivers/video/encoder.ts";
import type { RecordedRig } from "./rig.ts";

/** On this process's own timer, not the clock: polls count the time that it was awake to hear its streams. */
const POLL_MS = 50;
const ROBOT_RATE = 200;

export interface RecordingOptions {
  rig: RecordedRig;
  clock: Clock;
  folder: string;
  header: TakeHeader;
  frames?: number;
  onProgress(frames: number): void;
}

/** One take, from the rig to its folder: `start`, wait for `stopped`, then `save`. */
export class Recording {
  /** Resolves when nothing more will be recorded, with the cause if the take was cut short. */
  readonly stopped: Promise<{ failure?: unknown }>;
  private readonly startTime: number;
  private readonly grid: TickGrid;
  private readonly rows: Rows;
  private readonly writer: TakeWriter;
  private readonly colors = new Map<string, ColorCounter>();
  private readonly subscriptions: Unsubscribe[] = [];
  private resolveStopped!: (result: { failure?: unknown }) => void;
  private running = true;

  constructor(private readonly options: RecordingOptions) {
    const { rig, clock, folder, header, frames } = options;
    this.stopped = new Promise((resolve) => {
      this.resolveStopped = resolve;
    });
    this.startTime = clock.now();
    this.grid = new TickGrid(header.fps, frames);
    this.writer = new TakeWriter(folder, header, (error) => this.stop(error));
    this.rows = new Rows(
      [ROBOT_STREAM, ...rig.cameras.map(({ name }) => cameraStream(name))],
      (tick) => this.grid.timeOf(tick),
      (row) => this.writer.log.add("/frames", row.time, row),
    );
  }

  get frames(): number {
    return this.rows.count;
  }

  /** Resolves with whether it is recording. If not, `stopped` has the cause. */
  async start(): Promise<boolean> {
    try {
      await this.writer.open();
      this.guarded(() => this.listen());
    } catch (error) {
      this.stop(error);
    }
    return this.running || this.frames > 0;
  }

  note(event: TakeEvent): void {
    const time = this.now;
    if (this.running) this.writer.log.add("/events", time, { ...event, time });
  }

  /** Ends the take at this moment. It stops once what was captured until now has arrived. */
  end(): void {
    this.guarded(() => this.grid.end(this.now));
  }

  /** Closes the files and, if the take is whole, seals it. Otherwise rejects with the cause. */
  async save(outcome: Outcome | undefined): Promise<void> {
    const { folder, header } = this.options;
    const { failure } = await this.stopped;
    if (failure) {
      await Promise.allSettled([this.writer.close()]);
      throw failure;
    }
    const { frames } = this;
    for (const [video, { histograms }] of this.colors) {
      this.writer.log.add("/colors", this.grid.timeOf(frames - 1), { video, from: 0, to: frames, histograms });
    }
    const files = await this.writer.close();
    await writeSeal(folder, { ...header, frames, outcome, repeated: this.rows.repeated, files });
  }

  private get now(): number {
    return this.options.clock.now() - this.startTime;
  }

  private listen(): void {
    const { rig, onProgress } = this.options;
    const cameras = rig.cameras.map((camera, i) => this.addCamera(camera, this.writer.encoders[i]!));
    const robot = this.addRobot();
    const timer = setInterval(() => {
      this.guarded(() => this.grid.poll());
      onProgress(this.frames);
    }, POLL_MS);
    this.subscriptions.push(() => clearInterval(timer));
    // Only now, with every stream on the grid: a source may answer from inside the call.
    for (const [i, camera] of rig.cameras.entries()) this.subscriptions.push(camera.onFrame(this.feed(cameras[i]!)));
    this.subscriptions.push(rig.robot.onSample(this.feed(robot)));
  }

  private feed<Datum extends { time: number }>(take: (datum: Datum) => void): (datum: Datum) => void {
    return (datum) => this.guarded(() => take({ ...datum, time: datum.time - this.startTime }));
  }

  private addRobot(): (sample: RobotSample) => void {
    const place = this.grid.add<RobotSample>({
      label: "the robot",
      rate: ROBOT_RATE,
      binding: false,
      onTick: (sample, repeated) => this.rows.addSample(sample, repeated),
    });
    return ({ time, position, asked, sent }) => {
      // A tick may be filled from this sample later, when the robot has reused its arrays.
      const sample = { time, position: [...position], asked: [...asked], sent: [...sent] };
      this.writer.log.add("/robot", time, sample);
      place(sample);
    };
  }

  private addCamera({ name, width, height, fps }: Camera, encoder: Encoder): (frame: ColorFrame) => void {
    const colors = new ColorCounter(width, height);
    this.colors.set(name, colors);
    let shown: ColorFrame;
    return this.grid.add<ColorFrame>({
      label: `the ${name} camera`,
      rate: fps,
      binding: true,
      onTick: (frame, repeated) => {
        if (frame.i420.length !== width * height * 1.5) {
          throw new UserError(`The ${name} camera sent a picture that is not ${width}x${height}. Check its settings.`);
        }
        // An encoder that is too far behind gets the last picture again, which keeps the grid and bounds memory.
        const fresh = !repeated && !encoder.full;
        if (fresh) shown = frame;
        encoder.write(shown.i420);
        colors.add(shown.i420);
        this.rows.add(cameraStream(name), shown.time, !fresh);
      },
    });
  }

  /** A fault here ends the take. It must not reach the robot or camera whose listener this is. */
  private guarded(step: () => void): void {
    if (!this.running) return;
    try {
      step();
      if (this.grid.done) this.stop();
    } catch (error) {
      this.stop(error);
    }
  }

  private stop(failure?: unknown): void {
    this.running = false;
    this.resolveStopped({ failure });
    // Later, in case a source stopped the take from inside the call that subscribes to it.
    queueMicrotask(() => {
      for (const unsubscribe of this.subscriptions.splice(0)) unsubscribe();
    });
  }
}
