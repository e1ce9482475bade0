// A LeRobot dataset's metadata. Only `info.json` must be there.
import { z } from "zod";
import { declaredSchema, type TableRow } from "../../../../core/datasets/lerobot/columns.ts";
import { messageOf, UserError } from "../../../../core/errors.ts";
import { outcomeSchema } from "../../../../core/recording/take.ts";
import { readRows } from "../../../../drivers/storage/parquet.ts";
import type { SourceFolder } from "../../../../drivers/storage/source-folder.ts";

export const INFO = "meta/info.json";

const template = z
  .string()
  .refine((path) => !/^([/\\]|\w:)|(^|[/\\])\.\.([/\\]|$)/.test(path), "This path leads out of the dataset.");
const optionalCount = z.coerce.number().int().nonnegative().max(1e6).optional().catch(undefined);

const infoSchema = z.object({
  codebase_version: z.coerce.string().optional(),
  fps: z.coerce.number().positive().max(1000),
  robot_type: z.string().nullish().catch(null),
  total_episodes: optionalCount,
  chunks_size: optionalCount,
  data_path: template.nullish(),
  video_path: template.nullish(),
  features: z.record(z.string(), declaredSchema).default({}),
});
const notesSchema = z.object({
  episodes: z.array(z.object({ episode_index: z.int(), outcome: outcomeSchema.nullish() })),
});

function parseJson(text: string, what: string): unknown {
  // Python writes these bare, though JSON has no such words.
  const strict = text.replace(/"(?:[^"\\]|\\.)*"|-?\bInfinity\b|\bNaN\b/g, (token) =>
    token[0] === '"' ? token : "null",
  );
  try {
    return JSON.parse(strict);
  } catch (error) {
    throw new UserError(`${what} is not JSON: ${messageOf(error)}`);
  }
}

const readJson = async (folder: SourceFolder, name: string) =>
  folder.has(name) ? parseJson(await folder.text(name), name) : undefined;

async function readLines(folder: SourceFolder, name: string): Promise<TableRow[]> {
  const lines = folder.has(name) ? (await folder.text(name)).split(/\r\n?|\n/) : [];
  return lines.flatMap((line, i) => (line.trim() ? [Object(parseJson(line.trim(), `Line ${i + 1} of ${name}`))] : []));
}

/** A table's rows. Whatever goes wrong in reading it names the file. */
export async function* tableRows(folder: SourceFolder, name: string, columns?: string[]): AsyncGenerator<TableRow> {
  const path = await folder.path(name);
  try {
    yield* readRows(path, columns);
  } catch (error) {
    throw new UserError(`${name} cannot be read, perhaps because its recording was cut off (${messageOf(error)})`);
  }
}

async function readTasks(folder: SourceFolder): Promise<Map<number, string>> {
  const table = "meta/tasks.parquet";
  const rows = folder.has(table) ? [] : await readLines(folder, "meta/tasks.jsonl");
  if (folder.has(table)) for await (const row of tableRows(folder, table)) rows.push(row);
  // Before the column had a name, pandas gave it one.
  return new Map(rows.map((row, i) => [Number(row.task_index ?? i), String(row.task ?? row.__index_level_0__ ?? "")]));
}

const episodeTables = ({ files }: SourceFolder) =>
  [...files].filter((name) => /^meta\/episodes\/.*\.parquet$/.test(name));

async function readEpisodes(folder: SourceFolder, cameras: string[], notes: string[]) {
  const fields = ["chunk_index", "file_index", "from_timestamp", "to_timestamp"];
  const columns = ["episode_index", "tasks", "data/chunk_index", "data/file_index"];
  columns.push(...cameras.flatMap((key) => fields.map((field) => `videos/${key}/${field}`)));
  const rows = await readLines(folder, "meta/episodes.jsonl");
  for (const name of episodeTables(folder)) {
    try {
      for await (const row of tableRows(folder, name, columns)) rows.push(row);
    } catch (error) {
      notes.push(`${messageOf(error)}.`);
    }
  }
  return new Map(rows.map((row, i) => [Number(row.episode_index ?? i), row]));
}

export async function readMeta(folder: SourceFolder, notes: string[]) {
  const parsed = infoSchema.safeParse(await readJson(folder, INFO));
  if (!parsed.success) throw new UserError(`${INFO} is not LeRobot's: ${z.prettifyError(parsed.error)}`);
  const info = parsed.data;
  const guess = info.data_path?.includes("file_index") ? 3 : 2;
  const major = Number(/\d+/.exec(info.codebase_version ?? "")?.[0] ?? guess);
  if (major !== 2 && major !== 3) {
    throw new UserError(`This dataset is LeRobot ${info.codebase_version}. Reins reads v2.0, v2.1 and v3.0.`);
  }
  const cameras = Object.keys(info.features).filter((key) => info.features[key]!.dtype === "video");
  const marks = notesSchema.safeParse(await readJson(folder, "meta/reins.json")).data?.episodes ?? [];
  return {
    ...info,
    /** Whether episodes share files. Sets are mislabelled, so their paths and tables have a say. */
    shared: (guess === 3 || !info.data_path) && (major === 3 || episodeTables(folder).length > 0),
    cameras,
    tasks: await readTasks(folder),
    episodes: await readEpisodes(folder, cameras, notes),
    modality: z.record(z.string(), z.unknown()).safeParse(await readJson(folder, "meta/modality.json")).data,
    outcomes: new Map(marks.map(({ episode_index, outcome }) => [episode_index, outcome ?? undefined])),
  };
}
export type Meta = Awaited<ReturnType<typeof readMeta>>;
