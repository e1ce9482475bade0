import { ColorCounter } from "../../../core/recording/colors.ts";
import { measurePicture, type PictureMeasures } from "../../../core/recording/picture.ts";
import { readPictures } from "../../../drivers/video/pictures.ts";
import type { VideoFile } from "../../../drivers/video/probe.ts";

const WIDEST = 640;

/** The recorder's counter reads I420, which would blur the colours of a video that has them for every pixel. */
async function countFullColor({ path, frames }: VideoFile, signal?: AbortSignal): Promise<number[][]> {
  const [green, blue, red] = [0, 1, 2].map(() => new Array<number>(256).fill(0));
  const planes = [green!, blue!, red!];
  const reading = { width: 64, height: 48, pixelFormat: "gbrp", count: frames.length, scaling: ":flags=neighbor" };
  for await (const picture of readPictures(path, reading, signal)) {
    for (const [i, level] of picture.entries()) planes[Math.floor((3 * i) / picture.length)]![level]!++;
  }
  return [red!, green!, blue!];
}

/** Decodes a whole video, for what the recorder measures as it goes. So it also proves that every frame decodes. */
export async function measureVideo(video: VideoFile, signal?: AbortSignal) {
  const even = (length: number) => Math.max(2, 2 * Math.floor((length * Math.min(1, WIDEST / video.width)) / 2));
  const size = { width: even(video.width), height: even(video.height) };
  const colors = new ColorCounter(size.width, size.height);
  const pictures: PictureMeasures[] = [];
  const scaling = ":flags=neighbor:out_color_matrix=bt601";
  const reading = { ...size, pixelFormat: "yuv420p", count: video.frames.length, scaling };
  let previous: Uint8Array | undefined;
  for await (const i420 of readPictures(video.path, reading, signal)) {
    colors.add(i420);
    pictures.push(measurePicture(i420, size, previous));
    previous = i420;
  }
  const histograms = video.pixelFormat.includes("420") ? colors.histograms : await countFullColor(video, signal);
  return { histograms, pictures };
}
