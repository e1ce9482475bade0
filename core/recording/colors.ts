/** Lines of a frame, and pixels of each. Pixels that share a line share the cache too. */
const SAMPLES = 32;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** Not `Math.round`, which is several times slower. */
const level = (value: number) => Math.min(255, Math.max(0, (value + 0.5) | 0));

/** Counts colour levels while a take is recorded, so that an export has its statistics without decoding the video. */
export class ColorCounter {
  /** Red, green and blue, 256 levels each. */
  readonly histograms = [0, 1, 2].map(() => new Array<number>(256).fill(0));
  private phase = 0;
  private rowPhase = 0;

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {}

  add(i420: Uint8Array): void {
    const { width, height } = this;
    const [red, green, blue] = this.histograms as [number[], number[], number[]];
    const area = width * height;
    this.rowPhase = (this.rowPhase + Math.SQRT2) % 1;
    for (let line = 0; line < SAMPLES; line++) {
      // Irrational steps cover the picture evenly, and fall on other pixels in each frame.
      this.phase = (this.phase + GOLDEN_RATIO) % 1;
      const row = Math.floor(((line + ((this.rowPhase + line * GOLDEN_RATIO) % 1)) / SAMPLES) * height);
      for (let i = 0; i < SAMPLES; i++) {
        const column = Math.floor(((i + this.phase) / SAMPLES) * width);
        const chroma = area + (row >> 1) * (width >> 1) + (column >> 1);
        // BT.601, limited range.
        const y = 1.164383 * (i420[row * width + column]! - 16);
        const u = i420[chroma]! - 128;
        const v = i420[chroma + area / 4]! - 128;
        red[level(y + 1.596027 * v)]!++;
        green[level(y - 0.391762 * u - 0.812968 * v)]!++;
        blue[level(y + 2.017232 * u)]!++;
      }
    }
  }
}
