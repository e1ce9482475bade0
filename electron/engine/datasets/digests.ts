import { createHash } from "node:crypto";
import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import writeAtomically from "write-file-atomic";
import { type Digest, digestOf, digestOfSeal } from "../../../core/datasets/coverage.ts";
import type { ListedTake } from "../../../core/datasets/listing.ts";
import { motionOf } from "../../../core/datasets/motion.ts";
import { takeFolder } from "../../../drivers/storage/collection.ts";
import { readSeal, readTakeLog } from "../../../drivers/storage/take-folder.ts";

const VERSION = 1;

const keyOf = ({ identity, trim }: ListedTake) => `${identity} ${trim.from} ${trim.to}`;

/** What coverage needs of each take in a collection. It is cached, since after some cuts it takes reading the log. */
export class Digests {
  private constructor(
    private readonly collection: string,
    private readonly path: string,
    private readonly known: Map<string, Digest>,
  ) {}

  static async open(collection: string, cache: string): Promise<Digests> {
    await mkdir(cache, { recursive: true });
    const path = join(cache, `coverage-${VERSION}-${createHash("sha256").update(collection).digest("hex")}.json`);
    const cached = readFile(path, "utf8").then((text) => new Map<string, Digest>(JSON.parse(text)));
    return new Digests(collection, path, await cached.catch(() => new Map()));
  }

  readonly get = (take: ListedTake): Digest | undefined => this.known.get(keyOf(take));

  async read(take: ListedTake): Promise<void> {
    const folder = takeFolder(this.collection, take.id);
    const seal = await setImmediate(readSeal(folder));
    const fromLog = async () => digestOf(motionOf(seal, (await readTakeLog(folder)).rows), take.trim);
    this.known.set(keyOf(take), digestOfSeal(seal, take.trim) ?? (await fromLog()));
  }

  save(takes: ListedTake[]): Promise<void> {
    const wanted = new Set(takes.map(keyOf));
    return writeAtomically(this.path, JSON.stringify([...this.known].filter(([key]) => wanted.has(key))));
  }
}
