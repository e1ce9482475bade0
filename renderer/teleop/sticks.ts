// The standard mapping: https://www.w3.org/TR/gamepad/#remapping
import type { Mode, Rates } from "./motion.ts";

export const BUTTON = {
  A: 0,
  B: 1,
  X: 2,
  Y: 3,
  LB: 4,
  RB: 5,
  LT: 6,
  RT: 7,
  Back: 8,
  Start: 9,
  Up: 12,
  Down: 13,
  Left: 14,
  Right: 15,
} as const;

export type Button = keyof typeof BUTTON;

const DEAD_ZONE = 0.15;

/** Rises from zero at the edge of the dead zone, gently at first, for fine work. */
export const shaped = (value = 0): number =>
  Math.sign(value) * (Math.max(0, Math.abs(value) - DEAD_ZONE) / (1 - DEAD_ZONE)) ** 1.5;

interface Pad {
  axes: readonly number[];
  buttons: readonly { value: number }[];
}

export function padRates({ axes, buttons }: Pad, mode: Mode, chosen: number): Rates {
  // A stick's axes rise to the right and downward.
  const stick = (axis: number) => -shaped(axes[axis]);
  const pair = (more: Button, less: Button) =>
    shaped(buttons[BUTTON[more]]?.value) - shaped(buttons[BUTTON[less]]?.value);
  const open = pair("LT", "RT");
  if (mode === "joints") return { [chosen]: -stick(0), open };
  const [tilt, swing] = [pair("Up", "Down"), pair("Left", "Right")];
  return { left: stick(0), forward: stick(1), twist: stick(2), up: stick(3), tilt, swing, open };
}
