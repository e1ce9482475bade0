import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { foldersStarting, typedPath } from "../../../../electron/engine/datasets/folders.ts";
import { put } from "../../../support/datasets.ts";
import { scratchFolder } from "../../../support/recording.ts";

test("a path may be quoted, or start at home", () => {
  expect(['"~/my sets"', "~old/x"].map(typedPath)).toEqual([join(homedir(), "my sets"), "~old/x"]);
});

test("a path is completed with folders only, whatever the letter case", async () => {
  const root = scratchFolder();
  for (const file of ["Cubes/a", "cups/a", "cups.txt", ".cache/a", "pour/a"]) put(join(root, file), "");
  expect(await foldersStarting(`${root}/cu`)).toEqual([`${root}/Cubes/`, `${root}/cups/`]);
  expect(await foldersStarting(`${root}/`)).toHaveLength(3);
  expect(await foldersStarting(`${root}/missing/`)).toEqual([]);
});
