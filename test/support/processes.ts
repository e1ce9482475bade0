// A process and all below it, read from Linux's /proc.
import { readdirSync, readFileSync } from "node:fs";

/** Empty if the process has ended. */
function read(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "latin1");
  } catch {
    return "";
  }
}

/** The fields of proc_pid_stat(5) from the third on. The second, the name, may hold spaces. */
const stat = (pid) => read(pid, "stat").split(") ").at(-1).split(" ");

export const commandOf = (pid) => read(pid, "cmdline").replaceAll("\0", " ");

export const isRunning = (pid) => !["", "Z"].includes(stat(pid)[0]);

export function processTree(root) {
  const parents = readdirSync("/proc").flatMap((name) =>
    /^\d+$/.test(name) ? [[Number(name), Number(stat(name)[1])]] : [],
  );
  const tree = [root];
  for (const member of tree) tree.push(...parents.filter(([, parent]) => parent === member).map(([pid]) => pid));
  return tree;
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const TICKS_PER_SECOND = 100;

/** With the children that have ended. */
export const cpuSeconds = (root) =>
  sum(processTree(root).flatMap((pid) => stat(pid).slice(11, 15).map(Number))) / TICKS_PER_SECOND;

export const proportionalBytes = (root) =>
  sum(processTree(root).map((pid) => 1024 * Number(/^Pss: +(\d+)/m.exec(read(pid, "smaps_rollup"))?.[1] ?? 0)));
