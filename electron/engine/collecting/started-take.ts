import type { Changes } from "../../../core/datasets/edits.ts";
import type { TakeEvent } from "../../../core/recording/messages.ts";
import type { Outcome } from "../../../core/recording/take.ts";
import type { Recording } from "./recording.ts";

export interface SavedTake {
  take: string;
  frames: number;
}

interface Keeper {
  /** Saves the take once it has stopped, with the outcome as it is by then. */
  save(outcome: () => Outcome | undefined): Promise<SavedTake>;
  onEnd(): void;
  /** Once it is saved, makes an edit of those `changes` that the seal does not already hold. */
  mark(): Promise<void>;
}

/** A hold on one take, which stays good after the next has started. */
export class StartedTake {
  /** Resolves once the take is safe on disk, however it is ended. */
  readonly saved: Promise<SavedTake>;
  readonly stopped: Recording["stopped"];
  /** What it was last ended or marked with. */
  changes: Changes = {};

  constructor(
    readonly take: string,
    private readonly recording: Recording,
    private readonly keeper: Keeper,
  ) {
    this.stopped = recording.stopped;
    this.saved = keeper.save(() => this.changes.outcome ?? undefined);
    // A failure shows in the collector's store, so nobody has to wait for this.
    this.saved.catch(() => {});
  }

  note(event: TakeEvent): void {
    this.recording.note(event);
  }

  /** Ends it if it is running, and marks it. Resolves once both are on disk. */
  async end(changes: Changes): Promise<SavedTake> {
    this.changes = { ...this.changes, ...changes };
    this.recording.end();
    this.keeper.onEnd();
    await this.keeper.mark();
    return this.saved;
  }
}
