import fc from "fast-check";
import { Box3, Matrix4, Quaternion, Vector3 } from "three";
import { OBB } from "three/examples/jsm/math/OBB.js";
import { describe, expect, test } from "vitest";
import { fromBoxFrame } from "../../../core/geometry/box.ts";
import { convex, cuboid, gap, placed } from "../../../core/geometry/convex.ts";
import { fitUprightBox } from "../../../core/geometry/fit-box.ts";
import { solveSymmetric } from "../../../core/geometry/linear.ts";
import { aboutAxis, apply, compose, invert, turnBetween, turned } from "../../../core/geometry/pose.ts";
import { distance, normalize } from "../../../core/geometry/vector.ts";

const between = (low, high) => fc.integer({ min: 0, max: 10_000 }).map((n) => low + ((high - low) * n) / 10_000);
const vectors = (low, high) => fc.tuple(between(low, high), between(low, high), between(low, high));
const rotations = fc.tuple(vectors(0.01, 1), between(-6, 6)).map(([axis, angle]) => aboutAxis(normalize(axis), angle));
const poses = fc.record({ position: vectors(-1, 1), rotation: rotations }, { noNullPrototype: true });
const matrixOf = ({ position, rotation }) =>
  new Matrix4().compose(new Vector3(...position), new Quaternion(...rotation), new Vector3(1, 1, 1));

describe("poses", () => {
  test("compose and invert as three's matrices do", () => {
    fc.assert(
      fc.property(poses, poses, vectors(-1, 1), (a, b, point) => {
        const expected = new Vector3(...point).applyMatrix4(matrixOf(a).multiply(matrixOf(b).invert()));
        expect(distance(apply(compose(a, invert(b)), point), expected.toArray())).toBeLessThan(1e-9);
      }),
    );
  });

  test("the turn between two rotations leads from one to the other the short way", () => {
    fc.assert(
      fc.property(rotations, rotations, (from, to) => {
        const turn = turnBetween(from, to);
        expect(Math.hypot(...turn)).toBeLessThanOrEqual(Math.PI + 1e-9);
        expect(new Quaternion(...turned(from, turn)).angleTo(new Quaternion(...to))).toBeLessThan(1e-6);
      }),
    );
  });
});

test("a symmetric system is solved, and a singular one is not", () => {
  expect(
    solveSymmetric(
      [
        [4, 2],
        [2, 3],
      ],
      [8, 8],
    ),
  ).toEqual([expect.closeTo(1), expect.closeTo(2)]);
  expect(
    solveSymmetric(
      [
        [1, 1],
        [1, 1],
      ],
      [1, 2],
    ),
  ).toBeUndefined();
});

describe("the gap between convex shapes", () => {
  test("of a ball and a box is the distance that three measures", () => {
    fc.assert(
      fc.property(poses, vectors(0.01, 1), vectors(-1, 1), between(0, 0.2), (pose, size, center, radius) => {
        const box = new Box3().setFromCenterAndSize(new Vector3(), new Vector3(...size));
        const expected = Math.max(0, box.distanceToPoint(new Vector3(...apply(invert(pose), center))) - radius);
        const ball = placed(convex([[0, 0, 0]], radius), { position: center, rotation: [0, 0, 0, 1] });
        expect(gap(placed(cuboid(size), pose), ball, 10)).toBeCloseTo(expected, 5);
      }),
      { numRuns: 500 },
    );
  });

  test("of two boxes is zero exactly when the separating-axis test says that they overlap", () => {
    const obbOf = (size, pose, growth) =>
      new OBB(new Vector3(), new Vector3(...size).multiplyScalar(0.5).addScalar(growth)).applyMatrix4(matrixOf(pose));
    fc.assert(
      fc.property(poses, poses, vectors(0.2, 1.5), vectors(0.2, 1.5), (p, q, a, b) => {
        const touches = gap(placed(cuboid(a), p), placed(cuboid(b), q), 10) < 1e-6;
        expect(obbOf(a, p, touches ? 1e-4 : -1e-4).intersectsOBB(obbOf(b, q, 0))).toBe(touches);
      }),
      { numRuns: 1000 },
    );
  });
});

describe("fitting a box", () => {
  const grid = Array.from({ length: 121 }, (_, n) => [(n % 11) / 10 - 0.5, Math.floor(n / 11) / 10 - 0.5]);

  test("finds its yaw and size from only two of its sides", () => {
    fc.assert(
      fc.property(vectors(-1, 1), vectors(0.02, 0.08), between(0.02, 1.55), (center, [x, y, z], yaw) => {
        const box = { center, size: [x, y, z], yaw };
        const points = grid.flatMap(([u, v]) => [
          fromBoxFrame(box, [x / 2, u * y, v * z]),
          fromBoxFrame(box, [u * x, y / 2, v * z]),
        ]);
        const fit = fitUprightBox(points);
        expect(fit.yaw).toBeCloseTo(yaw, 3);
        expect(distance(fit.center, center) + distance(fit.size, box.size)).toBeLessThan(1e-4);
      }),
    );
  });

  test("finds a whole round thing from half of its rim", () => {
    fc.assert(
      fc.property(vectors(-1, 1), between(0.02, 0.2), between(0, 6), ([x, y], radius, start) => {
        const rim = grid.map((_, n) => [
          x + radius * Math.cos(start + n / 38),
          y + radius * Math.sin(start + n / 38),
          (n % 2) * 0.02,
        ]);
        const fit = fitUprightBox(rim);
        expect(distance(fit.center, [x, y, 0.01]) + Math.abs(fit.size[0] - 2 * radius)).toBeLessThan(1e-4);
      }),
    );
  });
});
