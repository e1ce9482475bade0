import { useFrame, useThree } from "@react-three/fiber";
import { useEffect, useRef } from "react";
import { clamp } from "../../core/geometry/vector.ts";

/** Without a graphics card a frame holds up the page, and with it the heartbeat that keeps a driven robot moving. */
const BUDGET_MS = 28;
const LEAST_SHARPNESS = 0.4;
/** After a slow frame the page is left alone for this many times as long. */
const REST = 1.5;
const SETTLE_MS = 700;

/** Draws the frames that are asked for: fewer and coarser while they are slow, and a sharp one when all is still. */
export function Painter() {
  const invalidate = useThree((state) => state.invalidate);
  const pace = useRef({ sharpness: 1, restUntil: 0, drawnAt: -Infinity, isSettled: true, timer: 0 }).current;
  useEffect(() => () => clearTimeout(pace.timer), [pace]);

  useFrame(({ gl, scene, camera, viewport }) => {
    const start = performance.now();
    const drawIn = (ms: number, isSettled: boolean) => {
      clearTimeout(pace.timer);
      pace.timer = window.setTimeout(() => {
        pace.isSettled = isSettled;
        invalidate();
      }, ms);
    };
    if (start < pace.restUntil) return drawIn(pace.restUntil - start, false);

    const isStill = pace.isSettled;
    const ratio = viewport.dpr * (isStill ? 1 : pace.sharpness);
    if (gl.getPixelRatio() !== ratio) gl.setPixelRatio(ratio);
    gl.render(scene, camera);
    pace.isSettled = false;
    clearTimeout(pace.timer);
    if (ratio < viewport.dpr) drawIn(SETTLE_MS, true);
    if (isStill) return;
    // The wait for the picture comes after this callback, so it is timed from the next task.
    setTimeout(() => {
      const cost = performance.now() - start;
      if (cost > BUDGET_MS / 2) pace.restUntil = performance.now() + Math.min(cost * REST, 200);
      const step = cost > BUDGET_MS ? -0.15 : cost < BUDGET_MS / 3 ? 0.15 : 0;
      pace.sharpness = clamp(pace.sharpness + step, LEAST_SHARPNESS, 1);
    });
  }, 1);
  return null;
}
