import { createStore } from "zustand/vanilla";
import { isOver, type Run } from "../../../core/commands/run.ts";

const RUNS_KEPT = 50;
const LONGEST_TEXT_KEPT = 1000;

export interface RunHandle {
  readonly state: Run;
  update(change: Partial<Run>): void;
}

/** The conversation so far, oldest first. */
export class RunLog {
  readonly store = createStore<{ runs: Run[] }>(() => ({ runs: [] }));
  private count = 0;

  begin(text: string): RunHandle {
    const empty = { reply: "", choices: [], objects: [], steps: [], goals: [], path: [] };
    let state: Run = { id: ++this.count, text: text.slice(0, LONGEST_TEXT_KEPT), status: "planning", ...empty };
    this.store.setState(({ runs }) => ({
      runs: [...runs, state].filter((run, n, all) => n >= all.length - RUNS_KEPT || !isOver(run)),
    }));
    return {
      get state() {
        return state;
      },
      update: (change) => {
        state = { ...state, ...change };
        this.store.setState(({ runs }) => ({ runs: runs.map((run) => (run.id === state.id ? state : run)) }));
      },
    };
  }
}
