import fc from "fast-check";
import { expect, test } from "vitest";
import { link } from "../../../core/planning/formula.ts";
import { sceneToBddl } from "../../../core/scene/bddl.ts";
import { block, sceneOf } from "../planning/scenes.ts";

/** Nested lists, as a Lisp reader gives them. Throws if the brackets do not balance. */
function read(text) {
  const words = text
    .match(/[()]|[^\s()]+/g)
    .map((word) => (word === "(" ? "[" : word === ")" ? "]," : `${JSON.stringify(word)},`));
  return JSON.parse(words.join("").replaceAll(",]", "]").slice(0, -1));
}

const sectionsOf = (text) =>
  Object.fromEntries(
    read(text)
      .slice(1)
      .map(([name, ...items]) => [name, items]),
  );

test("a scene is written with WordNet names, its relations and its goal", () => {
  const scene = sceneOf([
    ["red", "greenBowl"],
    ["blue", "hand"],
  ]);
  const sections = sectionsOf(sceneToBddl(scene, { formula: link("ontop", "blue", "green") }));
  expect(Object.keys(sections)).toEqual(["problem", ":domain", ":objects", ":init", ":goal"]);
  expect(sections[":objects"].join(" ")).toContain("bowl.n.01_1 bowl.n.01_2 bowl.n.01_3 - bowl.n.01");
  expect(sections[":init"]).toContainEqual(["inside", "block.n.01_1", "bowl.n.01_2"]);
  expect(sections[":init"]).toContainEqual(["ontop", "block.n.01_2", "table.n.02_1"]);
  expect(sections[":init"]).toContainEqual(["holding", "agent.n.01_1", "block.n.01_3"]);
  expect(sections[":goal"]).toEqual([["and", ["ontop", "?block.n.01_3", "?block.n.01_2"]]]);
});

test("a tower is written with quantifiers", () => {
  const ids = ["red", "green", "blue", "yellow"];
  const [[, goal]] = sectionsOf(sceneToBddl(sceneOf(), { formula: { op: "tower", levels: [ids, ids] } }))[":goal"];
  expect(goal).toEqual(
    read("(exists (?level0 - block.n.01) (and (exists (?level1 - block.n.01) (and (ontop ?level1 ?level0)))))"),
  );
});

test("no label or colour can break the form, or give two things one name", () => {
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("block", "Block", "agent", ") (:goal", "; x", "constructor"),
  );
  fc.assert(
    fc.property(text, text, text, (first, second, color) => {
      const scene = sceneOf([], [block("a", color, [0.2, 0], first), block("b", "red", [0.2, 0.1], second)]);
      const sections = sectionsOf(sceneToBddl(scene));
      const instances = sections[":objects"].filter((word) => /\.n\.\d\d_\d+$/.test(word));
      expect(Object.keys(sections)).toHaveLength(5);
      expect(new Set(instances).size).toBe(4);
      for (const [, ...names] of sections[":init"]) expect(instances).toEqual(expect.arrayContaining(names));
    }),
  );
});
