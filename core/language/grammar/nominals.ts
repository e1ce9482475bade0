import type { Description, Modifier } from "../syntax.ts";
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
  token,
  word,
} from "./combinators.ts";

// The parts of a noun phrase that contain no other.

const STANDS_ALONE = ["all", "each", "both", "another", "which", "count", "any", "no", "half"];

export const state = (name: string): Modifier => ({ kind: "state", state: name });

export const rank = (scale: string, ordinal = 1): Modifier & { kind: "rank" } => ({ kind: "rank", scale, ordinal });

export const isColor = (modifier: Modifier) => modifier.kind === "color";

export const number: Rule<number> = either(
  map(word("number"), Number),
  sequence([word("number", "20", "30", "40", "50", "60", "70", "80", "90"), word("number")], ([tens, units]) =>
    Number(units) < 10 ? Number(tens) + Number(units) : undefined,
  ),
);

export const ordinal = map(word("ordinal"), Number);

export const the = optional(word("determiner", "the"));

export const color = sequence(
  [word("color"), optional(word("hue"))],
  ([name]): Modifier => ({ kind: "color", colors: [name] }),
);

const ofTower = sequence([word("of"), the, word("kind", "tower")], () => true);

/** "On the left", "to your right", "on top". */
export const side = constituent(() =>
  sequence(
    [
      word("at"),
      optional(word("whose side")),
      word("side"),
      optional(word("sideword")),
      either<boolean | null>(ofTower, notBefore(word("of"))),
    ],
    ([at, viewer, name, part, tower]) =>
      (!part && (name === "near" || name === "far")) || (tower && name !== "bottom" && name !== "middle")
        ? undefined
        : { side: name, region: at === "at" || part !== null, viewer: viewer ?? undefined },
  ),
);

/** The words that relate two things, such as "inside" or "on the left-hand side of". */
export const preposition: Rule<string> = constituent(() =>
  either(
    sequence([optional(word("intensifier")), word("preposition")], ([, relation]) => relation),
    sequence(
      [
        optional(word("at")),
        the,
        word("side", "left", "right", "front", "back"),
        optional(word("sideword")),
        either(word("of"), word("from"), word("towards", "to")),
      ],
      ([, , name]) => name,
    ),
  ),
);

export const match = sequence(
  [either(word("match"), word("state", "other"), word("determiner", "another")), word("hue")],
  ([name]): Modifier & { kind: "match" } => ({
    kind: "match",
    match: ["same", "identical"].includes(name) ? "same" : "mismatch",
  }),
);

const adjective: Rule<Modifier> = constituent(() =>
  either(
    color,
    match,
    sequence([word("non"), color], ([, modifier]): Modifier => ({ kind: "not", modifier })),
    map(word("state"), state),
    sequence([optional(ordinal), either(word("rank"), word("side"))], ([nth, scale]) => rank(scale, nth ?? 1)),
    map(ordinal, (nth) => rank("order", nth)),
    map(word("match"), (name): Modifier => ({ kind: "match", match: name })),
  ),
);

export const noun: Rule<{ noun?: string; plural: boolean }> = constituent(() =>
  either(
    map(either(token("noun"), token("kind")), ({ value, inflected }) => ({
      noun: value === "one" ? undefined : value,
      plural: !!inflected,
    })),
    map(word("stuff"), (name) => ({ noun: name, plural: true })),
    costing(
      1,
      map(word("unknown"), (name) => ({ noun: name, plural: false })),
    ),
  ),
);

/** The next word itself, with no comma before it: "the blue" is no phrase in "the blue bowl". */
const nounAhead: Rule<null> = (chart, at) =>
  chart.lattice.tokens[at]?.some(
    ({ category, value }) => category === "noun" || (category === "kind" && value !== "tower"),
  )
    ? [{ value: null, end: at, cost: 0 }]
    : [];

/** A description up to its noun. The noun may be left out, as in "the red", "two" or "the leftmost". */
export function nominal(determiner: Rule<string | null>): Rule<Description> {
  const adjectives = many(adjective, 3);
  const counted = optional(sequence([number, adjectives], (values) => values));
  const plurals = map(token("color"), ({ value, inflected }) => (inflected ? { color: value } : undefined));
  const head = either<{ noun?: string; plural?: boolean; color?: string } | null>(noun, plurals, notBefore(nounAhead));
  return sequence([determiner, adjectives, counted, head], ([article, before, numbered, found], at) => {
    const modifiers = [...before, ...(numbered?.[1] ?? [])];
    if (found?.color) modifiers.push({ kind: "color", colors: [found.color] });
    const count = numbered?.[0];
    const bare = !article && before.length === 0;
    if (modifiers.filter(isColor).length > 1 || (count !== undefined && !(Number.isInteger(count) && count > 0)))
      return undefined;
    // "One" is a number only at the start, and a noun only after something else.
    if ((count === 1 && !bare) || (bare && !count && found && !found.noun && !found.color)) return undefined;
    if (!found && !count && !canStandAlone(article, modifiers)) return undefined;
    const plural = !!found?.plural || !!found?.color || (count ?? 1) > 1;
    return {
      at,
      determiner: article === "any" ? "a" : (article ?? undefined),
      count,
      noun: found?.noun,
      plural,
      modifiers,
    };
  });
}

/** "The left" is a place and "empty" is a verb, so neither names a thing without a noun. */
function canStandAlone(determiner: string | null, modifiers: Modifier[]): boolean {
  const last = modifiers.at(-1);
  if (!last) return STANDS_ALONE.includes(determiner ?? "");
  if (last.kind === "rank") return determiner !== null && determiner !== "a";
  return last.kind === "color" || (["not", "state"].includes(last.kind) && determiner !== null);
}

export const determiner = optional(
  either(
    word("determiner"),
    sequence([word("determiner", "all", "both"), word("determiner", "the", "this")], ([quantifier]) => quantifier),

    word("its"),
    sequence([word("determiner", "any"), word("determiner", "the")], () => "the"),
  ),
);

export const isBareSide = ({ noun: name, modifiers, count }: Description) => {
  const last = modifiers.at(-1);
  return !name && !count && last?.kind === "rank" && ["left", "right", "front", "back", "middle"].includes(last.scale);
};

/** As "bowl" in "the green not bowl", where a stray word has cut a phrase in two. An id is a name, and stands alone. */
export const isBareNoun = ({ noun: name, pronoun, determiner: article, count, plural, modifiers }: Description) =>
  !pronoun && !article && !count && !plural && !modifiers.some(isColor) && !/\d/.test(name ?? "");
