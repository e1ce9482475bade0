import { UserError } from "../../errors.ts";
import type { TakeLog } from "../../recording/log-reader.ts";
import { addHistograms, STATISTICS, type Statistics, statisticsOf, statisticsOfHistogram } from "../statistics.ts";
import { jointsOf } from "./joints.ts";
import { placeOf, robotOf, type SealedTake, videoKey } from "./layout.ts";

/** One array for each dimension of a feature, with a value for each frame. */
export type Series = (Float32Array | Int32Array)[];

export interface Episode {
  index: number;
  task: string;
  firstRow: number;
  length: number;
  /** By feature. */
  series: Record<string, Series>;
  /** By video feature: red, green and blue. */
  histograms: Record<string, number[][]>;
}

function jointSeries(take: SealedTake, log: TakeLog, column: string): Series {
  return jointsOf(robotOf(take)).map(({ name, convert }, axis) =>
    Float32Array.from(log.rows, ({ values, index }) => {
      const value = (values[column] as unknown[] | undefined)?.[axis];
      if (typeof value === "number") return convert(value);
      throw new UserError(`Take ${take.id} has no number for ${name} (${column}) in frame ${index}. Discard it.`);
    }),
  );
}

export function episodeOf(
  take: SealedTake,
  log: TakeLog,
  { index, firstRow, taskIndex }: { index: number; firstRow: number; taskIndex: number },
): Episode {
  const { frames: length, fps, task, videos } = take.seal;
  const counter = (valueAt: (frame: number) => number) => [Int32Array.from({ length }, (_, frame) => valueAt(frame))];
  const series = {
    action: jointSeries(take, log, "sent"),
    "observation.state": jointSeries(take, log, "state"),
    timestamp: [Float32Array.from({ length }, (_, frame) => frame / fps)],
    frame_index: counter((frame) => frame),
    episode_index: counter(() => index),
    index: counter((frame) => firstRow + frame),
    task_index: counter(() => taskIndex),
  };
  const histograms = videos.map((video) => {
    const parts = log.colors.filter((colors) => colors.video === video.name).map(({ histograms }) => histograms);
    if (parts.length === 0) throw new UserError(`Take ${take.id} has no colour statistics for ${video.name}.`);
    return [videoKey(video), parts.reduce(addHistograms)];
  });
  return { index, task, firstRow, length, series, histograms: Object.fromEntries(histograms) };
}

type FeatureStatistics = Record<string, unknown[]>;

function arrange(dimensions: Statistics[], frames: number, wrap: (value: number) => unknown): FeatureStatistics {
  const named = STATISTICS.map((name) => [name, dimensions.map((statistics) => wrap(statistics[name]))]);
  return { ...Object.fromEntries(named), count: [frames] };
}

export const seriesStatistics = (series: Series) => arrange(series.map(statisticsOf), series[0]!.length, (v) => v);

/** Shaped [3, 1, 1], to broadcast over a picture. */
export const colorStatistics = (histograms: number[][], frames: number) =>
  arrange(histograms.map(statisticsOfHistogram), frames, (value) => [[value]]);

/** An episode's row in `meta/episodes`. Each episode has a video file of its own, which bears its number. */
export function episodeRow(episode: Episode, dataFile: number, fps: number): Record<string, unknown> {
  const { index, task, firstRow, length, series, histograms } = episode;
  const row: Record<string, unknown> = {
    episode_index: index,
    tasks: [task],
    length,
    dataset_from_index: firstRow,
    dataset_to_index: firstRow + length,
  };
  const place = (prefix: string, number: number) => {
    row[`${prefix}/chunk_index`] = placeOf(number).chunk;
    row[`${prefix}/file_index`] = placeOf(number).file;
  };
  const describe = (key: string, statistics: FeatureStatistics) => {
    for (const [name, value] of Object.entries(statistics)) row[`stats/${key}/${name}`] = value;
  };
  place("data", dataFile);
  place("meta/episodes", 0);
  for (const [key, values] of Object.entries(series)) describe(key, seriesStatistics(values));
  for (const [key, counts] of Object.entries(histograms)) {
    place(`videos/${key}`, index);
    row[`videos/${key}/from_timestamp`] = 0;
    row[`videos/${key}/to_timestamp`] = length / fps;
    describe(key, colorStatistics(counts, length));
  }
  return row;
}

/** Gathers episodes for `meta/stats.json`. It keeps every number, four bytes each, so that quantiles are true ones. */
export class Totals {
  private readonly series: Record<string, Series> = {};
  private readonly histograms: Record<string, number[][]> = {};

  constructor(private readonly frames: number) {}

  add({ series, histograms, firstRow }: Episode): void {
    for (const [key, dimensions] of Object.entries(series)) {
      this.series[key] ??= dimensions.map(
        (like) => new (like instanceof Int32Array ? Int32Array : Float32Array)(this.frames),
      );
      for (const [i, values] of dimensions.entries()) this.series[key][i]!.set(values, firstRow);
    }
    for (const [key, counts] of Object.entries(histograms)) {
      const before = this.histograms[key];
      this.histograms[key] = before ? addHistograms(before, counts) : counts;
    }
  }

  /** Feature by feature, so that a caller can let other work run in between. */
  *statistics(): Generator<[string, FeatureStatistics]> {
    for (const [key, series] of Object.entries(this.series)) yield [key, seriesStatistics(series)];
    for (const [key, counts] of Object.entries(this.histograms)) yield [key, colorStatistics(counts, this.frames)];
  }
}
