import { type Description, type Exception, everything, type Modifier, only, type Phrase } from "../syntax.ts";
import { constituent, costing, either, map, optional, type Rule, sequence, word } from "./combinators.ts";
import { completed, coordinate } from "./coordination.ts";
import { inner, object, postmodifiers, verbPhrase } from "./modifiers.ts";
import { color, determiner, isBareNoun, isBareSide, isColor, nominal, noun, rank, state } from "./nominals.ts";

// Noun phrases: a head, what modifies it, exceptions and lists.

const rankTail = either<Modifier & { kind: "rank" }>(
  sequence([word("as", "from"), object], ([, from]) => ({ ...rank("near"), from })),
  sequence([either(word("from"), word("at")), optional(word("whose side")), word("side")], ([, viewer, scale]) => ({
    ...rank(scale),
    viewer: viewer ?? undefined,
  })),
);

const head: Rule<Description> = constituent(() =>
  either(
    // "A tower" is more often one to build than one that stands.
    costing(
      ({ noun: name, determiner: article }) => (name === "tower" && article !== "the" && article !== "this" ? 0.8 : 0),
      nominal(determiner),
    ),
    // "Block red", as other languages order it.
    costing(
      1.5,
      sequence([nominal(determiner), color], ([found, hue]) =>
        found.noun && !found.plural && found.modifiers.length === 0 ? { ...found, modifiers: [hue] } : undefined,
      ),
    ),
    sequence([nominal(determiner), rankTail], ([found, tail]) => completed(found, tail)),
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

export const exception: Rule<Exception> = constituent(() =>
  either(
    sequence([word("except"), phrase], ([kind, excepted]) =>
      isBareNoun(excepted.items[0]!) ? undefined : { phrase: excepted, contrast: kind === "contrast" },
    ),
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
        // "All without the blocks" says nothing of what it is about.
        if (
          !found.noun &&
          found.determiner === "all" &&
          !among &&
          found.modifiers.length === 0 &&
          after[0]?.kind === "not"
        )
          return undefined;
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
    costing(
      0.3,
      sequence([head, word("source", "out"), object], ([found, , among]) =>
        found.count && among.items[0]!.plural ? { ...found, among } : undefined,
      ),
    ),
    // "The bowl, the green one".
    costing(
      0.1,
      sequence([head, word("comma"), description], ([vague, , precise]) =>
        vague.noun &&
        vague.modifiers.length === 0 &&
        precise.modifiers.length > 0 &&
        precise.determiner === "the" &&
        (precise.noun ?? vague.noun) === vague.noun
          ? { ...precise, noun: vague.noun }
          : undefined,
      ),
    ),
    sequence([word("all of them"), optional(exception)], ([pronoun, except], at) => ({
      at,
      determiner: "all",
      pronoun,
      plural: true,
      modifiers: [],
      except: except ?? undefined,
    })),
    sequence([either(word("pronoun"), word("reflexive")), optional(exception)], ([pronoun, except], at) => ({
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
    sequence([word("whatever"), noun, verbPhrase], ([, found, modifier], at) => ({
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

const placedAlready = (item: Description) =>
  item.modifiers.some((modifier) => modifier.kind === "relation" && modifier.bare);

/** "The blocks that are not red or blue" is one description, and not a choice between some blocks and "blue". */
function cutsColorsApart({ items: [first, second], either: isChoice }: Phrase): boolean {
  const last = first!.modifiers.at(-1);
  const isBareColor = !second!.noun && !second!.determiner && second!.modifiers.some(isColor);
  return !!isChoice && isBareColor && !!first!.noun && !!last && isColor(last.kind === "not" ? last.modifier : last);
}

export const phrase: Rule<Phrase> = constituent(() => {
  const item = costing((found: Description) => (isBareSide(found) ? 1.5 : 0), description);
  const colorOnly = map(item, (found) =>
    !found.noun && found.modifiers.length === 1 && isColor(found.modifiers[0]!) ? found : undefined,
  );
  const colorList = map(phrase, (list) =>
    list.items.length > 1 && list.items.every(({ modifiers }) => modifiers.length === 1 && isColor(modifiers[0]!))
      ? list
      : undefined,
  );
  const nonFinal = costing((found: Description) => (placedAlready(found) || found.except ? 0.75 : 0), item);
  const then = costing(
    0.6,
    sequence([optional(word("conjunction", "and")), word("link", "then")], () => "and"),
  );
  return either(
    map(item, only),
    // "The blocks in this order: red, green, blue".
    sequence([item, optional(word("listing")), colorList], ([all, listing, colors]) =>
      all.plural && all.modifiers.length === 0 && (listing || all.noun)
        ? { items: colors.items.map((one) => ({ ...one, noun: one.noun ?? all.noun })) }
        : undefined,
    ),
    costing(
      (list) => (cutsColorsApart(list) ? 0.5 : 0),
      sequence([nonFinal, either(word("conjunction"), word("comma"), then), phrase], ([first, conjunction, rest]) =>
        coordinate(first, rest, conjunction),
      ),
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

inner.head.define(head);
inner.description.define(description);
inner.phrase.define(phrase);
