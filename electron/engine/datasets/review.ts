// One take, read for plots, for posing the robot, and for replay.

import { COUNTERS } from "../../../core/datasets/lerobot/layout.ts";
import type { ListedTake } from "../../../core/datasets/listing.ts";
import { decimate, motionOf } from "../../../core/datasets/motion.ts";
import { isNumeric, numbersIn } from "../../../core/datasets/values.ts";
import { UserError } from "../../../core/errors.ts";
import { ROBOT_COLUMNS } from "../../../core/recording/signal.ts";
import type { RecordedMotion } from "../../../core/skills/replay.ts";
import { takeFolder } from "../../../drivers/storage/collection.ts";
import { readSeal, readTakeLog } from "../../../drivers/storage/take-folder.ts";

export const MEDIA_PATH = "/media/";

/** Wider columns are images or embeddings, which make no plot. */
const WIDEST_PLOTTED = 128;

async function readTake(collection: string, take: ListedTake) {
  if (take.damage) throw new UserError(take.damage);
  const { header, rows, events } = await readTakeLog(takeFolder(collection, take.id));
  if (!header) throw new UserError(`Take ${take.id} holds nothing that can be read.`);
  return { header, events, rows: rows.slice(0, take.frames) };
}

/** The whole take, whatever its trim. Each series has one entry for each of `frames`, which are at most `most`. */
export async function reviewOf(collection: string, take: ListedTake, most = 3000) {
  const { header, rows, events } = await readTake(collection, take);
  const { robot, axes, state, sent, asked } = motionOf(header, rows);
  const frames = decimate(state, rows.length, most);
  const at = (series: number[][] | undefined) => (series?.length ? frames.map((frame) => series[frame]!) : null);
  const shown: string[] = header.origin
    ? ["observation.state", ...(sent ? ["action"] : []), "timestamp", ...COUNTERS]
    : [...ROBOT_COLUMNS];
  const signals = header.columns
    .filter(
      ({ name, dtype, shape }) =>
        !shown.includes(name) && isNumeric(dtype) && shape.reduce((a, b) => a * b, 1) <= WIDEST_PLOTTED,
    )
    .map(({ name, names, units }) => ({
      name,
      names,
      units,
      values: frames.map((frame) => numbersIn(rows[frame]!.values[name])),
    }));
  const videos = header.videos.map(({ name, kind, width, height }) => {
    return { name, kind, width, height, url: MEDIA_PATH + [take.identity, name].map(encodeURIComponent).join("/") };
  });
  const motion = { axes, state: at(state), sent: at(sent), asked: at(asked) };
  return { id: take.id, fps: take.fps, robot: robot?.name ?? null, frames, ...motion, signals, videos, events };
}

export async function replayOf(collection: string, take: ListedTake): Promise<RecordedMotion> {
  if (!take.complete) throw new UserError(`Take ${take.id} was never saved, so it cannot be replayed.`);
  if (readSeal(takeFolder(collection, take.id)).origin) {
    throw new UserError(
      `Take ${take.id} was imported. Its units and calibration are not known, so it is not safe to replay.`,
    );
  }
  const { header, rows } = await readTake(collection, take);
  const { robot, axes, sent } = motionOf(header, rows);
  const actions = sent?.slice(take.trim.from, take.trim.to) ?? [];
  if (!robot || rows.length < take.frames || !actions.every((action) => action.every(Number.isFinite))) {
    throw new UserError(`Take ${take.id} lacks some of its actions, so it cannot be replayed.`);
  }
  return { robot: robot.name, axes, fps: take.fps, actions };
}
