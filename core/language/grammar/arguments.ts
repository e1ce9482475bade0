import type { Argument } from "../syntax.ts";
import {
  constituent,
  costing,
  either,
  many,
  map,
  notBefore,
  optional,
  type Rule,
  sequence,
  word,
} from "./combinators.ts";
import { object, relation } from "./modifiers.ts";
import { number, side } from "./nominals.ts";
import { exception, phrase } from "./phrases.ts";

const adverb = (value: string): Argument => ({ kind: "adverb", value });

const place: Rule<Argument> = sequence(
  [
    optional(word("except", "contrast")),
    either(
      relation,
      sequence([optional(word("intensifier")), word("towards"), object], ([, name, target]) => ({
        relation: name,
        object: target,
        directed: true,
      })),
      sequence([word("towards", "to"), relation], ([, found]) => ({ ...found, directed: true })),
    ),
  ],
  ([not, found]) => ({ kind: "place", ...found, negated: not !== null }),
);

const quantity = either(number, map(word("fraction"), Number));

const measure = (unit: "length" | "angle") =>
  sequence(
    [quantity, word(unit)],
    ([count, size]): Argument => ({ kind: "amount", unit, value: count * Number(size) }),
  );

const amount: Rule<Argument> = sequence(
  [
    optional(word("by")),
    either(
      costing(0.2, measure("length")),
      measure("angle"),
      map(word("vague"), (size): Argument => ({ kind: "amount", unit: "vague", value: size === "little" ? 0.4 : 2 })),
      costing(
        0.3,
        map(number, (value): Argument => ({ kind: "amount", unit: "none", value })),
      ),
    ),
  ],
  ([, found]) => found,
);

/** "A tower", "into one stack", "a three-block tower", "four blocks high". */
const shape: Rule<Argument> = either(
  sequence(
    [
      optional(word("shape intro")),
      many(word("shape adjective"), 3),
      optional(sequence([number, optional(either(word("noun"), word("high")))], ([count]) => count)),
      word("shape"),
    ],
    ([intro, adjectives, height, name]) =>
      intro || adjectives.length > 0 || height
        ? { kind: "shape", shape: name, height: height === 1 ? undefined : (height ?? undefined) }
        : undefined,
  ),
  costing(
    0.5,
    map(word("shape"), (name): Argument => ({ kind: "shape", shape: name })),
  ),
  sequence(
    [optional(word("relative")), optional(word("is")), number, optional(word("noun")), word("high")],
    ([, , height]) => ({ kind: "shape", shape: "tower", height }),
  ),
);

/** "With red at the bottom", "blue on top", "starting with green". */
const level: Rule<Argument> = either(
  sequence(
    [
      optional(word("such that")),
      object,
      optional(word("modal")),
      optional(either(word("is"), word("be"), word("verb", "put"))),
      either(
        word("level"),
        map(side, ({ side: name }) => (["top", "middle", "bottom"].includes(name) ? name : undefined)),
      ),
    ],
    ([, things, , , name]) => ({ kind: "level", level: name, phrase: things }),
  ),
  sequence([word("starting"), phrase], ([name, things]) => ({ kind: "level", level: name, phrase: things })),
);

/** "Red first, then blue, then green": the members of a tower from the bottom up. */
const inOrder: Rule<Argument> = sequence(
  [
    level,
    optional(word("conjunction", "and")),
    either(word("link", "then"), word("conjunction", "and")),
    phrase,
    optional(sequence([word("at"), word("side", "top")], () => null)),
  ],
  ([first, , , rest]) =>
    first.kind === "level" &&
    first.level === "bottom" &&
    rest.items.length > 1 &&
    rest.items.every(({ modifiers }) => modifiers.length === 1)
      ? { kind: "order", phrase: { items: [...first.phrase.items, ...rest.items] } }
      : undefined,
);

const spare: Rule<Argument> = either(
  sequence(
    [
      word("without"),
      word("verb", "touch", "put", "pick", "lift"),
      optional(sequence([word("conjunction"), word("verb")], () => null)),
      optional(word("adverb", "up")),
      phrase,
    ],
    ([, , , , things]) => ({ kind: "spare", phrase: things }),
  ),
  sequence([word("leaving"), phrase, optional(word("adverb", "alone", "out"))], ([, things]) => ({
    kind: "spare",
    phrase: things,
  })),
);

export const argument: Rule<Argument> = constituent(() =>
  either<Argument>(
    map(phrase, (things) => ({ kind: "theme", phrase: things })),
    place,
    sequence([word("source"), phrase], ([name, target]) => ({ kind: "source", relation: name, object: target })),
    costing(
      0.15,
      sequence([word("with"), phrase], ([, things]) => ({ kind: "with", phrase: things })),
    ),
    inOrder,
    costing(
      0.02,
      map(exception, (found) => ({ kind: "except", exception: found })),
    ),
    // "Leave it where it is" moves nothing.
    sequence(
      [optional(word("at")), word("where"), phrase, either(word("was"), costing(0.3, word("is")))],
      ([, , things]) => ({
        kind: "spot",
        phrase: things,
      }),
    ),
    map(side, (found) => ({ kind: "side", ...found })),
    map(word("side", "left", "right"), (name) => ({ kind: "side", side: name, region: false })),
    either(
      map(word("times", "1", "2", "3"), (count) => ({ kind: "times", count: Number(count) })),
      sequence([number, word("times", "n")], ([count]) => ({ kind: "times", count })),
    ),
    map(word("body"), (part) => ({ kind: "body", part })),
    sequence([word("with"), word("body")], () => adverb("fully")),
    map(word("adverb"), (value) => (["each", "inside", "instead"].includes(value) ? undefined : adverb(value))),
    sequence([word("adverb", "instead"), notBefore(word("of"))], ([value]) => adverb(value)),
    // "In the bowl" is seldom "put the bowl in".
    sequence(
      [word("adverb", "inside"), either<unknown>(notBefore(phrase), costing(1.5, optional(word("comma"))))],
      ([value]) => adverb(value),
    ),
    // "The blocks each go in a bowl"; before a noun, "both" and "all" are its determiner.
    sequence([word("adverb", "each"), notBefore(phrase)], ([value]) => adverb(value)),
    costing(-0.02, level),
    amount,
    shape,
    spare,
  ),
);
