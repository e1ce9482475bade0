import { appendFileSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Collections, listTakes, readCollection, takeFolder } from "../../../drivers/storage/collection.ts";
import { tryLock } from "../../../drivers/storage/lock.ts";
import { collecting, scratchFolder } from "../../support/recording.ts";

async function oneDiscardedTake() {
  const { collector, folder, record } = collecting({ cameras: [] });
  const { take } = await record(3);
  await collector.edit([take], { discarded: true });
  await collector.close();
  return { folder, take, edits: join(folder, "edits.jsonl"), seal: join(takeFolder(folder, take), "take.json") };
}

async function markFailed(folder, take) {
  await new Collections().using(folder, (collection) => collection.edit([take], { outcome: "failure" }));
}

test.each([
  ["ends in a torn line", (text) => `${text}{"version":1,"at":"20\0\0\0`],
  ["was saved by an editor", (text) => `\uFEFF\r\n${text.trim()}`],
])("a list of edits that %s is read and added to", async (_, change) => {
  const { folder, take, edits } = await oneDiscardedTake();
  writeFileSync(edits, change(readFileSync(edits, "utf8")));
  await markFailed(folder, take);
  expect(await listTakes(folder)).toMatchObject([{ discarded: true, outcome: "failure" }]);
});

test.each([
  ["rubbish\n", /Line 2 of .*edits.jsonl is damaged/],
  ['{"version":2}\n', /newer Reins/],
  ['{"version":1,"at":"2027-01-01T00:00:00Z","set":{"a":{"blur":true}}}\n', /newer Reins/],
])("the edit %j is refused, not skipped", async (line, message) => {
  const { folder, edits } = await oneDiscardedTake();
  appendFileSync(edits, line);
  await expect(listTakes(folder)).rejects.toThrow(message);
});

test("a take with a broken seal is listed as damaged, and one from a newer Reins is refused", async () => {
  const { folder, seal } = await oneDiscardedTake();
  const sealed = JSON.parse(readFileSync(seal, "utf8"));
  writeFileSync(seal, JSON.stringify({ ...sealed, files: { "../../edits.jsonl": sealed.files["take.mcap"] } }));
  expect(await listTakes(folder)).toMatchObject([{ complete: false, damage: expect.stringContaining("take.json") }]);
  writeFileSync(seal, JSON.stringify({ ...sealed, version: 2 }));
  await expect(listTakes(folder)).rejects.toThrow("newer Reins");
  rmSync(seal);
  expect(await listTakes(folder)).toMatchObject([{ complete: false, frames: 3, task: "Stack the blocks" }]);
});

test("what is not a collection is named as such", async () => {
  const folder = scratchFolder();
  expect(await readCollection(folder)).toEqual([]);
  writeFileSync(join(folder, "notes.txt"), "");
  await expect(readCollection(folder)).rejects.toThrow("is not a collection");
  await expect(readCollection(join(folder, "notes.txt"))).rejects.toThrow("is not a folder");
  await expect(readCollection(join(folder, "absent"))).rejects.toThrow("There is no folder");
});

test("a folder has one lock, by whatever path it is reached", async () => {
  const folder = scratchFolder();
  const link = join(scratchFolder(), "link");
  symlinkSync(folder, link);
  const lock = await tryLock(folder);
  expect(await tryLock(link)).toBeUndefined();
  await lock.release();
  const again = await tryLock(link);
  expect(again).toBeDefined();
  await again.release();
});
