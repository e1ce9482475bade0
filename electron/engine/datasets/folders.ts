// Paths as people type them into the window, where there is no shell to help.
import { readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { sep } from "node:path";

const MOST_SUGGESTED = 50;

/** Drops the quotes that a copied path comes with, and reads `~` as the home folder. */
export const typedPath = (text: string): string =>
  text.replace(/^(["'])(.+)\1$/, "$2").replace(/^~(?=$|[/\\])/, homedir);

/** The folders whose paths start with what has been typed, written the same way. */
export async function foldersStarting(typed: string): Promise<string[]> {
  const parent = typed.replace(/[^/\\]*$/, "");
  const start = typed.slice(parent.length).toLowerCase();
  // Half a path often names no folder, or one that may not be read.
  const entries = await readdir(typedPath(parent), { withFileTypes: true }).catch(() => []);
  return entries
    .filter((entry) => entry.isDirectory() && entry.name.toLowerCase().startsWith(start))
    .filter(({ name }) => start !== "" || !name.startsWith("."))
    .map(({ name }) => parent + name + sep)
    .sort()
    .slice(0, MOST_SUGGESTED);
}
