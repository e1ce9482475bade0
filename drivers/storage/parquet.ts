import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { ByteWriter, type KeyValue, ParquetWriter, type SchemaElement } from "hyparquet-writer";

const LEAVES = {
  float32: { type: "FLOAT" },
  float64: { type: "DOUBLE" },
  int64: { type: "INT64" },
  string: { type: "BYTE_ARRAY", converted_type: "UTF8" },
} as const;

export interface Column {
  name: string;
  type: keyof typeof LEAVES;
  /** How many lists lie around each value. */
  depth: number;
}

function schemaOf({ name, type, depth }: Column): SchemaElement[] {
  if (depth === 0) return [{ name, repetition_type: "OPTIONAL", ...LEAVES[type] }];
  return [
    { name, repetition_type: "OPTIONAL", converted_type: "LIST", num_children: 1 },
    { name: "list", repetition_type: "REPEATED", num_children: 1 },
    ...schemaOf({ name: "element", type, depth: depth - 1 }),
  ];
}

const toBigInts = (value: unknown): unknown => (Array.isArray(value) ? value.map(toBigInts) : BigInt(value as number));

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
