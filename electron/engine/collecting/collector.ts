import { resolve } from "node:path";
import { z } from "zod";
import { createStore } from "zustand/vanilla";
import type { Changes } from "../../../core/datasets/edits.ts";
import type { ListedTake } from "../../../core/datasets/listing.ts";
import { messageOf, UserError } from "../../../core/errors.ts";
import type { TakeEvent } from "../../../core/recording/messages.ts";
import type { Outcome } from "../../../core/recording/take.ts";
import type { Clock } from "../../../core/time.ts";
import { type Collection, Collections, takeFolder } from "../../../drivers/storage/collection.ts";
import { freeBytes, writeFailure } from "../../../drivers/storage/files.ts";
import { Recording } from "./recording.ts";
import { describeTake, type RecordedRig } from "./rig.ts";

export const takeRequestSchema = z.object({
  task: z
    .string()
    .trim()
    .min(1, "Say what the task is before recording.")
    .max(2000, "A task can be up to 2,000 characters long."),
  source: z.enum(["teleop", "command"]),
  /** The take ends by itself at exactly this many. */
  frames: z.int("A take needs a whole number of frames.").min(1, "A take needs at least one frame.").optional(),
});
export type TakeRequest = z.infer<typeof takeRequestSchema>;

export type Phase = { kind: "idle" } | { kind: "recording" | "saving"; take: string; task: string; frames: number };

export interface CollectorState {
  folder: string;
  phase: Phase;
  /** Oldest first, with discarded and incomplete ones. */
  takes: ListedTake[];
  /** What went wrong last. Starting a take or opening a folder clears it. */
  error: string | null;
  freeBytes: number | null;
}

export interface SavedTake {
  take: string;
  frames: number;
}

interface Running {
  recording: Recording;
  saved: Promise<SavedTake>;
  outcome?: Outcome;
}

export interface CollectorOptions {
  rig: RecordedRig;
  clock: Clock;
  folder: string;
  /** The engine's, so that the workbench can have the same collection open. */
  collections?: Collections;
}

const DISK_POLL_MS = 5000;

/** Records takes into one collection at a time. The folder is made and locked at the first write. */
export class Collector {
  readonly store;
  private readonly rig: RecordedRig;
  private readonly clock: Clock;
  private readonly collections: Collections;
  private collection: Collection | undefined;
  private unwatch = () => {};
  private running: Running | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor({ rig, clock, folder, collections = new Collections() }: CollectorOptions) {
    this.collections = collections;
    this.rig = rig;
    this.clock = clock;
    this.store = createStore<CollectorState>(() => ({
      folder: resolve(folder),
      phase: { kind: "idle" },
      takes: [],
      error: null,
      freeBytes: null,
    }));
    this.open(folder).catch((error) => this.store.setState({ error: messageOf(error) }));
  }

  /** Lists a folder's takes and records there from now on. If it cannot be read, the present folder stays. */
  open(path: string): Promise<void> {
    return this.inTurn(async () => {
      await this.whenIdle();
      const folder = resolve(path);
      await this.attach(folder);
      this.store.setState({ error: null });
      await this.measureDisk();
    });
  }

  /** Resolves once it is recording. `saved` resolves once the take is safe on disk, however it is ended. */
  start(request: TakeRequest): Promise<{ take: string; saved: Promise<SavedTake> }> {
    return this.inTurn(async () => {
      const parsed = takeRequestSchema.safeParse(request);
      if (!parsed.success) throw new UserError(parsed.error.issues[0]!.message);
      const { task, source, frames } = parsed.data;
      await this.whenIdle();
      const collection = await this.hold();
      const header = describeTake(this.rig, { task, source });
      const take = collection.nextId();
      const recording = new Recording({
        rig: this.rig,
        clock: this.clock,
        folder: takeFolder(collection.folder, take),
        header,
        frames,
        onProgress: (frames) => this.updatePhase({ frames }),
      });
      const started = await recording.start();
      this.store.setState({ phase: { kind: "recording", take, task, frames: 0 }, error: null });
      const saved = this.saveWhenStopped(collection, take, recording);
      this.running = { recording, saved };
      // A failure shows in the store, so nobody has to wait for this.
      saved.catch(() => {});
      if (!started) await saved;
      return { take, saved };
    });
  }

