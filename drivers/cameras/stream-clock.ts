const WINDOW = 90;

/**
 * Moves a stream's own timestamps onto the shared clock. The frame that came soonest after its timestamp, of the last
 * few, sets the offset: so neither a late read nor a jittery network moves a frame, while drift is followed.
 */
export class StreamClock {
  private delays: number[] = [];
  private lastStamp = -Infinity;

  timeOf(stamp: number, arrival: number): number {
    if (stamp < this.lastStamp) this.delays = [];
    this.lastStamp = stamp;
    if (this.delays.push(arrival - stamp) > WINDOW) this.delays.shift();
    return stamp + Math.min(...this.delays);
  }
}
