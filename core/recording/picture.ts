import { z } from "zod";

export const pictureSchema = z.object({
  /** Mean luma, from 0 (black) to 1 (white). */
  brightness: z.number(),
  /** About one over the width of edges, in pixels of a picture 640 wide, and never far below 1/8. Null where there are too few to tell. */
  sharpness: z.number().nullable(),
  /** Whether it is the same picture as the one before. */
  same: z.boolean(),
});
export type PictureMeasures = z.infer<typeof pictureSchema>;

export const DARK = 0.07;

const LINES = 8;
const SPAN = 8;
/** Luma levels across a span that make an edge. Sensor noise stays below it. */
const EDGE = 16;
const FEWEST_EDGE_PIXELS = 48;
/** A prime, so that the pixels compared fall in every column. */
const COMPARE_STEP = 13;

function samePicture(a: Uint8Array, b: Uint8Array): boolean {
  for (let i = 0; i < a.length; i += COMPARE_STEP) if (a[i] !== b[i]) return false;
  return true;
}

const rounded = (value: number) => Math.round(value * 1000) / 1000;

/** Measures an I420 picture along a few of its lines. */
export function measurePicture(
  i420: Uint8Array,
  { width, height }: { width: number; height: number },
  previous?: Uint8Array,
): PictureMeasures {
  let [luma, pixels, edges, fine, coarse, noise] = [0, 0, 0, 0, 0, 0];
  const pitch = Math.max(1, Math.round(width / 640));
  for (let line = 0; line < LINES; line++) {
    const start = Math.floor(((line + 0.5) / LINES) * height) * width;
    for (let i = start; i < start + width - SPAN * pitch; i += pitch) {
      const across = i420[i + SPAN * pitch]! - i420[i]!;
      const step = i420[i + (SPAN / 2) * pitch]! - i420[i + (SPAN / 2 - 1) * pitch]!;
      luma += i420[i]!;
      pixels++;
      if (Math.abs(across) < EDGE) noise += Math.min(step * step, EDGE * 4);
      else {
        edges++;
        fine += step * step;
        coarse += across * across;
      }
    }
  }
  // Noise would make any edge look sharp, so what flat parts have of it is taken off.
  const sharp = fine - (edges * noise) / Math.max(1, pixels - edges);
  return {
    brightness: rounded(Math.max(0, luma / Math.max(1, pixels) - 16) / 219),
    sharpness: edges < FEWEST_EDGE_PIXELS ? null : rounded((SPAN * sharp) / coarse),
    same: previous !== undefined && samePicture(i420, previous),
  };
}
