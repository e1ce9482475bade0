import fc from "fast-check";
import { expect, test } from "vitest";
import { BANK, jointKeys, keyRates } from "../../../renderer/teleop/keys.ts";
import { isMoving } from "../../../renderer/teleop/motion.ts";
import { BUTTON, padRates, shaped } from "../../../renderer/teleop/sticks.ts";

const moving = (rates) => Object.fromEntries(Object.entries(rates).filter(([, rate]) => rate));
const pad = (axes, pressed = []) => ({
  axes,
  buttons: Array.from({ length: 17 }, (_, n) => ({ value: Number(pressed.includes(n)) })),
});

test("each axis of a robot of any size has keys that move it alone", () => {
  const axisOfRobot = fc.integer({ min: 1, max: 60 }).chain((count) => fc.tuple(fc.constant(count), fc.nat(count - 1)));
  fc.assert(
    fc.property(axisOfRobot, ([count, axis]) => {
      const [more, less] = jointKeys(axis, axis);
      expect(moving(keyRates([more], "joints", axis, count))).toEqual({ [axis]: 1 });
      expect(moving(keyRates([less], "joints", axis, count))).toEqual({ [axis]: -1 });
      expect(isMoving(keyRates([more, less], "joints", axis, count))).toBe(false);
    }),
  );
});

test("keys beyond the last axis, and axes of another bank, do nothing", () => {
  expect(isMoving(keyRates(jointKeys(6, 0).slice(0, 1), "joints", 0, 6))).toBe(false);
  expect(jointKeys(BANK, 0)).toBeUndefined();
  expect(jointKeys(0, BANK)).toBeUndefined();
});

test("a stick is dead near its middle, then rises steadily to full speed", () => {
  expect([shaped(0.14), shaped(1), shaped(-1)]).toEqual([0, 1, -1]);
  expect(shaped(0.16)).toBeLessThan(0.01);
  const position = fc.double({ min: -1, max: 1, noNaN: true });
  fc.assert(fc.property(position, position, (a, b) => shaped(Math.min(a, b)) <= shaped(Math.max(a, b))));
});

test("sticks pushed away go forward and up, and the right trigger closes the gripper", () => {
  expect(moving(padRates(pad([1, -1, 0, -1], [BUTTON.RT]), "tool", 0))).toEqual({
    left: -1,
    forward: 1,
    up: 1,
    open: -1,
  });
  expect(moving(padRates(pad([1, -1, 0, -1], [BUTTON.Up]), "joints", 11))).toEqual({ 11: 1 });
});
