import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BLOCKS, block, sceneOf } from "../planning/scenes.ts";
import { Dialogue } from "./dialogue.ts";

// Each line of phrasings.txt is `TEXT => OUTCOME`, under the name of its scene. ` | ` parts the turns of a dialogue.
// An outcome that starts with `~` may come in any order. One that starts with `/` is a pattern, which also sees a
// reply that moves nothing, between « and ». The phrasings and their outcomes are model-written.

const SCENES = {
  plain: sceneOf(),
  mixed: sceneOf([
    ["red", "greenBowl"],
    ["yellow", "blue"],
  ]),
  tower: sceneOf([
    ["green", "red"],
    ["blue", "green"],
  ]),
  held: sceneOf([["red", "hand"]]),
  twins: sceneOf([], [...BLOCKS, block("red2", "red", [0.13, -0.04])]),
};
const MOVES_NOTHING = /^(unclear|refused|answer|nothing)$/;

const sections = readFileSync(new URL("phrasings.txt", import.meta.url), "utf8")
  .split(/^# /m)
  .slice(1)
  .map((section) => {
    const [name, ...lines] = section.trim().split(/\r?\n/);
    return [name, lines.map((line) => line.split(" => "))];
  });

function outcomeOf(text, scene, withReplies = false) {
  const dialogue = new Dialogue(scene);
  const turns = text.split(" | ").map((turn) => {
    const outcome = dialogue.say(turn).replaceAll("inside", "in").replaceAll("ontop", "on");
    return withReplies && MOVES_NOTHING.test(outcome) ? `${outcome} «${dialogue.reply}»` : outcome;
  });
  return turns.join(" | ");
}

describe.each(sections)("in the %s scene", (name, cases) => {
  test.each(cases)("%s", (text, expected) => {
    const outcome = outcomeOf(text, SCENES[name], expected.startsWith("/"));
    if (expected.startsWith("/")) expect(outcome).toMatch(new RegExp(expected.slice(1)));
    else if (expected.startsWith("~")) expect(outcome.split("; ").sort()).toEqual(expected.slice(1).split("; ").sort());
    else expect(outcome).toBe(expected);
  });
});

const singleCommands = sections[0][1]
  .map(([text]) => text)
  .filter(
    (text) =>
      /^(put|move|stack|pick|place|grab) [\w ]+$/.test(text) && !/\b(and|then|but|if|unless|before|after)\b/.test(text),
  );

test("“don't” before a command moves nothing", () => {
  expect(singleCommands.length).toBeGreaterThan(100);
  for (const text of singleCommands) expect(outcomeOf(`don't ${text}`, SCENES.plain), text).toMatch(MOVES_NOTHING);
});

test("an unknown word anywhere in a command moves nothing", () => {
  for (const words of singleCommands.map((text) => text.split(" "))) {
    for (let at = 0; at <= words.length; at++) {
      const text = words.toSpliced(at, 0, "zorply").join(" ");
      expect(outcomeOf(text, SCENES.plain), text).toMatch(MOVES_NOTHING);
    }
  }
});

test.each(["not", "never", "don't", "except", "without", "unless", "instead of", "nor", "neither"])(
  "a stray “%s” is never ignored",
  (stray) => {
    for (const command of ["put the red block in the green bowl", "move the leftmost block next to the blue bowl"]) {
      const words = command.split(" ");
      const plain = outcomeOf(command, SCENES.plain);
      for (let at = 0; at <= words.length; at++) {
        const text = words.toSpliced(at, 0, stray).join(" ");
        expect(outcomeOf(text, SCENES.plain), text).not.toBe(plain);
      }
    }
  },
);

test.each([
  [0.0015, "unclear"],
  [0.0025, "hold red"],
])("with a lead of %f m, “the leftmost” gives %s", (lead, expected) => {
  const scene = sceneOf([], [block("red", "red", [0.15, lead]), block("blue", "blue", [0.22, 0])]);
  expect(outcomeOf("pick up the leftmost block", scene)).toBe(expected);
});
