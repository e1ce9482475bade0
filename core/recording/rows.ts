import type { RobotSample } from "../robot/axes.ts";
import { ROBOT_STREAM, type Row } from "./messages.ts";

/** Joins what each stream shows at each tick into rows. Streams may run ahead of one another. */
export class Rows {
  /** How many rows are whole. */
  count = 0;
  /** For each stream, how many of its ticks were repeats. */
  readonly repeated: Record<string, number>;
  private readonly waiting: Map<string, { time: number; repeated: boolean }[]>;
  private readonly samples: RobotSample[] = [];

  constructor(
    streams: string[],
    private readonly timeOf: (tick: number) => number,
    private readonly onRow: (row: Row) => void,
  ) {
    this.waiting = new Map(streams.map((stream) => [stream, []]));
    this.repeated = Object.fromEntries(streams.map((stream) => [stream, 0]));
  }

  addSample(sample: RobotSample, repeated: boolean): void {
    this.samples.push(sample);
    this.add(ROBOT_STREAM, sample.time, repeated);
  }

  add(stream: string, time: number, repeated: boolean): void {
    this.waiting.get(stream)!.push({ time, repeated });
    if ([...this.waiting.values()].every((ticks) => ticks.length > 0)) this.onRow(this.nextRow());
  }

  private nextRow(): Row {
    const { position, asked, sent } = this.samples.shift()!;
    const ticks = [...this.waiting].map(([stream, waiting]) => ({ stream, ...waiting.shift()! }));
    const repeated = ticks.filter((tick) => tick.repeated).map(({ stream }) => stream);
    for (const stream of repeated) this.repeated[stream]!++;
    const index = this.count++;
    return {
      index,
      time: this.timeOf(index),
      values: { state: position, asked, sent },
      captured: Object.fromEntries(ticks.map(({ stream, time }) => [stream, time])),
      repeated,
    };
  }
}
