import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { rotate } from "../../../core/geometry/pose.ts";
import { length, scale } from "../../../core/geometry/vector.ts";
import { seededRandom } from "../../../core/random.ts";
import { simulate } from "../../support/sim.ts";

test("depth on the table and the blocks is what MuJoCo's rays measure", async () => {
  const simulation = await simulate({ seed: 2 });
  const { mujoco, model, data } = simulation;
  mujoco.mj_forward(model, data);
  const random = seededRandom(1);
  const hit = new mujoco.IntBuffer(1);
  for (const { frame, masks } of simulation.cameras.views(simulation.arrangement, 0)) {
    const { width, fx, fy, cx, cy } = frame.intrinsics;
    const pixelsOf = (label) =>
      [...masks.instances.keys()].filter((at) => masks.labels[masks.instances[at] - 1] === label);
    for (const pixels of [pixelsOf("table"), pixelsOf("block")]) {
      const errors = Array.from({ length: 300 }, () => {
        const at = pixels[Math.floor(random(0, pixels.length))];
        const ray = [((at % width) - cx) / fx, (Math.floor(at / width) - cy) / fy, 1];
        const heading = rotate(frame.baseFromCamera.rotation, scale(ray, 1 / length(ray)));
        // Only group 0 is asked for, which leaves out the robot's solid stand-ins.
        const range = mujoco.mj_ray(
          model,
          data,
          frame.baseFromCamera.position,
          heading,
          [1, 0, 0, 0, 0, 0],
          true,
          -1,
          hit,
          null,
        );
        return Math.abs(range / length(ray) - frame.depth[at]);
      });
      // A bowl is drawn round but collides as panels, so a few rays at its rim differ.
      expect(errors.filter((error) => error > 1e-5).length).toBeLessThan(6);
    }
  }
});

test("the video picture decodes, by ffmpeg, to the colours of the RGB picture", async () => {
  const simulation = await simulate();
  const [{ frame }] = simulation.cameras.views(simulation.arrangement, 0);
  const args = "-v error -f rawvideo -pix_fmt yuv420p -s 640x480 -i - -f rawvideo -pix_fmt rgb24 -".split(" ");
  const decoded = execFileSync("ffmpeg", args, {
    input: simulation.cameras.picture("overhead", simulation.arrangement),
  });
  const far = frame.rgb.filter((value, at) => Math.abs(value - decoded[at]) > 5);
  expect(far.length / frame.rgb.length).toBeLessThan(0.01);
});

test("a seed gives one layout, and different seeds give different ones", async () => {
  const simulation = await simulate({ seed: 7 });
  const first = simulation.truth;
  simulation.scatterProps(8);
  expect(simulation.truth).not.toEqual(first);
  simulation.scatterProps(7);
  expect(simulation.truth).toEqual(first);
});
