import type { Row } from "./messages.ts";

/** What one stream shows at one tick. */
export interface Shown {
  time: number;
  repeated: boolean;
  values?: Row["values"];
  pictures?: Row["pictures"];
}

/** Joins what each stream shows at each tick into rows. Streams may run ahead of one another. */
export class Rows {
  /** How many rows are whole. */
  count = 0;
  /** For each stream, how many of its ticks were repeats. */
  readonly repeated: Record<string, number> = {};
  private readonly streams: { name: string; waiting: Shown[] }[] = [];

  constructor(
    private readonly timeOf: (tick: number) => number,
    private readonly onRow: (row: Row) => void,
  ) {}

  /** Returns the function that takes the stream's ticks. Add every stream before the first tick. */
  add(name: string): (shown: Shown) => void {
    const waiting: Shown[] = [];
    this.streams.push({ name, waiting });
    this.repeated[name] = 0;
    return (shown) => {
      waiting.push(shown);
      if (this.streams.every((stream) => stream.waiting.length > 0)) this.onRow(this.nextRow());
    };
  }

  private nextRow(): Row {
    const index = this.count++;
    const row: Required<Row> = {
      index,
      time: this.timeOf(index),
      values: {},
      captured: {},
      repeated: [],
      pictures: {},
    };
    for (const { name, waiting } of this.streams) {
      const { time, repeated, values, pictures } = waiting.shift()!;
      Object.assign(row.values, values);
      Object.assign(row.pictures, pictures);
      row.captured[name] = time;
      if (!repeated) continue;
      row.repeated.push(name);
      this.repeated[name]!++;
    }
    return row;
  }
}
