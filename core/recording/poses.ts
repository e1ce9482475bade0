import { z } from "zod";

/** The robot's pose at frame 0 and at every `every`th after it. In the seal, it spares coverage from reading the log. */
export const posesSchema = z.object({
  axes: z.array(z.object({ name: z.string(), unit: z.string() })),
  every: z.int().positive(),
  values: z.array(z.array(z.number())),
});
export type Poses = z.infer<typeof posesSchema>;

const MOST = 32;

/** Keeps between half of `MOST` and all of it, evenly spaced, from a take whose length is not yet known. */
export class PoseSampler {
  readonly poses: Poses;
  private frames = 0;

  constructor(axes: Poses["axes"] = []) {
    this.poses = { axes: axes.map(({ name, unit }) => ({ name, unit })), every: 1, values: [] };
  }

  add(pose: number[] = []): void {
    const { poses } = this;
    if (this.frames++ % poses.every !== 0) return;
    // JSON has no NaN, so a pose with one is kept as empty.
    poses.values.push(pose.every(Number.isFinite) ? pose.map((value) => Number(value.toPrecision(4))) : []);
    if (poses.values.length <= MOST) return;
    poses.values = poses.values.filter((_, i) => i % 2 === 0);
    poses.every *= 2;
  }
}
