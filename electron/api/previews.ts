import type { WebSocket } from "ws";
import type { Camera } from "../../core/perception/camera.ts";

/** Keeps every `step`th pixel of every `step`th row of an I420 picture, behind its width and height as uint16. */
function shrink(i420: Uint8Array, { width, height }: Camera, step: number): Uint8Array {
  const [across, down] = [width, height].map((side) => 2 * Math.floor(side / step / 2)) as [number, number];
  const out = new Uint8Array(4 + across * down * 1.5);
  new Uint16Array(out.buffer, 0, 2).set([across, down]);
  let [from, to] = [0, 4];
  for (const thinning of [1, 2, 2]) {
    const stride = width / thinning;
    for (let row = 0; row < down / thinning; row++) {
      const start = from + row * step * stride;
      if (step === 1) out.set(i420.subarray(start, start + across / thinning), to);
      else for (let column = 0; column < across / thinning; column++) out[to + column] = i420[start + column * step]!;
      to += across / thinning;
    }
    from += (width * height) / thinning ** 2;
  }
  return out;
}

/**
 * Sends a camera's next picture each time the client asks, by sending the width that it wants. A slow or hidden
 * page asks less often, so it never builds a backlog, and the pictures are the ones that the recorder already has.
 */
export function servePreview(socket: WebSocket, camera: Camera): void {
  let wantedWidth: number | undefined;
  const unsubscribe = camera.onFrame(({ i420 }) => {
    if (wantedWidth === undefined || socket.bufferedAmount > 0) return;
    socket.send(shrink(i420, camera, Math.max(1, Math.round(camera.width / wantedWidth))));
    wantedWidth = undefined;
  });
  socket.on("close", unsubscribe).on("message", (data) => {
    wantedWidth = Math.max(64, Number(data.toString()) || camera.width);
  });
}
