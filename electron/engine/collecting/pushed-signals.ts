import { createNanoEvents } from "nanoevents";
import { UserError } from "../../../core/errors.ts";
import type { Signal, SignalDescription, SignalSample } from "../../../core/recording/signal.ts";
import type { Clock } from "../../../core/time.ts";

const MOST_SIGNALS = 16;

export interface PushedSample {
  values: number[];
  /** How many seconds ago it was measured. */
  age?: number;
}

/** Signals that other programs send through the API. Each is part of every take from its declaring to its removal. */
export class PushedSignals {
  private readonly declared = new Map<string, Signal & { emit(sample: SignalSample): void }>();

  constructor(private readonly clock: Clock) {}

  get all(): Signal[] {
    return [...this.declared.values()];
  }

  /** Declaring the same again changes nothing, so a sender that restarts carries on in the running take. */
  declare(description: SignalDescription): void {
    const { name, channels, rate } = description;
    const known = this.declared.get(name);
    if (known?.rate === rate && JSON.stringify(known.channels) === JSON.stringify(channels)) return;
    if (!known && this.declared.size >= MOST_SIGNALS) {
      throw new UserError(`There can be ${MOST_SIGNALS} signals at most. Remove one first.`);
    }
    const events = createNanoEvents<{ sample(sample: SignalSample): void }>();
    this.declared.set(name, {
      ...description,
      onSample: (listener) => events.on("sample", listener),
      emit: (sample) => events.emit("sample", sample),
    });
  }

  remove(name: string): void {
    this.declared.delete(name);
  }

  /** Oldest first. */
  push(name: string, samples: PushedSample[]): void {
    const signal = this.declared.get(name);
    if (!signal) throw new UserError(`There is no signal "${name}". Declare it first.`);
    const { length } = signal.channels;
    if (samples.some(({ values }) => values.length !== length)) {
      throw new UserError(`Each sample of "${name}" needs ${length} values, one for each channel.`);
    }
    const now = this.clock.now();
    for (const [i, { values, age = (samples.length - 1 - i) / signal.rate }] of samples.entries()) {
      signal.emit({ time: now - age, values });
    }
  }
}
