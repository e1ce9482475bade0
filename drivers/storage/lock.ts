import { createHash } from "node:crypto";
import { once } from "node:events";
import { constants } from "node:fs";
import { open, realpath } from "node:fs/promises";
import { createServer } from "node:net";
import { hasCode } from "./files.ts";

export interface Lock {
  release(): Promise<void>;
}

/** From macOS's fcntl.h; Node passes it on but has no name for it. */
const O_EXLOCK = 0x20;

async function lockDirectory(folder: string): Promise<Lock> {
  const handle = await open(folder, constants.O_RDONLY | constants.O_NONBLOCK | O_EXLOCK);
  return { release: () => handle.close() };
}

/** Linux's abstract sockets and Windows's pipes are names that one process holds, and that leave no file behind. */
async function holdName(folder: string): Promise<Lock> {
  const name = `reins-${createHash("sha256").update(folder).digest("hex")}`;
  // Some versions of Node pad an abstract name to its full length and some do not. A full name suits both.
  const address = process.platform === "win32" ? `\\\\.\\pipe\\${name}` : `\0${name}`.padEnd(108, "-");
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(address), "listening");
  return { release: () => new Promise((resolve) => server.close(() => resolve())) };
}

/**
 * Takes the lock on an existing folder, or returns undefined if it is held, in this process or another on this
 * machine. The kernel keeps the lock, so it ends with its process however that dies, and is never stale.
 */
export async function tryLock(folder: string): Promise<Lock | undefined> {
  try {
    return await (process.platform === "darwin" ? lockDirectory : holdName)(await realpath(folder));
  } catch (error) {
    if (hasCode(error, "EADDRINUSE", "EAGAIN")) return undefined;
    throw error;
  }
}
