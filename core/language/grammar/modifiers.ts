import { type Description, type Modifier, negatedIf, only, type Phrase } from "../syntax.ts";
import {
  constituent,
  costing,
  either,
  forward,
  many,
  map,
  notBefore,
  optional,
  type Rule,
  sequence,
  word,
} from "./combinators.ts";
import { color, isBareNoun, match, noun, ordinal, preposition, rank, side, state, the } from "./nominals.ts";

// What can be said of a thing, after its noun or after "is".

/** Modifiers and noun phrases contain each other. phrases.ts defines these. */
export const inner = { head: forward<Description>(), description: forward<Description>(), phrase: forward<Phrase>() };

/** A list after a preposition is less likely than a new clause that leaves out its verb. */
export const object: Rule<Phrase> = constituent(() =>
  costing(({ items, either }) => (items.length > 1 && !either ? 1 : 0), inner.phrase),
);

export const relation: Rule<{ relation: string; object: Phrase }> = constituent(() =>
  either(
    sequence([preposition, object], ([name, target]) =>
      name === "between" ? undefined : { relation: name, object: target },
    ),
    // "To the bowl's left": the tokens give "'s" as "is".
    sequence(
      [word("at"), inner.head, word("is"), word("side", "left", "right"), optional(word("sideword"))],
      ([, owner, , name]) => ({ relation: name, object: only(owner) }),
    ),
    sequence([word("preposition", "between"), inner.phrase], ([name, target]) => ({ relation: name, object: target })),
    sequence(
      [word("at"), word("its"), word("side", "left", "right"), optional(word("sideword"))],
      ([, , name], at) => ({
        relation: name,
        object: only({ at, pronoun: "it", plural: false, modifiers: [] }),
      }),
    ),
  ),
);

const ranking: Rule<Modifier> = constituent(() =>
  either(
    map(side, ({ side: scale, viewer }) => ({ ...rank(scale), viewer })),
    // "Closest" must not lose the "to the bowl" after it to the verb.
    sequence([the, optional(ordinal), word("rank", "near", "far"), notBefore(word("as", "from"))], ([, nth, scale]) =>
      rank(scale, nth ?? 1),
    ),
    sequence([the, optional(ordinal), word("rank")], ([, nth, scale]) =>
      scale === "near" || scale === "far" ? undefined : rank(scale, nth ?? 1),
    ),
    sequence(
      [
        the,
        optional(ordinal),
        word("rank", "near", "far"),
        either<unknown>(word("as", "from"), costing(0.3, notBefore(word("comma")))),
        object,
      ],
      ([, nth, scale, , from]) => ({
        ...rank(scale, nth ?? 1),
        from,
      }),
    ),
    sequence(
      [the, ordinal, either(word("from"), word("at")), optional(word("whose side")), word("side")],
      ([, nth, , viewer, scale]) => ({ ...rank(scale, nth), viewer: viewer ?? undefined }),
    ),
  ),
);

/** "Of the same colour as the red block", "matching its colour", "of its own colour". */
const colorMatch: Rule<Modifier> = constituent(() => {
  const lead = optional(either(word("of"), word("has", "has"), word("preposition", "in")));
  const against = optional(sequence([word("as"), object, optional(word("is"))], ([, other]) => other));
  const itsColor = sequence([word("its"), optional(word("match", "same")), word("hue")], () => null);
  const colorOf = sequence([the, word("hue"), word("of"), object], ([, , , other]) => other);
  const inColor = optional(sequence([optional(word("preposition", "in", "near")), the, word("hue")], () => null));
  const same = (other: Phrase | null): Modifier => ({ kind: "match", match: "same", object: other ?? undefined });
  return either(
    sequence([lead, optional(word("determiner", "the", "a", "any")), match, against], ([, , modifier, other]) => ({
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
      verb === "lacks" &&
      isBareNoun({ ...subject.items[0]!, count: subject.items[0]!.noun ? subject.items[0]!.count : undefined })
        ? undefined
        : negatedIf(verb === "lacks", { kind: "has", subject, relation: name ?? undefined }),
    ),
    sequence([word("has", "has"), word("most"), optional(noun), optional(where)], ([, scale]) => rank(scale)),
  );
});

/** "Closer than the blue block", "nearer to the bowl than the blue block". */
const comparison: Rule<Modifier> = constituent(() =>
  sequence(
    [word("rank"), optional(sequence([word("as", "from"), object], ([, from]) => from)), word("as", "than"), object],
    ([scale, from, , rival]) => ({
      kind: "beats",
      rank: { ...rank(scale), from: from ?? undefined },
      rival,
    }),
  ),
);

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
        sequence([word("neither"), word("color"), word("conjunction", "or"), word("color")], ([, one, , other]) =>
          negatedIf(true, { kind: "color", colors: [one, other] }),
        ),
        sequence([word("hue"), color], ([, modifier]) => modifier),
        sequence(
          [word("color"), optional(word("preposition", "in")), word("hue")],
          ([name]): Modifier => ({ kind: "color", colors: [name] }),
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
        comparison,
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
    sequence([word("hue"), color], ([, modifier]) => modifier),
    sequence([word("whose"), word("hue"), verbPhrase], ([, , modifier]) => modifier),
    sequence(
      [optional(word("relative")), inner.description, word("is"), optional(word("participle")), preposition],
      ([, subject, , , name]) => ({
        kind: "has",
        subject: only(subject),
        relation: name,
      }),
    ),
    sequence([word("where"), inner.description, word("is")], ([, subject]) => ({
      kind: "has",
      subject: only(subject),
    })),
  ),
);

export const postmodifiers = many(postmodifier, 2);
