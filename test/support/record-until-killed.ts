// A program that saves a short take, then records another for ever. It prints its progress as JSON lines.
import { Collector } from "../../electron/engine/collecting/collector.ts";
import { NumberedRig } from "./numbered-rig.ts";

async function main(folder: string) {
  const rig = new NumberedRig();
  const collector = new Collector({ rig, clock: rig.clock, folder });
  process.once("SIGINT", () => collector.close().then(() => process.exit(0)));
  rig.play();
  await (await collector.start({ task: "Saved", source: "teleop", frames: 10 })).saved;
  await collector.start({ task: "Interrupted", source: "teleop" });
  collector.store.subscribe(({ phase }) => console.log(JSON.stringify(phase)));
}

void main(process.argv[2]);