  /** Logs an event in the running take, if there is one. */
  note(event: TakeEvent): void {
    this.running?.recording.note(event);
  }

  /** Ends the running take, and resolves once it is safe on disk. */
  finish({ outcome }: { outcome?: Outcome } = {}): Promise<SavedTake> {
    return this.inTurn(() => this.end(outcome ? { outcome } : {}));
  }

  /** Ends the running take and marks it as discarded. `edit` restores it. */
  discard(): Promise<SavedTake> {
    return this.inTurn(() => this.end({ discarded: true }));
  }

  /** Discards, restores or marks takes, as one edit. */
  edit(takes: string[], changes: Changes): Promise<void> {
    return this.inTurn(() => this.applyChanges(takes, changes));
  }

  /** Saves a running take and lets go of the collection. */
  close(): Promise<void> {
    return this.inTurn(async () => {
      try {
        if (this.running) await this.end({});
      } finally {
        await this.release();
      }
    });
  }

  private inTurn<Result>(step: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(step);
    this.queue = result.catch(() => {});
    return result;
  }

  private async whenIdle(): Promise<void> {
    if (this.store.getState().phase.kind === "recording") {
      throw new UserError("A take is being recorded. Finish or discard it first.");
    }
    await Promise.allSettled([this.running?.saved]);
  }

  private async attach(folder: string): Promise<Collection> {
    const collection = await this.collections.open(folder);
    await this.release();
    this.collection = collection;
    this.unwatch = collection.onChange(() => this.store.setState({ takes: collection.takes }));
    this.store.setState({ folder, takes: collection.takes });
    return collection;
  }

  private async hold(): Promise<Collection> {
    try {
      const collection = this.collection ?? (await this.attach(this.store.getState().folder));
      await collection.hold();
      return collection;
    } catch (error) {
      throw this.report(error);
    }
  }

  private async release(): Promise<void> {
    this.unwatch();
    await this.collection?.release();
    this.collection = undefined;
  }

  private async end(changes: Changes): Promise<SavedTake> {
    const { running } = this;
    if (!running) throw new UserError(this.store.getState().error ?? "No take is being recorded.");
    running.outcome = changes.outcome ?? undefined;
    running.recording.end();
    this.updatePhase({ kind: "saving" });
    const saved = await running.saved;
    // A take that had just ended by itself was sealed without the outcome.
    const sealedOutcome = this.store.getState().takes.at(-1)?.outcome;
    if (changes.discarded || (changes.outcome && changes.outcome !== sealedOutcome)) {
      await this.applyChanges([saved.take], changes);
    }
    return saved;
  }

  private async applyChanges(takes: string[], changes: Changes): Promise<void> {
    await (await this.hold()).edit(takes, changes);
  }

  private async saveWhenStopped(collection: Collection, take: string, recording: Recording): Promise<SavedTake> {
    const diskTimer = setInterval(() => void this.measureDisk(), DISK_POLL_MS);
    try {
      const { failure } = await recording.stopped;
      if (failure) this.report(failure);
      this.updatePhase({ kind: "saving", frames: recording.frames });
      await recording.save(this.running?.outcome);
      return { take, frames: recording.frames };
    } catch (error) {
      throw this.report(error);
    } finally {
      clearInterval(diskTimer);
      // The cause of a failure matters more than any trouble in clearing up after it.
      await Promise.allSettled([recording.frames > 0 ? collection.add(take) : collection.abandon(take)]);
      await this.measureDisk();
      this.running = undefined;
      this.store.setState({ phase: { kind: "idle" }, takes: collection.takes });
    }
  }

  private updatePhase(change: { kind?: "saving"; frames?: number }): void {
    const { phase } = this.store.getState();
    if (phase.kind !== "idle") this.store.setState({ phase: { ...phase, ...change } });
  }

  private report(error: unknown): UserError {
    const failure = writeFailure(error, this.store.getState().folder);
    this.store.setState({ error: failure.message });
    return failure;
  }

  private async measureDisk(): Promise<void> {
    this.store.setState({ freeBytes: await freeBytes(this.store.getState().folder).catch(() => null) });
  }
}
