import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { ByteWriter, type KeyValue, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import { type Dtype, mapLeaves } from "../../core/datasets/values.ts";

/** By the names that LeRobot gives them. */
const LEAVES = {
  float32: { type: "FLOAT" },
  float64: { type: "DOUBLE" },
  int8: { type: "INT32", converted_type: "INT_8" },
  int16: { type: "INT32", converted_type: "INT_16" },
  int32: { type: "INT32" },
  int64: { type: "INT64" },
  uint8: { type: "INT32", converted_type: "UINT_8" },
  uint16: { type: "INT32", converted_type: "UINT_16" },
  bool: { type: "BOOLEAN" },
  string: { type: "BYTE_ARRAY", converted_type: "UTF8" },
  json: { type: "BYTE_ARRAY", converted_type: "JSON" },
} as const satisfies Record<Dtype | "json", Partial<SchemaElement>>;

export interface Column {
  name: string;
  /** A list of columns makes a struct. */
  type: keyof typeof LEAVES | Column[];
  /** How many lists lie around each value. */
  depth: number;
}

function schemaOf({ name, type, depth }: Column): SchemaElement[] {
  const field = { name, repetition_type: "OPTIONAL" } as const;
  if (depth > 0) {
    return [
      { ...field, converted_type: "LIST", num_children: 1 },
      { name: "list", repetition_type: "REPEATED", num_children: 1 },
      ...schemaOf({ name: "element", type, depth: depth - 1 }),
    ];
  }
  if (Array.isArray(type)) return [{ ...field, num_children: type.length }, ...type.flatMap(schemaOf)];
  return [{ ...field, ...LEAVES[type] }];
}

const toBigInts = (value: unknown) => mapLeaves(value, (leaf) => BigInt(leaf as number));

/** A file's rows, a row group at a time, so that memory stays bounded. */
export async function* readRows(path: string, columns?: string[]): AsyncGenerator<Record<string, unknown>> {
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file);
  const present = parquetSchema(metadata).children.map(({ element }) => element.name);
  const options = {
    file,
    metadata,
    compressors,
    utf8: false,
    columns: columns?.filter((name) => present.includes(name)),
  };
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    if (rowEnd > rowStart) yield* await parquetReadObjects({ ...options, rowStart, rowEnd });
    rowStart = rowEnd;
  }
}

/** A Parquet file, built in memory a row group at a time. */
export class Table {
  private readonly bytes = new ByteWriter();
  private readonly writer: ParquetWriter;

  constructor(
    private readonly columns: Column[],
    kvMetadata?: KeyValue[],
  ) {
    const schema = [{ name: "schema", num_children: columns.length }, ...columns.flatMap(schemaOf)];
    this.writer = new ParquetWriter({ writer: this.bytes, schema, kvMetadata, createdBy: "reins" });
  }

  get size(): number {
    return this.bytes.offset;
  }

  add(valuesOf: (column: Column) => unknown[]): void {
    const columnData = this.columns.map((column) => {
      const values = valuesOf(column);
      return { name: column.name, data: column.type === "int64" ? values.map(toBigInts) : values };
    });
    this.writer.write({ columnData, rowGroupSize: 100_000 });
  }

  async save(path: string): Promise<void> {
    this.writer.finish();
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, this.bytes.getBytes());
  }
}
