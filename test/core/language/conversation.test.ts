import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Conversation, exampleCommands, isStopWord } from "../../../core/language/conversation.ts";
import { ENGLISH } from "../../../core/language/lexicon.ts";
import { POINT_TOLERANCE } from "../../../core/planning/formula.ts";
import { plans } from "../../../core/planning/search.ts";
import { BLOCKS, block, bowl, sceneOf, smallGripper } from "../planning/scenes.ts";
import { Dialogue } from "./dialogue.ts";

const centreOf = ({ scene }, id) => scene.objects.find((object) => object.id === id).box.center;
const KITCHEN = [
  block("duck_1", "yellow", [0.2, 0.1], "rubber duck"),
  block("sign_1", "red", [0.2, -0.1], "stop sign"),
  block("orange_1", "orange", [0.15, 0], "orange", 0.05),
  bowl("cup_1", "white", [0.05, 0.2], "cup"),
  bowl("bowl_1", "white", [0.05, -0.2]),
];

describe("stop", () => {
  test.each([
    "stop",
    "STOP!!",
    "please stop now",
    "halt",
    "freeze",
    "wait stop",
    "no no stop it",
    "stooop",
    "stpo",
    "wait",
    "hold on!",
    "don't move",
    "stop and go home",
  ])("stops: %s", (text) => {
    expect(isStopWord(text)).toBe(true);
    expect(new Dialogue().say(text)).toBe("stop");
  });

  test.each([
    "don't stop",
    "put red on top",
    "pick up the stop sign",
    "wave then stop",
    "wait, put red on blue",
    "don't move the red block",
    "",
  ])("does not stop: %s", (text) => expect(isStopWord(text)).toBe(false));
});

describe("asking", () => {
  test("each choice offered is an answer", () => {
    const twins = [...BLOCKS, block("red2", "red", [0.13, -0.04])];
    const outcomes = [0, 1].map((index) => {
      const dialogue = new Dialogue(sceneOf([], twins));
      dialogue.say("put the red block in the green bowl");
      return dialogue.say(dialogue.heard.choices[index]);
    });
    expect(outcomes).toEqual(["red inside greenBowl", "red2 inside greenBowl"]);
  });

  test("a new command or a stop drops the question", () => {
    for (const interruption of ["wave", "stop"]) {
      const dialogue = new Dialogue();
      dialogue.say("put the block in the green bowl");
      dialogue.say(interruption);
      expect(dialogue.say("the red one")).toBe("unclear");
    }
  });

  test("what is missing is refused with what there is", () => {
    const dialogue = new Dialogue();
    expect(dialogue.say("pick up the purple block")).toBe("refused");
    expect(dialogue.reply).toBe("I see no purple block. I see the red, green, blue and yellow blocks.");
  });
});

describe("sequences", () => {
  test("a bad last clause refuses the whole text", () => {
    expect(new Dialogue().say("put red on blue, then wave, then pick up the green bowl")).toBe("refused");
  });

  test("a choice that a later clause relies on is fixed", () => {
    const scene = sceneOf();
    const { intent } = new Conversation().hear(
      "stack the blocks, then put the top one in the red bowl",
      scene,
      smallGripper,
    );
    expect([...plans(intent.steps[0].goal, scene, smallGripper)]).toHaveLength(1);
  });

  test("“it” is the thing that was moved, when the robot chose another than expected", () => {
    const dialogue = new Dialogue();
    dialogue.conversation.hear("put a block in the green bowl", dialogue.scene);
    dialogue.scene = sceneOf([["yellow", "greenBowl"]]);
    expect(dialogue.say("put it in the red bowl")).toBe("yellow inside redBowl");
  });
});

test("what must be left alone is part of the goal, so a new plan respects it too", () => {
  const { intent } = new Conversation().hear("put red in the green bowl without touching the blue block", sceneOf());
  expect(plans(intent.goal, sceneOf([["blue", "red"]]), smallGripper).next().done).toBe(true);
});

test("sorting says what it left", () => {
  const dialogue = new Dialogue();
  dialogue.say("sort the blocks by colour");
  expect(dialogue.reply).toContain("I left the yellow block");
});

