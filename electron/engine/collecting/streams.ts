import { UserError } from "../../../core/errors.ts";
import type { Camera, ColorFrame, DepthFrame, DepthStream } from "../../../core/perception/camera.ts";
import { ColorCounter } from "../../../core/recording/colors.ts";
import type { TickGrid } from "../../../core/recording/grid.ts";
import type { LogWriter } from "../../../core/recording/log-writer.ts";
import { cameraStream, ROBOT_STREAM, signalStream } from "../../../core/recording/messages.ts";
import { measurePicture } from "../../../core/recording/picture.ts";
import type { Rows, Shown } from "../../../core/recording/rows.ts";
import type { Signal, SignalSample } from "../../../core/recording/signal.ts";
import type { RobotSample } from "../../../core/robot/axes.ts";
import type { Encoder } from "../../../drivers/video/encoder.ts";
import { depthName } from "./rig.ts";

const ROBOT_RATE = 200;

interface VideoStream<Frame> {
  name: string;
  width: number;
  height: number;
  fps: number;
  bytesPerPixel: number;
  bytesOf(frame: Frame): Uint8Array;
  measure?(picture: Uint8Array, previous: Uint8Array | undefined): Shown["pictures"];
}

/** Leads each kind of stream through the grid into rows, log and encoders. Each `add` returns what takes its data. */
export class Streams {
  /** By video. */
  readonly colors = new Map<string, ColorCounter>();

  constructor(
    private readonly grid: TickGrid,
    private readonly rows: Rows,
    private readonly log: LogWriter,
    private readonly encoders: Map<string, Encoder>,
  ) {}

  addRobot(): (sample: RobotSample) => void {
    const show = this.rows.add(ROBOT_STREAM);
    const place = this.grid.add<RobotSample>({
      label: "the robot",
      rate: ROBOT_RATE,
      binding: false,
      onTick: ({ time, position, asked, sent }, repeated) =>
        show({ time, repeated, values: { state: position, asked, sent } }),
    });
    return ({ time, position, asked, sent }) => {
      // A tick may be filled from this sample later, when the robot has reused its arrays.
      const sample = { time, position: [...position], asked: [...asked], sent: [...sent] };
      this.log.add("/robot", time, sample);
      place(sample);
    };
  }

  addSignal({ name, rate }: Signal): (sample: SignalSample) => void {
    const show = this.rows.add(signalStream(name));
    const place = this.grid.add<SignalSample>({
      label: `the ${name} signal`,
      rate,
      binding: false,
      onTick: ({ time, values }, repeated) => show({ time, repeated, values: { [name]: values } }),
    });
    return ({ time, values }) => {
      this.log.add("/signals", time, { signal: name, time, values });
      place({ time, values: [...values] });
    };
  }

  addColor({ name, width, height, fps }: Camera): (frame: ColorFrame) => void {
    const colors = new ColorCounter(width, height);
    this.colors.set(name, colors);
    return this.addVideo({
      ...{ name, width, height, fps, bytesPerPixel: 1.5 },
      bytesOf: ({ i420 }) => i420,
      measure: (i420, previous) => {
        colors.add(i420);
        return { [name]: measurePicture(i420, { width, height }, previous) };
      },
    });
  }

  addDepth({ name, fps }: Camera, { width, height }: DepthStream): (frame: DepthFrame) => void {
    return this.addVideo({
      ...{ name: depthName(name), width, height, fps, bytesPerPixel: 2 },
      bytesOf: ({ millimetres: { buffer, byteOffset, byteLength } }) => new Uint8Array(buffer, byteOffset, byteLength),
    });
  }

  private addVideo<Frame extends { time: number }>(video: VideoStream<Frame>): (frame: Frame) => void {
    const { name, width, height } = video;
    const encoder = this.encoders.get(name)!;
    const show = this.rows.add(cameraStream(name));
    let shown: { time: number; bytes: Uint8Array } | undefined;
    return this.grid.add<Frame>({
      label: `the ${name} camera`,
      rate: video.fps,
      binding: true,
      onTick: (frame, repeated) => {
        const previous = shown?.bytes;
        // An encoder that is too far behind gets the last picture again, which keeps the grid and bounds memory.
        const fresh = !repeated && !encoder.full;
        if (fresh) shown = { time: frame.time, bytes: video.bytesOf(frame) };
        const { time, bytes } = shown!;
        if (bytes.length !== width * height * video.bytesPerPixel) {
          throw new UserError(`The ${name} camera sent a picture that is not ${width}x${height}. Check its settings.`);
        }
        encoder.write(bytes);
        show({ time, repeated: !fresh, pictures: video.measure?.(bytes, previous) });
      },
    });
  }
}
