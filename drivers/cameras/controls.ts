import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { hasCode } from "../storage/files.ts";
import type { CameraConfig } from "./config.ts";
import type { Source } from "./source.ts";

export interface Locking {
  /** What the camera's controls read afterwards. */
  controls?: Record<string, number>;
  /** What could not be locked, and what to do. */
  notice?: string;
}

type Wanted = Pick<CameraConfig, "fps" | "exposure" | "focus">;

// Each control has two names, since Linux 5.16 renamed them. An exposure mode of 1 is V4L2_EXPOSURE_MANUAL.
const MANUAL: Record<string, number> = {
  auto_exposure: 1,
  exposure_auto: 1,
  exposure_dynamic_framerate: 0,
  exposure_auto_priority: 0,
  focus_automatic_continuous: 0,
  focus_auto: 0,
};
const EXPOSURE = ["exposure_time_absolute", "exposure_absolute"];
/** V4L2 counts exposure in units of 100 µs. */
const EXPOSURE_PER_SECOND = 10_000;

async function v4l2Ctl(device: string, option: string): Promise<string> {
  return (await promisify(execFile)("v4l2-ctl", ["--device", device, option], { timeout: 3000 })).stdout;
}

async function readControls(device: string): Promise<Record<string, number>> {
  const lines = (await v4l2Ctl(device, "--list-ctrls")).matchAll(/^\s*(\w+) 0x\w+ \(.*\bvalue=(-?\d+)/gm);
  return Object.fromEntries([...lines].map(([, name, value]) => [name!, Number(value)]));
}

async function lockV4l2(device: string, { fps, exposure, focus }: Wanted): Promise<Locking> {
  const before = await readControls(device);
  // In this order: a value can be set only once its automatic is off.
  const wanted = { ...MANUAL };
  // An exposure longer than a frame would slow the camera down.
  for (const name of EXPOSURE)
    wanted[name] = exposure ?? Math.min(before[name]!, Math.floor(EXPOSURE_PER_SECOND / fps));
  if (focus !== undefined) wanted.focus_absolute = focus;
  const refused: string[] = [];
  for (const [name, value] of Object.entries(wanted)) {
    if (name in before) await v4l2Ctl(device, `--set-ctrl=${name}=${value}`).catch(() => refused.push(name));
  }
  const controls = await readControls(device);
  if (refused.length > 0) return { controls, notice: `The camera refused to lock ${refused.join(", ")}.` };
  const locked = controls.auto_exposure === 1 || controls.exposure_auto === 1;
  return locked ? { controls } : { controls, notice: "This camera's exposure cannot be locked." };
}

/** Holds exposure and focus where they are, so that a policy does not learn from their hunting. */
export async function lockControls({ kind, id }: Source, wanted: Wanted): Promise<Locking> {
  if (kind === "file") return {};
  if (kind !== "v4l2")
    return { notice: "Reins cannot lock this camera's exposure and focus. Do it in its own settings." };
  return lockV4l2(id, wanted).catch((error) => {
    const cause = hasCode(error, "ENOENT") ? "install v4l-utils" : "v4l2-ctl could not read its controls";
    return { notice: `Exposure and focus are not locked: ${cause}.` };
  });
}
