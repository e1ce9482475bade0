import { createHash } from "node:crypto";
import { mkdir, readdir, rename, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import type { ListedTake } from "../../../core/datasets/listing.ts";
import { UserError } from "../../../core/errors.ts";
import type { Video } from "../../../core/recording/take.ts";
import { takeFolder } from "../../../drivers/storage/collection.ts";
import { unlessMissing } from "../../../drivers/storage/files.ts";
import { readSeal, readTakeLog } from "../../../drivers/storage/take-folder.ts";
import { formatName, mp4File } from "../../../drivers/video/pictures.ts";
import { inputFile, runTool, words } from "../../../drivers/video/tools.ts";

/** What every Chromium decodes. */
const PLAYABLE = ["h264 yuv420p", "av1 yuv420p", "vp9 yuv420p"];
const CACHE_BYTES = 4e9;

function conversion({ kind, pixelFormat }: Video): string {
  // Millimetres would all look black, so the first four metres get the whole range.
  const brighten = kind === "depth" && pixelFormat.startsWith("gray16") ? "format=gray16le,lut=c0=val*16," : "";
  return `-vf ${brighten}pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p -c:v libx264 -preset ultrafast -crf 20 -g 10`;
}

/** Finds a file that a browser can play for a take's video, with frame n at n / fps. It makes one if it must. */
export class Playback {
  private readonly making = new Map<string, Promise<void>>();
  /** Recording comes first. */
  private readonly inTurn = pLimit(1);
  private readonly closing = new AbortController();

  constructor(private readonly cache: string) {}

  async file(collection: string, take: ListedTake, name: string): Promise<string> {
    const folder = takeFolder(collection, take.id);
    const header = take.complete ? readSeal(folder) : (await readTakeLog(folder)).header;
    const video = header?.videos.find((video) => video.name === name);
    if (!video) throw new UserError(`Take ${take.id} has no video "${name}".`);
    const source = join(folder, video.file);
    if (take.complete && PLAYABLE.includes(formatName(video))) return source;
    const key = createHash("sha256")
      .update(JSON.stringify([take.identity, take.frames, name]))
      .digest("hex");
    const copy = join(this.cache, `${key}.mp4`);
    // Touching it keeps it from being cleared away.
    if (await unlessMissing(utimes(copy, new Date(), new Date()).then(() => true))) return copy;
    if (!this.making.has(copy)) {
      const made = this.inTurn(() => this.make(source, copy, video, take));
      this.making.set(
        copy,
        made.finally(() => this.making.delete(copy)),
      );
    }
    await this.making.get(copy);
    return copy;
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled(this.making.values());
  }

  private async make(source: string, copy: string, video: Video, { frames, fps }: ListedTake): Promise<void> {
    await mkdir(this.cache, { recursive: true });
    await this.makeRoom();
    const draft = `${copy}.${process.pid}`;
    const how = PLAYABLE.includes(formatName(video)) ? "-c copy" : conversion(video);
    const args = [...inputFile(source), ...words(`${how} -frames:v ${frames}`), ...mp4File(draft, fps)];
    await runTool("ffmpeg", args, { signal: this.closing.signal });
    await rename(draft, copy);
  }

  private async makeRoom(): Promise<void> {
    const paths = (await readdir(this.cache)).map((name) => join(this.cache, name));
    const files = await Promise.all(paths.map(async (path) => ({ path, ...(await stat(path)) })));
    let bytes = 0;
    for (const { path, size } of files.sort((a, b) => b.mtimeMs - a.mtimeMs)) {
      bytes += size;
      if (bytes > CACHE_BYTES) await rm(path, { force: true });
    }
  }
}
