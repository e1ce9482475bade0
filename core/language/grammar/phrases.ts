import {
  type Description,
  type Exception,
  everything,
  type Modifier,
  negatedIf,
  only,
  type Phrase,
} from "../syntax.ts";
import { constituent, costing, either, many, map, optional, type Rule, sequence, token, word } from "./combinators.ts";

// Noun phrases and what modifies them. They contain each other, so they share a file.

const STANDS_ALONE = ["all", "each", "both", "another", "which", "count", "a", "no"];
const state = (name: string): Modifier => ({ kind: "state", state: name });
const rank = (scale: string, ordinal = 1): Modifier & { kind: "rank" } => ({ kind: "rank", scale, ordinal });
const isColor = (modifier: Modifier) => modifier.kind === "color";

export const number: Rule<number> = either(
  map(word("number"), Number),
  sequence([word("number", "20", "30", "40", "50", "60", "70", "80", "90"), word("number")], ([tens, units]) =>
    Number(units) < 10 ? Number(tens) + Number(units) : undefined,
  ),
);
const ordinal = map(word("ordinal"), Number);
const the = optional(word("determiner", "the"));
const color = sequence(
  [word("color"), optional(word("hue"))],
  ([name]): Modifier => ({ kind: "color", colors: [name] }),
);

/** "On the left", "to your right", "on top". */
export const side = constituent(() =>
  sequence(
    [word("at"), optional(word("whose side")), word("side"), optional(word("sideword"))],
    ([at, viewer, name, part]) => ({
      side: name,
      region: at === "at" || part !== null,
      viewer: viewer ?? undefined,
    }),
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

/** A list after a preposition is less likely than a new clause that leaves out its verb. */
export const object: Rule<Phrase> = constituent(() =>
  costing(({ items, either }) => (items.length > 1 && !either ? 1 : 0), phrase),
);

export const relation: Rule<{ relation: string; object: Phrase }> = constituent(() =>
  either(
    sequence([preposition, object], ([name, target]) =>
      name === "between" ? undefined : { relation: name, object: target },
    ),
    sequence([word("preposition", "between"), phrase], ([name, target]) => ({ relation: name, object: target })),
    sequence(
      [word("at"), word("its"), word("side", "left", "right"), optional(word("sideword"))],
      ([, , name], at) => ({
        relation: name,
        object: only({ at, pronoun: "it", plural: false, modifiers: [] }),
      }),
    ),
  ),
);

const match = sequence(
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

const ranking: Rule<Modifier> = constituent(() =>
  either(
    map(side, ({ side: scale, viewer }) => ({ ...rank(scale), viewer })),
    sequence([the, optional(ordinal), word("rank")], ([, nth, scale]) => rank(scale, nth ?? 1)),
    sequence([the, optional(ordinal), word("rank", "near", "far"), word("as"), object], ([, nth, scale, , from]) => ({
      ...rank(scale, nth ?? 1),
      from,
    })),
    sequence(
      [the, optional(ordinal), word("from"), optional(word("whose side")), word("side")],
      ([, nth, , viewer, scale]) => ({
        ...rank(scale, nth ?? 0),
        viewer: viewer ?? undefined,
      }),
    ),
  ),
);

/** "Of the same colour as the red block", "matching its colour", "of its own colour". */
const colorMatch: Rule<Modifier> = constituent(() => {
  const lead = optional(either(word("of"), word("has", "has"), word("preposition", "in")));
  const against = optional(sequence([word("as"), object], ([, other]) => other));
  const itsColor = sequence([word("its"), optional(word("match", "same")), word("hue")], () => null);
  const colorOf = sequence([the, word("hue"), word("of"), object], ([, , , other]) => other);
  const inColor = optional(sequence([optional(word("preposition", "in", "near")), the, word("hue")], () => null));
  const same = (other: Phrase | null): Modifier => ({ kind: "match", match: "same", object: other ?? undefined });
  return either(
    sequence([lead, optional(word("determiner", "the", "a")), match, against], ([, , modifier, other]) => ({
      ...modifier,
      object: other ?? undefined,
    })),
    sequence([lead, either(itsColor, colorOf)], ([, other]) => same(other)),
    sequence([word("of"), word("determiner", "this"), word("hue")], () => same(null)),
    sequence([word("matches"), optional(either(itsColor, colorOf, object)), inColor], ([, other]) => same(other)),
  );
});

/** "With nothing in it", "has no matching bowl", "with the most blocks". */
export const having: Rule<Modifier> = constituent(() => {
  const where = either(
    sequence([preposition, word("pronoun", "it", "them")], ([name]) => name),
    map(word("adverb", "inside"), () => "in"),
    map(side, (place) => (place.side === "top" ? "on" : undefined)),
  );
  return either(
    sequence([word("has"), object, optional(word("participle")), optional(where)], ([verb, subject, , name]) =>
      negatedIf(verb === "lacks", { kind: "has", subject, relation: name ?? undefined }),
    ),
    sequence([word("has", "has"), word("most"), optional(noun), optional(where)], ([, scale]) => rank(scale)),
  );
});

/** What can follow "is". */
export const predicate: Rule<Modifier> = constituent(() =>
  sequence(
    [
      optional(word("not")),
      either(
        sequence([optional(word("participle")), relation], ([, found]): Modifier => ({ kind: "relation", ...found })),
        sequence(
          [word("source", "out"), object],
          ([, target]): Modifier => ({ kind: "relation", relation: "outside", object: target }),
        ),
        sequence(
          [
            word("color"),
            many(
              sequence([word("conjunction", "or"), word("color")], ([, name]) => name),
              4,
            ),
          ],
          ([first, rest]): Modifier => ({
            kind: "color",
            colors: [first, ...rest],
          }),
        ),
        map(either(word("state"), word("condition")), state),
        ranking,
        colorMatch,
      ),
    ],
    ([not, modifier]) => negatedIf(not, modifier),
  ),
);

/** What a subject does or is: "is not red", "does not have a bowl", "matches it". */
export const verbPhrase: Rule<Modifier> = constituent(() =>
  either(
    sequence([word("is"), predicate], ([, modifier]) => modifier),
    sequence(
      [optional(sequence([word("does"), word("not")], () => true)), either(having, colorMatch)],
      ([not, modifier]) => negatedIf(not, modifier),
    ),
  ),
);

const postmodifier: Rule<Modifier> = constituent(() =>
  either(
    // Next to nothing, so that the beam keeps the readings in which these belong to the verb.
    costing(
      0.01,
      map(relation, (found): Modifier => ({ kind: "relation", ...found, bare: true })),
    ),
    costing(0.01, either(ranking, colorMatch, having)),
    sequence([word("not"), relation], ([, found]) => negatedIf(true, { kind: "relation", ...found })),
    sequence(
      [
        word("participle"),
        either(
          map(relation, (found): Modifier => ({ kind: "relation", ...found })),
          ranking,
        ),
      ],
      ([, modifier]) => modifier,
    ),
    sequence([optional(word("relative")), word("condition")], ([, name]) => state(name)),
    sequence([word("relative"), verbPhrase], ([, modifier]) => modifier),
    sequence([word("whose"), word("hue"), verbPhrase], ([, , modifier]) => modifier),
    sequence(
      [optional(word("relative")), description, word("is"), optional(word("participle")), preposition],
      ([, subject, , , name]) => ({
        kind: "has",
        subject: only(subject),
        relation: name,
      }),
    ),
    sequence([word("where"), description, word("is")], ([, subject]) => ({ kind: "has", subject: only(subject) })),
  ),
);

const noun: Rule<{ noun?: string; plural: boolean }> = constituent(() =>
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

/** A description up to its noun. The noun may be left out, as in "the red", "two" or "the leftmost". */
export function nominal(determiner: Rule<string | null>): Rule<Description> {
  const adjectives = many(adjective, 3);
  const counted = optional(sequence([number, adjectives], (values) => values));
  const plurals = map(token("color"), ({ value, inflected }) => (inflected ? { color: value } : undefined));
  const head = optional(either<{ noun?: string; plural?: boolean; color?: string }>(noun, plurals));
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
    return { at, determiner: article ?? undefined, count, noun: found?.noun, plural, modifiers };
  });
}

/** "The left" is a place and "empty" is a verb, so neither names a thing without a noun. */
function canStandAlone(determiner: string | null, modifiers: Modifier[]): boolean {
  const last = modifiers.at(-1);
  if (!last) return STANDS_ALONE.includes(determiner ?? "");
  if (last.kind === "rank") return determiner !== null;
  return last.kind === "color" || last.kind === "not" || (last.kind === "state" && determiner !== null);
}

const determiner = optional(
  either(
    word("determiner"),
    sequence([word("determiner", "all", "both"), word("determiner", "the", "this")], ([quantifier]) => quantifier),
    sequence([word("determiner", "a"), word("determiner", "the")], () => "a"),
    word("its"),
  ),
);

const isBareSide = ({ noun: name, modifiers, count }: Description) => {
  const last = modifiers.at(-1);
  return !name && !count && last?.kind === "rank" && ["left", "right", "front", "back", "middle"].includes(last.scale);
};

const head: Rule<Description> = constituent(() =>
  either(
    nominal(determiner),
    sequence([word("everything"), optional(word("else")), optional(color)], ([quantifier, other, hue], at) => ({
      at,
      determiner: quantifier,
      noun: "thing",
      plural: quantifier === "all",
      modifiers: [...(other ? [state("other")] : []), ...(hue ? [hue] : [])],
    })),
    map(word("rest"), (name, at) => ({ at, determiner: "the", plural: true, modifiers: [state(name)] })),
  ),
);

export const postmodifiers = many(postmodifier, 2);

export const exception: Rule<Exception> = constituent(() =>
  either(
    sequence([word("except"), phrase], ([kind, excepted]) => ({ phrase: excepted, contrast: kind === "contrast" })),
    sequence(
      [word("except", "contrast"), description, either(word("comma"), word("link", "but")), description],
      ([, excepted, , instead]) => ({ phrase: only(excepted), contrast: true, instead: only(instead) }),
    ),
  ),
);

const description: Rule<Description> = constituent(() =>
  either(
    sequence(
      [head, optional(sequence([word("of"), object], ([, whole]) => whole)), postmodifiers, optional(exception)],
      ([found, among, after, except]) => {
        const described = {
          ...found,
          among: among ?? undefined,
          modifiers: [...found.modifiers, ...after],
          except: except ?? undefined,
        };
        // "To the left of the bowl" must never be read as "to the leftmost of the bowls".
        return isBareSide(found) && among && !among.items.some(({ plural }) => plural) ? undefined : described;
      },
    ),
    sequence([head, word("as", "as"), object], ([found, , other]) => {
      const modifiers = found.modifiers.map((modifier) =>
        modifier.kind === "match" ? { ...modifier, object: other } : modifier,
      );
      return modifiers.some(({ kind }) => kind === "match") ? { ...found, modifiers } : undefined;
    }),
    sequence([word("pronoun"), optional(exception)], ([pronoun, except], at) => ({
      at,
      pronoun,
      plural: pronoun === "them",
      modifiers: [],
      except: except ?? undefined,
    })),
    sequence(
      [word("whatever"), either(verbPhrase, map(word("condition"), state))],
      ([, modifier]) => everything([modifier]).items[0],
    ),
    sequence([word("determiner", "a"), noun, verbPhrase], ([, found, modifier], at) => ({
      at,
      determiner: "the",
      ...found,
      modifiers: [modifier],
    })),
    sequence(
      [word("contents"), object],
      ([, whole]) => everything([{ kind: "relation", relation: "in", object: whole }]).items[0],
    ),
  ),
);

/** In "the red and blue blocks", the first takes its noun from the second, and the second its determiner from the first. */
function coordinate(first: Description, rest: Phrase, conjunction: string | null): Phrase {
  const [next, ...others] = rest.items as [Description, ...Description[]];
  const sharesNoun =
    !first.noun && !first.pronoun && !first.among && first.modifiers.every(isColor) && first.modifiers.length > 0;
  const shared = next.determiner ? [] : next.modifiers.filter(({ kind }) => kind === "relation");
  const lender = sharesNoun
    ? { noun: next.noun, plural: next.plural || first.plural, modifiers: [...first.modifiers, ...shared] }
    : {};
  const inherit = (item: Description): Description =>
    item.determiner || item.count || !sharesNoun || first.determiner === "both"
      ? item
      : { ...item, determiner: first.determiner };
  // In "both the red and the blue block", "both" belongs to the list.
  const determiner =
    first.determiner === "both" && sharesNoun
      ? "the"
      : first.determiner === "both" && !first.plural
        ? "the"
        : first.determiner;
  return {
    items: [{ ...first, ...lender, determiner }, ...[next, ...others].map(inherit)],
    either: conjunction === "or" || rest.either,
  };
}

const placedAlready = (item: Description) =>
  item.modifiers.some((modifier) => modifier.kind === "relation" && modifier.bare);

export const phrase: Rule<Phrase> = constituent(() => {
  const item = costing((found: Description) => (isBareSide(found) ? 1.5 : 0), description);
  const colorOnly = map(item, (found) =>
    !found.noun && found.modifiers.length === 1 && isColor(found.modifiers[0]!) ? found : undefined,
  );
  const nonFinal = costing((found: Description) => (placedAlready(found) ? 0.75 : 0), item);
  const then = costing(
    0.6,
    sequence([optional(word("conjunction", "and")), word("link", "then")], () => "and"),
  );
  return either(
    map(item, only),
    sequence([nonFinal, either(word("conjunction"), word("comma"), then), phrase], ([first, conjunction, rest]) =>
      coordinate(first, rest, conjunction),
    ),
    costing(
      0.6,
      sequence([colorOnly, phrase], ([first, rest]) =>
        rest.items[0]!.modifiers.some(isColor) && !rest.items[0]!.determiner
          ? coordinate(first, rest, null)
          : undefined,
      ),
    ),
  );
});
