// One served engine for each REINS_HOME, and the note by which other programs find it.
import { mkdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { UserError } from "../../core/errors.ts";
import type { SimulationOptions } from "../../drivers/sim/simulation.ts";
import { tryLock } from "../../drivers/storage/lock.ts";
import { warmUp } from "../engine/commands/warm-up.ts";
import { Engine, type EngineOptions } from "../engine/engine.ts";
import { reinsHome } from "../engine/paths.ts";
import { LiveRig } from "../engine/rig/live.ts";
import { LOOPBACK } from "./gate.ts";
import { serveApi } from "./server.ts";

const address = z.object({
  version: z.literal(1),
  /** The console, with an operator's token after the `#`. */
  url: z.url(),
  controlPort: z.int(),
  pid: z.int(),
});

export type StationAddress = z.infer<typeof address>;

export interface StationOptions extends SimulationOptions, EngineOptions {
  /** 0 takes any free port. */
  port: number;
  /** Listen on every interface, not only on loopback. */
  lan?: boolean;
}

export interface Station {
  engine: Engine<LiveRig>;
  address: StationAddress;
  close(): Promise<void>;
}

const runFolder = () => join(reinsHome(), "run");
const addressFile = () => join(runFolder(), "engine.json");

/** The engine that is running for this REINS_HOME, if one is. */
export async function findStation(): Promise<StationAddress | undefined> {
  const text = await readFile(addressFile(), "utf8").catch(() => undefined);
  if (text === undefined) return undefined;
  // An engine that was killed leaves its note behind, but not its lock.
  const lock = await tryLock(runFolder());
  await lock?.release();
  return lock ? undefined : address.parse(JSON.parse(text));
}

export async function openStation({ port, lan, folder, interpreter, ...simulation }: StationOptions): Promise<Station> {
  await mkdir(runFolder(), { recursive: true, mode: 0o700 });
  const lock = await tryLock(runFolder());
  if (!lock) throw new UserError(`Another engine is using ${reinsHome()}. Use that one, or set REINS_HOME.`);
  const undo: (() => unknown)[] = [() => lock.release(), () => rm(addressFile(), { force: true })];
  const unwind = async () => {
    const step = undo.pop();
    if (step) await Promise.resolve(step()).finally(unwind);
  };
  // A second request to quit waits for the first, which may still be saving a take.
  let closing: Promise<void> | undefined;
  const close = () => {
    closing ??= unwind();
    return closing;
  };
  try {
    await rm(addressFile(), { force: true });
    const engine = new Engine(await LiveRig.start(simulation), { folder, interpreter, userCameras: true });
    undo.push(() => engine.close());
    const [server] = await Promise.all([serveApi(engine, lan ? "0.0.0.0" : LOOPBACK, port), engine.sight.look()]);
    undo.push(server.close);
    engine.sight.keepWatch();
    warmUp(engine.rig.robot, engine.sight.scene).catch(console.error);
    const url = `http://${LOOPBACK}:${server.port}/#token=${await server.access.issue("operator")}`;
    const found: StationAddress = { version: 1, url, controlPort: server.access.controlPort, pid: process.pid };
    await writeFileAtomic(addressFile(), JSON.stringify(found), { mode: 0o600, fsync: false });
    return { engine, address: found, close };
  } catch (error) {
    await close();
    throw error;
  }
}
