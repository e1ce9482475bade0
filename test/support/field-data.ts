import { join } from "node:path";

export function fieldData(...path) {
  if (!process.env.REINS_FIELD_DATA) throw new Error("Set REINS_FIELD_DATA to the folder of real data.");
  return join(process.env.REINS_FIELD_DATA, ...path);
}
