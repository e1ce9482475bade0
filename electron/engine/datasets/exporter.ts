import { createStore } from "zustand/vanilla";
import { messageOf, UserError } from "../../../core/errors.ts";
import { type Exported, type ExportRequest, exportCollection } from "./export.ts";

export type ExportJob =
  | { kind: "idle" }
  | { kind: "running"; out: string; done: number; total: number }
  | ({ kind: "done" } & Exported)
  | { kind: "cancelled" }
  | { kind: "failed"; error: string };

/** Runs one export at a time, as a job that others can watch and cancel. */
export class Exporter {
  readonly store = createStore<{ job: ExportJob }>(() => ({ job: { kind: "idle" } }));
  private running: { abort: AbortController; result: Promise<Exported> } | undefined;

  async run(request: ExportRequest): Promise<Exported> {
    if (this.running) throw new UserError("An export is already running. Wait for it, or cancel it.");
    const abort = new AbortController();
    const show = (job: ExportJob) => this.store.setState({ job });
    const onProgress = (done: number, total: number) => show({ kind: "running", out: request.out, done, total });
    this.running = { abort, result: exportCollection(request, { signal: abort.signal, onProgress }) };
    onProgress(0, 0);
    try {
      const exported = await this.running.result;
      show({ kind: "done", ...exported });
      return exported;
    } catch (error) {
      show(abort.signal.aborted ? { kind: "cancelled" } : { kind: "failed", error: messageOf(error) });
      throw error;
    } finally {
      this.running = undefined;
    }
  }

  /** Resolves once a running export has ended and cleared up after itself. */
  async cancel(): Promise<void> {
    this.running?.abort.abort();
    await Promise.allSettled([this.running?.result]);
  }
}