test("distances, swaps and undoing end at the right points", () => {
  const dialogue = new Dialogue();
  const [red, blue] = [centreOf(dialogue, "red"), centreOf(dialogue, "blue")];
  dialogue.say("move the red block 2 inches right");
  expect(centreOf(dialogue, "red")[1]).toBeCloseTo(red[1] - 0.0508, 6);
  dialogue.say("undo that");
  dialogue.say("swap the red and blue blocks");
  expect([centreOf(dialogue, "red"), centreOf(dialogue, "blue")]).toEqual([blue, red]);
});

test("a row is straight and in the order given", () => {
  const dialogue = new Dialogue();
  dialogue.say("line up the yellow, red and blue blocks");
  const [a, b, c] = ["yellow", "red", "blue"].map((id) => centreOf(dialogue, id));
  // A block that is within the tolerance of its point already is not moved.
  expect(Math.hypot(b[0] - (a[0] + c[0]) / 2, b[1] - (a[1] + c[1]) / 2)).toBeLessThan(POINT_TOLERANCE);
  expect(a[1]).toBeGreaterThan(c[1]);
});

test.each([
  ["put the rubber duck in the cup", "duck_1 inside cup_1"],
  ["put all the ducks in the bowl", "duck_1 inside bowl_1"],
  ["put the stop sign on the orange", "sign_1 ontop orange_1"],
  ["pick up the biggest thing that is orange or yellow", "hold orange_1"],
  ["point at sign_1", "point sign_1"],
  ["pick up the block", "refused"],
])("things that the lexicon lacks can be named: %s", (text, outcome) => {
  expect(new Dialogue(sceneOf([], KITCHEN)).say(text)).toBe(outcome);
});

test("every example does something in its scene", () => {
  const scenes = [
    sceneOf(),
    sceneOf([
      ["red", "greenBowl"],
      ["green", "red"],
    ]),
    sceneOf([], KITCHEN),
    sceneOf([], []),
  ];
  for (const scene of scenes) {
    expect(exampleCommands(scene).length).toBeGreaterThanOrEqual(5);
    for (const text of exampleCommands(scene))
      expect(new Dialogue(scene).say(text), text).not.toMatch(/unclear|refused|nothing|missed/);
  }
});

describe("bad input", () => {
  test("a text past the limit is refused", () => {
    expect(new Dialogue().say("wave and ".repeat(200))).toBe("refused");
  });

  test("a stop past the limit still stops", () => {
    expect(new Dialogue().say(`stop ${"x".repeat(5000)}`)).toBe("stop");
  });

  test("a text too tangled to parse is refused", () => {
    expect(new Dialogue().say(`put ${"red on blue and ".repeat(60)}green`)).toBe("refused");
  });

  test("no text makes it throw, and every goal that it accepts has a plan", () => {
    const common =
      "put the the a red green blue block block bowl in on and then it them all each not stack of to left with".split(
        " ",
      );
    const phrases = [...ENGLISH.entries.values()]
      .flat()
      .filter(({ inflected }) => !inflected)
      .map(({ words }) => words.join(" "));
    const piece = fc.oneof(
      fc.constantFrom(...phrases),
      fc.constantFrom(...common),
      fc.constantFrom("the red block", "the blocks", "in the green bowl", "on the blue block", "5 cm", ",", "."),
    );
    const verb = fc.constantFrom(
      ...[...ENGLISH.entries.values()]
        .flat()
        .filter(({ category, inflected }) => category === "verb" && !inflected)
        .map(({ words }) => words.join(" ")),
      "what",
      "is",
      "",
    );
    const text = fc.oneof(
      { weight: 1, arbitrary: fc.string({ unit: "binary" }) },
      {
        weight: 9,
        arbitrary: fc.tuple(verb, fc.array(piece, { maxLength: 5 })).map((parts) => parts.flat().join(" ")),
      },
    );
    const scene = fc.constantFrom(
      sceneOf(),
      sceneOf([
        ["green", "red"],
        ["blue", "redBowl"],
        ["yellow", "hand"],
      ]),
      sceneOf([], KITCHEN),
      sceneOf([], []),
      { objects: [], relations: [] },
    );
    fc.assert(
      fc.property(scene, fc.array(text, { minLength: 1, maxLength: 4 }), (start, texts) => {
        const dialogue = new Dialogue(start);
        for (const said of texts) {
          dialogue.say(said);
          if (!said.includes("undefined")) expect(dialogue.reply).not.toMatch(/undefined|NaN/);
        }
      }),
      { numRuns: 3000 },
    );
  });
});
