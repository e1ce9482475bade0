import { UserError } from "../../../core/errors.ts";
import type { Camera } from "../../../core/perception/camera.ts";
import { FPS, plainName, TAKE_VERSION, type TakeHeader, type Video } from "../../../core/recording/take.ts";
import type { SampledRobot } from "../../../core/robot/axes.ts";
import { ENCODING } from "../../../drivers/video/encoder.ts";

export interface RecordedRig {
  robot: SampledRobot;
  cameras: Camera[];
}

function describeCamera({ name, width, height, fps }: Camera): Video {
  if (width % 2 !== 0 || height % 2 !== 0) {
    throw new UserError(`The ${name} camera is set to ${width}x${height}. Choose an even width and height.`);
  }
  return { name, file: `${plainName(name)}.mp4`, kind: "color", width, height, ...ENCODING, settings: { fps } };
}

/** The header of a take that starts now. */
export function describeTake({ robot, cameras }: RecordedRig, task: string, source: string): TakeHeader {
  const videos = cameras.map(describeCamera);
  if (new Set(videos.map(({ file }) => file.toLowerCase())).size < videos.length) {
    const names = cameras.map(({ name }) => name).join(", ");
    throw new UserError(`Two cameras have names too much alike to tell their videos apart (${names}). Rename one.`);
  }
  // JSON has no infinity, and a joint that turns freely has no limits.
  const finite = (limit: number) => Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, limit));
  const axes = robot.axes.map((axis) => ({ ...axis, min: finite(axis.min), max: finite(axis.max) }));
  const perAxis = { shape: [axes.length], names: axes.map(({ name }) => name), units: axes.map(({ unit }) => unit) };
  return {
    version: TAKE_VERSION,
    startedAt: new Date().toISOString(),
    task,
    source,
    fps: FPS,
    robot: { name: robot.name, axes, groups: robot.groups.map((group) => ({ ...group })) },
    columns: ["state", "asked", "sent"].map((name) => ({ name, dtype: "float64", ...perAxis })),
    videos,
  };
}
