// Turns the rows of someone's frame table into a take's columns. The rows are believed over what is declared.
import { z } from "zod";
import type { TakeHeader } from "../../recording/take.ts";
import { dtypeOf, leavesOf, mapLeaves, shapeOf, toStored } from "../values.ts";

export const declaredSchema = z.object({
  dtype: z.string().optional().catch(undefined),
  names: z.unknown().optional(),
  info: z.record(z.string(), z.unknown()).optional().catch(undefined),
  video_info: z.record(z.string(), z.unknown()).optional().catch(undefined),
});
export type Declared = z.infer<typeof declaredSchema>;

export type TableRow = Record<string, unknown>;
type Column = TakeHeader["columns"][number];

/** People write names as a list, a list in a list, `{"motors": [...]}`, or a map from name to place. */
function flatNames(names: unknown, width: number): string[] | undefined {
  const isMap = typeof names === "object" && names !== null && !Array.isArray(names);
  const lists = isMap ? [leavesOf(Object.values(names)), Object.keys(names)] : [leavesOf(names)];
  return lists.find(
    (list): list is string[] => list.length === width && list.every((name) => typeof name === "string"),
  );
}

const asJson = (cell: unknown) => JSON.stringify(cell ?? null, (_, value) => toStored(value));

function columnOf(name: string, cells: unknown[], declared: Declared = {}): { column: Column; cells: unknown[] } {
  if (declared.dtype === "language") {
    return { column: { name, dtype: "language", shape: [1] }, cells: cells.map((cell) => JSON.parse(asJson(cell))) };
  }
  const nested = shapeOf(cells);
  const dtype = dtypeOf(cells, declared.dtype);
  // LeRobot has no type for ragged lists or structs, but as text they survive.
  if (!nested || !dtype || nested.includes(0))
    return { column: { name, dtype: "string", shape: [1] }, cells: cells.map(asJson) };
  const shape = nested.length === 0 ? [1] : nested;
  const names = shape.length === 1 ? flatNames(declared.names, shape[0]!) : undefined;
  const odd = JSON.stringify(declared.names ?? null) !== JSON.stringify(names ?? null);
  const plain = String(nested) === "1" ? cells.map((cell) => leavesOf(cell)[0]) : cells;
  return {
    column: { name, dtype, shape, names, ...(odd && { declaredNames: declared.names }) },
    cells: mapLeaves(plain, toStored) as unknown[],
  };
}

export function columnsOf(rows: TableRow[], names: string[], features: Record<string, Declared>) {
  const made = names.map((name) =>
    columnOf(
      name,
      rows.map((row) => row[name]),
      features[name],
    ),
  );
  return {
    columns: made.map(({ column }) => column),
    values: rows.map(
      (_, row): TableRow => Object.fromEntries(made.map(({ column, cells }) => [column.name, cells[row]])),
    ),
  };
}
