import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { allOf, anyOf, link, not } from "../../../core/planning/formula.ts";
import { describeAction, plans } from "../../../core/planning/search.ts";
import { fewestActions, isMet, replay } from "./checker.ts";
import { BLOCKS, block, sceneOf, smallGripper } from "./scenes.ts";

const COLORS = ["red", "green", "blue", "yellow"];
const BOWLS = ["redBowl", "greenBowl", "blueBowl"];
const on = (a, b) => link("ontop", a, b);
const inside = (a, b) => link("inside", a, b);
const towerOf = (ids, height = ids.length) => ({ op: "tower", levels: Array.from({ length: height }, () => ids) });

function take(goal, scene, most = 1) {
  const search = plans(goal, scene, smallGripper);
  const found = [];
  for (let next = search.next(); ; next = search.next()) {
    if (next.done) return { found, reason: next.value };
    if (found.push(next.value) === most) return { found };
  }
}

const lines = (formula, scene) => take({ formula }, scene).found[0].map((action) => describeAction(action, scene));
const reasonFor = (formula, scene = sceneOf(), untouched = []) => take({ formula, untouched }, scene).reason;

const scenes = fc
  .tuple(
    fc.shuffledSubarray(COLORS, { minLength: 4 }),
    fc.array(fc.nat(6), { minLength: 4, maxLength: 4 }),
    fc.boolean(),
  )
  .map(([order, places, holding]) =>
    sceneOf(
      order.flatMap((id, index) => {
        if (holding && index === 3) return [[id, "hand"]];
        if (places[index] < 3 && index > 0) return [[id, order[index - 1]]];
        return places[index] > 4 ? [[id, BOWLS[places[index] - 5]]] : [];
      }),
    ),
  );
const anyBlock = fc.constantFrom(...COLORS);
const anyBowl = fc.constantFrom(...BOWLS.slice(0, 2));
const support = fc.oneof(
  fc.tuple(anyBlock, fc.constantFrom(...COLORS, "table_1")).map(([a, b]) => on(a, b)),
  fc.tuple(anyBlock, anyBowl).map(([a, b]) => inside(a, b)),
);
const part = fc.oneof(
  { weight: 4, arbitrary: support },
  { weight: 1, arbitrary: fc.array(support, { minLength: 2, maxLength: 3 }).map(anyOf) },
  { weight: 1, arbitrary: fc.tuple(anyBlock, anyBlock).map(([a, b]) => not(on(a, b))) },
  { weight: 1, arbitrary: fc.subarray(COLORS, { minLength: 2 }).map((ids) => towerOf(ids)) },
);
const goals = fc.record({
  formula: fc.array(part, { minLength: 1, maxLength: 3 }).map(allOf),
  untouched: fc.subarray(COLORS, { maxLength: 1 }),
});

describe("against a checker that shares no code with the search", () => {
  test("every plan is legal and reaches its goal, and none is shorter than one before it", () => {
    fc.assert(
      fc.property(scenes, goals, (scene, goal) => {
        const { found } = take(goal, scene, 6);
        for (const plan of found) expect(isMet(goal.formula, replay(plan, scene, goal.untouched))).toBe(true);
        const lengths = found.map((plan) => plan.length);
        expect(lengths).toEqual(lengths.toSorted((a, b) => a - b));
      }),
      { numRuns: 1500 },
    );
  });

  test("the first plan is as short as exhaustive search finds, and a refusal means that it finds none", () => {
    fc.assert(
      fc.property(scenes, goals, (scene, goal) => {
        expect(take(goal, scene).found[0]?.length).toBe(fewestActions(goal, scene));
      }),
      { numRuns: 400 },
    );
  });

  test("thirty blocks in random piles become any one tower", () => {
    const ids = Array.from({ length: 30 }, (_, index) => `block_${index}`);
    const things = ids.map((id, index) => block(id, "red", [0.1 + 0.06 * (index % 6), 0.06 * Math.floor(index / 6)]));
    const shuffled = fc.shuffledSubarray(ids, { minLength: 30 });
    fc.assert(
      fc.property(shuffled, shuffled, fc.boolean(), (start, end, inOrder) => {
        const scene = sceneOf(
          start.flatMap((id, index) => (index % 4 ? [[id, start[index - 1]]] : [])),
          things,
        );
        const formula = inOrder ? allOf(end.slice(1).map((id, index) => on(id, end[index]))) : towerOf(ids);
        const [plan] = take({ formula }, scene).found;
        expect(isMet(formula, replay(plan, scene))).toBe(true);
        if (!inOrder) expect(plan).toHaveLength(2 * 26);
      }),
      { numRuns: 10 },
    );
  });
});

