import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { UserError } from "../../core/errors.ts";
import { hasCode } from "../storage/files.ts";

/** ffmpeg ran, and could not do it. */
export class VideoError extends UserError {}

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface ToolOptions {
  signal?: AbortSignal;
  input?: Bytes;
}

export const words = (text: string): string[] => text.split(" ");

/** A name that ffmpeg cannot take for an option or an address. */
export const fileUrl = (path: string) => `file:${resolve(path)}`;

/** Only real containers: a playlist named like a video would make ffmpeg read other files. */
export const inputFile = (path: string) => ["-format_whitelist", "mov,matroska,avi", "-i", fileUrl(path)];

/** What the program writes, as it comes. The program ends when the reader does. */
export async function* toolOutput(program: "ffmpeg" | "ffprobe", args: string[], options: ToolOptions = {}) {
  const { signal, input = [] } = options;
  signal?.throwIfAborted();
  const child = spawn(program, ["-v", "error", ...args], { windowsHide: true });
  await once(child, "spawn").catch((error) => {
    throw hasCode(error, "ENOENT") ? new UserError(`Video needs ${program}, which is not on the PATH.`) : error;
  });
  const kill = () => child.kill("SIGKILL");
  signal?.addEventListener("abort", kill);
  const closed = once(child, "close");
  let said = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    said = (said + text).slice(-400);
  });
  // A broken pipe only means that the program has gone, and its exit says why.
  const fed = pipeline(input, child.stdin).catch((error) => (error instanceof UserError ? error : undefined));
  try {
    yield* child.stdout as AsyncIterable<Buffer>;
    const [[code], inputFailure] = await Promise.all([closed, fed]);
    signal?.throwIfAborted();
    if (inputFailure) throw inputFailure;
    if (code === 0) return;
    const cause = said.trim().split("\n").at(-1) || `exit status ${code}`;
    throw new (said.includes("No space left") ? Error : VideoError)(`${program}: ${cause}`);
  } finally {
    signal?.removeEventListener("abort", kill);
    kill();
    await closed;
  }
}

export const runTool = (...call: Parameters<typeof toolOutput>): Promise<Buffer> => buffer(toolOutput(...call));
