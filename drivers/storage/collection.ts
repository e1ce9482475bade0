import { randomBytes } from "node:crypto";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { applyEdit, type Changes, EDIT_VERSION, type Edit, type ListedTake } from "../../core/datasets/edits.ts";
import { UserError } from "../../core/errors.ts";
import { EditList } from "./edit-list.ts";
import { hasCode, makeFolder, unlessMissing } from "./files.ts";
import { type Lock, tryLock } from "./lock.ts";
import { listTake } from "./take-folder.ts";

const TAKES = "takes";

export const takeFolder = (collection: string, id: string) => join(collection, TAKES, id);

async function entriesOf(folder: string) {
  const entries = await unlessMissing(readdir(folder, { withFileTypes: true })).catch((error) => {
    throw hasCode(error, "ENOTDIR") ? new UserError(`${folder} is not a folder.`) : error;
  });
  return entries?.filter(({ name }) => !name.startsWith("."));
}

async function load(folder: string) {
  const entries = (await entriesOf(join(folder, TAKES))) ?? [];
  const ids = entries.filter((entry) => !entry.isFile()).map(({ name }) => name);
  const takes = new Map<string, ListedTake>();
  for (const id of ids.sort(new Intl.Collator("en", { numeric: true }).compare)) {
    takes.set(id, await listTake(takeFolder(folder, id)));
    if (takes.size % 100 === 0) await setImmediate();
  }
  const { list, edits } = await EditList.read(join(folder, "edits.jsonl"));
  for (const edit of edits) applyEdit(takes, edit);
  return { takes, list };
}

/** The takes in a folder, oldest first; none if it does not exist yet. It needs no lock and writes nothing. */
export const listTakes = async (folder: string): Promise<ListedTake[]> => [...(await load(folder)).takes.values()];

/** As `listTakes`, for a folder that must already be a collection. */
export async function readCollection(folder: string): Promise<ListedTake[]> {
  const entries = await entriesOf(folder);
  if (!entries) throw new UserError(`There is no folder ${folder}.`);
  if (entries.length > 0 && !entries.some(({ name }) => name === TAKES)) {
    throw new UserError(`${folder} is not a collection: it has no "${TAKES}" folder.`);
  }
  return listTakes(folder);
}

/** A collection held for writing. Make one call at a time. */
export class Collection {
  private lastNumber = 0;

  private constructor(
    readonly folder: string,
    private readonly lock: Lock,
    private readonly byId: Map<string, ListedTake>,
    private readonly edits: EditList,
  ) {
    for (const id of byId.keys()) this.lastNumber = Math.max(this.lastNumber, Number(/^\d{1,9}/.exec(id)));
  }

  static async hold(folder: string): Promise<Collection> {
    await makeFolder(join(folder, TAKES));
    const lock = await tryLock(folder);
    if (!lock) throw new UserError(`Another Reins is recording into ${folder}. Close it, or choose another folder.`);
    try {
      const { takes, list } = await load(folder);
      return new Collection(folder, lock, takes, list);
    } catch (error) {
      await lock.release();
      throw error;
    }
  }

  get takes(): ListedTake[] {
    return [...this.byId.values()];
  }

  /** The number keeps takes in order. The rest keeps them apart when collections from several stations meet. */
  nextId(): string {
    return `${String(++this.lastNumber).padStart(5, "0")}-${randomBytes(4).toString("hex")}`;
  }

  /** Lists a take whose recording has ended, well or badly. */
  async add(id: string): Promise<void> {
    this.byId.set(id, await listTake(takeFolder(this.folder, id)));
  }

  /** Removes what is left of a take that never got its first frame. */
  async abandon(id: string): Promise<void> {
    await rm(takeFolder(this.folder, id), { recursive: true, force: true });
  }

  async edit(ids: string[], changes: Changes): Promise<void> {
    const unknown = ids.find((id) => !this.byId.has(id));
    if (unknown !== undefined) throw new UserError(`${this.folder} has no take "${unknown}".`);
    const set = Object.fromEntries(ids.map((id) => [id, changes]));
    const edit: Edit = { version: EDIT_VERSION, at: new Date().toISOString(), set };
    await this.edits.append(edit);
    applyEdit(this.byId, edit);
  }

  release(): Promise<void> {
    return this.lock.release();
  }
}
