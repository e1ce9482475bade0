import { createHash } from "node:crypto";
import { type FileHandle, open } from "node:fs/promises";
import type { Fingerprint } from "../../core/recording/take.ts";
import { writeAt } from "./files.ts";

/** A new file that is only added to. After one failed write all later ones fail, so it never has a hole. */
export class GrowingFile {
  private readonly hash = createHash("sha256");
  private bytes = 0;
  private writing: Promise<void> = Promise.resolve();

  private constructor(private readonly handle: FileHandle) {}

  static async create(path: string): Promise<GrowingFile> {
    return new GrowingFile(await open(path, "wx"));
  }

  /** `ending` is written after the bytes, and the next append writes over it. */
  append(bytes: Uint8Array, ending?: Uint8Array): Promise<void> {
    const position = this.bytes;
    this.bytes += bytes.length;
    this.hash.update(bytes);
    const written = ending ? Buffer.concat([bytes, ending]) : bytes;
    this.writing = this.writing.then(() => writeAt(this.handle, written, position));
    return this.writing;
  }

  async sync(): Promise<void> {
    await this.writing;
    await this.handle.datasync();
  }

  /** Resolves only if everything appended is on disk. What came before a failed write is synced all the same. */
  async close(): Promise<Fingerprint> {
    await this.writing.finally(() => this.handle.datasync()).finally(() => this.handle.close());
    return { bytes: this.bytes, sha256: this.hash.digest("hex") };
  }
}
