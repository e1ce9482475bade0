import { expect, test } from "vitest";
import { link, not } from "../../../core/planning/formula.ts";
import { goalHolds } from "../../../core/planning/goal.ts";
import { relate } from "../../../core/scene/relations.ts";
import { block, sceneOf, table } from "./scenes.ts";

const holds = (formula, scene) => goalHolds({ formula }, scene);

test("a held thing is not on, in, beside or at anything, wherever it hangs", () => {
  const things = [table, block("a", "red", [0.2, 0]), block("b", "blue", [0.2, 0.04])];
  const formulas = [
    link("ontop", "a", "table_1"),
    link("nextto", "a", "b"),
    link("leftof", "b", "a"),
    { op: "at", subject: "a", point: [0.2, 0] },
  ];
  for (const formula of formulas) {
    expect(holds(formula, relate(things))).toBe(true);
    expect(holds(formula, relate(things, "a"))).toBe(false);
  }
});

test("a thing is not out of a bowl while it is in the hand, or lost", () => {
  expect(holds(not(link("inside", "red", "redBowl")), sceneOf())).toBe(true);
  expect(holds(not(link("inside", "red", "redBowl")), sceneOf([["red", "hand"]]))).toBe(false);
  expect(holds(not(link("inside", "gone", "redBowl")), sceneOf())).toBe(false);
});

test("a point has a tolerance of one centimetre", () => {
  const scene = relate([table, block("a", "red", [0.2, 0])]);
  expect(holds({ op: "at", subject: "a", point: [0.2, 0.009] }, scene)).toBe(true);
  expect(holds({ op: "at", subject: "a", point: [0.2, 0.011] }, scene)).toBe(false);
});

test("two pairs are not a tower of three", () => {
  const ids = ["red", "green", "blue", "yellow"];
  const tower = { op: "tower", levels: [ids, ids, ids] };
  expect(
    holds(
      tower,
      sceneOf([
        ["green", "red"],
        ["yellow", "blue"],
      ]),
    ),
  ).toBe(false);
  expect(
    holds(
      tower,
      sceneOf([
        ["green", "red"],
        ["yellow", "green"],
      ]),
    ),
  ).toBe(true);
});

test("pairs share no bowl", () => {
  const cases = ["red", "blue"].flatMap((first) =>
    ["redBowl", "blueBowl"].map((second) => ({ first, second, body: link("inside", first, second) })),
  );
  const formula = { op: "forpairs", count: 2, cases };
  expect(
    holds(
      formula,
      sceneOf([
        ["red", "redBowl"],
        ["blue", "redBowl"],
      ]),
    ),
  ).toBe(false);
  expect(
    holds(
      formula,
      sceneOf([
        ["red", "blueBowl"],
        ["blue", "redBowl"],
      ]),
    ),
  ).toBe(true);
});
