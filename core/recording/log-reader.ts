import { McapStreamReader, type McapTypes } from "@mcap/core";
import { HEADER_RECORD } from "./log-writer.ts";
import { MESSAGES, type Message, type Row } from "./messages.ts";
import { parseHeader, type TakeHeader } from "./take.ts";

export interface TakeLog {
  /** Absent if the take was cut off before its first write. */
  header?: TakeHeader;
  rows: Row[];
  events: Message<"/events">[];
  colors: Message<"/colors">[];
}

type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

async function* soundRecords(bytes: Bytes): AsyncGenerator<McapTypes.TypedMcapRecord> {
  const reader = new McapStreamReader();
  for await (const piece of bytes) {
    try {
      reader.append(piece);
      for (let record = reader.nextRecord(); record; record = reader.nextRecord()) {
        // Opcode 0 is reserved: these are the zeros that a power cut can leave at the end of a file.
        if (record.type === "Unknown" && record.opcode === 0) return;
        yield record;
      }
    } catch {
      return;
    }
  }
}

/** Reads a take's log up to its end, or to the first chunk that is torn or fails its checksum. */
export async function readLog(bytes: Bytes, what: string): Promise<TakeLog> {
  const log: TakeLog = { rows: [], events: [], colors: [] };
  const topics = new Map<number, string>();
  const decoder = new TextDecoder();
  for await (const record of soundRecords(bytes)) {
    if (record.type === "Metadata" && record.name === HEADER_RECORD) {
      log.header = parseHeader(record.metadata.get("json") ?? "", what);
    } else if (record.type === "Channel") {
      topics.set(record.id, record.topic);
    } else if (record.type === "Message") {
      const topic = topics.get(record.channelId);
      const message = () => JSON.parse(decoder.decode(record.data));
      if (topic === "/frames") log.rows.push(MESSAGES[topic].parse(message()));
      if (topic === "/events") log.events.push(MESSAGES[topic].parse(message()));
      if (topic === "/colors") log.colors.push(MESSAGES[topic].parse(message()));
    }
  }
  return log;
}
