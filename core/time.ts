/** Monotonic time in seconds. Every process reads the same clock; a lockstep simulation brings its own. */
export interface Clock {
  now(): number;
  sleep(seconds: number): Promise<void>;
}

export type Unsubscribe = () => void;
