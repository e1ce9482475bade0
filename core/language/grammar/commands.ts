import type { Argument, Command, Phrase } from "../syntax.ts";
import { constituent, costing, either, many, map, optional, type Rule, sequence, word } from "./combinators.ts";
import { exception, number, object, phrase, relation, side } from "./phrases.ts";

// A command is a verb and a bag of arguments in any order. Which arguments make sense is for each verb to say.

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
        0.2,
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

const argument: Rule<Argument> = constituent(() =>
  either<Argument>(
    map(phrase, (things) => ({ kind: "theme", phrase: things })),
    place,
    sequence([word("source"), phrase], ([name, target]) => ({ kind: "source", relation: name, object: target })),
    sequence([word("with"), phrase], ([, things]) => ({ kind: "with", phrase: things })),
    costing(
      0.02,
      map(exception, (found) => ({ kind: "except", exception: found })),
    ),
    sequence([optional(word("at")), word("where"), phrase, either(word("was"), word("is"))], ([, , things]) => ({
      kind: "spot",
      phrase: things,
    })),
    map(side, (found) => ({ kind: "side", ...found })),
    map(word("side", "left", "right"), (name) => ({ kind: "side", side: name, region: false })),
    either(
      map(word("times", "1", "2", "3"), (count) => ({ kind: "times", count: Number(count) })),
      sequence([number, word("times", "n")], ([count]) => ({ kind: "times", count })),
    ),
    map(word("body"), (part) => ({ kind: "body", part })),
    sequence([word("with"), word("body")], () => adverb("fully")),
    map(word("adverb"), adverb),
    costing(0.05, level),
    amount,
    shape,
    spare,
  ),
);

const themesIn = (args: Argument[]) => args.filter(({ kind }) => kind === "theme").length;

/** Arguments in a row, of which at most one is a bare noun phrase. */
function argumentsUpTo(most: number): Rule<Argument[]> {
  const none: Rule<Argument[]> = (_, at) => [{ value: [], end: at, cost: 0 }];
  if (most === 0) return none;
  const rest = argumentsUpTo(most - 1);
  return constituent(() =>
    either(
      none,
      sequence([costing(0.02, argument), rest], ([first, others]) =>
        themesIn([first, ...others]) > 1 ? undefined : [first, ...others],
      ),
    ),
  );
}

const trailing = argumentsUpTo(7);
const leading = costing((args: Argument[]) => (args.length > 0 ? 0.3 : 0), argumentsUpTo(2));
const command = (verb: string | undefined, negated: unknown, args: Argument[]): Command | undefined =>
  themesIn(args) > 1 ? undefined : { kind: "command", verb, negated: !!negated, args };
const theme = (things: Phrase): Argument => ({ kind: "theme", phrase: things });

function verblessCost({ args }: Command): number {
  const says = (...kinds: Argument["kind"][]) => args.some(({ kind }) => kinds.includes(kind));
  const goes = says("place", "source", "side", "level", "shape", "amount", "spot");
  return says("theme", "level") ? (goes ? 0.5 : says("adverb") ? 1 : 2) : 1.5;
}

export const imperative: Rule<Command> = constituent(() => {
  const never = optional(word("never"));
  const lead = optional(either(word("modal"), word("have done")));
  return either(
    sequence([leading, never, lead, word("verb"), trailing], ([before, not, , verb, after]) =>
      command(verb, not, [...before, ...after]),
    ),
    // "The red block should (not) be moved into the bowl", "I'd like it to be on the table".
    sequence(
      [never, phrase, word("modal"), optional(word("not")), optional(word("be")), optional(word("verb")), trailing],
      ([wishNot, things, , not, be, verb, after]) =>
        (be || verb) && !(wishNot && not)
          ? command(verb ?? "put", wishNot || not, [theme(things), ...after])
          : undefined,
    ),
    sequence([word("ensure"), phrase, word("is"), optional(word("not")), trailing], ([, things, , not, after]) =>
      command(not ? "expel" : "put", false, [theme(things), ...after]),
    ),
    sequence(
      [
        word("ensure"),
        phrase,
        either(
          word("verb"),
          sequence([word("is"), word("state", "empty", "sorted")], ([, name]) => (name === "empty" ? name : "sort")),
        ),
        trailing,
      ],
      ([, things, verb, after]) => command(verb, false, [theme(things), ...after]),
    ),
    costing(
      verblessCost,
      sequence([never, trailing], ([not, args]) => (args.length > 0 ? command(undefined, not, args) : undefined)),
    ),
  );
});
