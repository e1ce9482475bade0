// Without a graphics card, a WebGL canvas in the page makes the page wait for each frame, and with it the heartbeat that
// keeps a driven robot moving. So frames are drawn off screen, and shown only once they are finished.
import { useFrame, useThree } from "@react-three/fiber";
import { type RefObject, useEffect, useRef } from "react";
import { WebGLRenderer } from "three";
import { clamp } from "../../core/geometry/vector.ts";

/** A frame that takes longer is followed by a pause as long, which leaves the processor to the robot and the cameras. */
const QUICK_MS = 20;
/** While frames take longer than this, they are made coarser. */
const SLOW_MS = 70;
/** With fewer pixels than this, a frame costs hardly less. */
const LEAST_PIXELS = 250_000;
/** A frame that comes this long after the last is of a still scene, and is always sharp. */
const STILL_MS = 200;

export function offscreenRenderer(): WebGLRenderer {
  // drei's labels write to the canvas's style.
  const canvas = Object.assign(new OffscreenCanvas(1, 1), { style: {} });
  return new WebGLRenderer({ canvas, antialias: true, alpha: true });
}

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

async function whenDrawn(context: WebGL2RenderingContext): Promise<void> {
  const fence = context.fenceSync(context.SYNC_GPU_COMMANDS_COMPLETE, 0);
  if (!fence) return;
  context.flush();
  while (context.clientWaitSync(fence, 0, 0) === context.TIMEOUT_EXPIRED) await sleep(2);
  context.deleteSync(fence);
}

/** Draws the frames that are asked for, one at a time, and puts them on `screen`. */
export function Painter({ screen }: { screen: RefObject<HTMLCanvasElement | null> }) {
  const { gl, invalidate } = useThree();
  const pace = useRef({ sharpness: 1, isBusy: false, isStale: false, freeAt: -Infinity, timer: 0 }).current;
  useEffect(() => {
    const redraw = () => invalidate();
    gl.domElement.addEventListener("webglcontextrestored", redraw);
    return () => clearTimeout(pace.timer);
  }, [gl, invalidate, pace]);

  useFrame(async ({ scene, camera, viewport, size }) => {
    pace.isStale = pace.isBusy;
    if (pace.isBusy || size.width * size.height === 0) return;
    pace.isBusy = true;
    clearTimeout(pace.timer);
    const start = performance.now();
    const isStill = start - pace.freeAt >= STILL_MS;
    const ratio = viewport.dpr * (isStill ? 1 : pace.sharpness);
    if (gl.getPixelRatio() !== ratio) gl.setPixelRatio(ratio);
    gl.render(scene, camera);
    const context = gl.getContext() as WebGL2RenderingContext;
    const canvas = context.canvas as OffscreenCanvas;
    const { width, height } = canvas;
    await whenDrawn(context);
    // A change of size in the meantime has wiped the frame, and has asked for another.
    if (!context.isContextLost() && canvas.width === width && canvas.height === height) {
      screen.current?.getContext("bitmaprenderer")?.transferFromImageBitmap(canvas.transferToImageBitmap());
      screen.current?.setAttribute("data-drawn", "");
    }

    const cost = performance.now() - start;
    const least = Math.sqrt(LEAST_PIXELS / (size.width * size.height)) / viewport.dpr;
    const step = cost > SLOW_MS ? -0.15 : cost < SLOW_MS / 2 ? 0.15 : 0;
    if (!isStill) pace.sharpness = clamp(pace.sharpness + step, least, 1);
    if (cost > QUICK_MS) await sleep(Math.min(cost, STILL_MS));
    Object.assign(pace, { isBusy: false, freeAt: performance.now() });
    if (pace.isStale) invalidate();
    else if (ratio < viewport.dpr) pace.timer = window.setTimeout(() => invalidate(), STILL_MS);
  }, 1);
  return null;
}