test("what is on a thing is cleared to the table first", () => {
  expect(lines(inside("red", "greenBowl"), sceneOf([["blue", "red"]]))).toEqual([
    "Pick up the blue block",
    "Place it on the table",
    "Pick up the red block",
    "Place it in the green bowl",
  ]);
});

test("a goal that holds has an empty plan", () => {
  expect(take({ formula: on("blue", "red") }, sceneOf([["blue", "red"]])).found).toEqual([[]]);
});

test("a plan ends holding only what the goal asks for", () => {
  expect(lines({ op: "holding", subject: "blue" }, sceneOf([["red", "hand"]]))).toEqual([
    "Place it on the table",
    "Pick up the blue block",
  ]);
});

test("alternatives cover every bowl and every order of a tower", () => {
  expect(take({ formula: anyOf(BOWLS.map((bowl) => inside("red", bowl))) }, sceneOf(), 9).found).toHaveLength(3);
  expect(take({ formula: towerOf(COLORS) }, sceneOf(), 99).found).toHaveLength(24);
});

test("counted and paired goals move no more than they ask for", () => {
  const scene = sceneOf([["red", "redBowl"]]);
  const two = { op: "forn", count: 2, cases: COLORS.map((id) => ({ id, body: inside(id, "redBowl") })) };
  const cases = COLORS.flatMap((first) => BOWLS.map((second) => ({ first, second, body: inside(first, second) })));
  expect(lines(two, scene)).toHaveLength(2);
  expect(lines(two, sceneOf(COLORS.map((id) => [id, "redBowl"])))).toHaveLength(4);
  const [plan] = take({ formula: { op: "forpairs", count: 3, cases } }, scene).found;
  expect(plan).toHaveLength(4);
  expect(
    Object.values(replay(plan, scene).under)
      .filter((id) => BOWLS.includes(id))
      .sort(),
  ).toEqual(BOWLS.toSorted());
});

test("a landmark goes to its place before the thing that is to be beside it", () => {
  expect(lines(allOf([link("nextto", "red", "blue"), on("blue", "green")]), sceneOf())).toEqual([
    "Pick up the blue block",
    "Place it on the green block",
    "Pick up the red block",
    "Place it next to the blue block",
  ]);
});

test("a thing set aside in a swap lands clear of both points", () => {
  const [red, , blue] = BLOCKS.map(({ box }) => box.center.slice(0, 2));
  const formula = allOf([
    { op: "at", subject: "red", point: blue },
    { op: "at", subject: "blue", point: red },
  ]);
  const places = take({ formula }, sceneOf()).found[0].filter(({ action }) => action === "place");
  expect(places).toHaveLength(3);
  for (const [x, y] of [red, blue]) expect(Math.hypot(places[0].at[0] - x, places[0].at[1] - y)).toBeGreaterThan(0.04);
});

test("an impossible goal gets its reason", () => {
  expect(reasonFor(on("red", "red"))).toBe("A block cannot be on itself.");
  expect(reasonFor(inside("redBowl", "greenBowl"))).toBe("The red bowl is too wide for my gripper.");
  expect(reasonFor(inside("red", "blue"))).toMatch(/not a container/);
  expect(reasonFor(allOf([on("red", "blue"), on("green", "blue")]))).toMatch(/only one thing/);
  expect(reasonFor(allOf([link("leftof", "red", "blue"), link("leftof", "blue", "red")]))).toMatch(/two places/);
  expect(reasonFor(on("red", "gone"))).toMatch(/no longer in view/);
  expect(reasonFor(on("red", "green"), sceneOf([["blue", "red"]]), ["blue"])).toMatch(/blue block.*leave alone/);
});

test("a search that is too large is refused", () => {
  const ids = Array.from({ length: 14 }, (_, index) => `block_${index}`);
  const scene = sceneOf(
    [],
    ids.map((id, index) => block(id, "red", [0.2, 0.04 * index - 0.3])),
  );
  expect(reasonFor(towerOf(ids, 15), scene)).toMatch(/too many ways/);
});
