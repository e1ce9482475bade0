import { isContainer, type SceneObject } from "../../scene/graph.ts";
import { pluralOf } from "../lexicon.ts";
import { type Description, isPlural, type Modifier, type Phrase } from "../syntax.ts";
import { type Context, idsOf, misfit, objectsOf, preferring, Trouble, viewpointTrouble } from "./context.ts";
import type { Role } from "./focus.ts";
import { ranked } from "./ranks.ts";
import { isBetween, isInState, isRelated, isSpatial } from "./relations.ts";
import { commonNoun, indefinite, sayingOf } from "./wording.ts";

/** Finds what the phrases inside a modifier stand for, as "the bowl" in "next to the bowl". */
export interface Lookup {
  candidates(description: Description, context: Context, role: Role): SceneObject[];
  everythingIn(phrase: Phrase, context: Context, role: Role): SceneObject[];
}

/** "Its bowl" and "the right bowls" mean the matching ones. */
export function modifiersOf(description: Description, context: Context): Modifier[] {
  const matching: Modifier = { kind: "match", match: "same" };
  const modifiers = description.modifiers.map((modifier) =>
    modifier.kind === "rank" &&
    modifier.scale === "right" &&
    description.plural &&
    !description.count &&
    context.subject
      ? matching
      : modifier,
  );
  if (description.determiner === "its" && modifiers.length === 0) return [matching];
  return description.determiner === "another" ? [...modifiers, { kind: "state", state: "other" }] : modifiers;
}

/** Those of `objects` of which the modifier is true. A rank is judged among `objects`. */
export function whereTrue(modifier: Modifier, objects: SceneObject[], context: Context, lookup: Lookup): SceneObject[] {
  const { layout } = context;
  switch (modifier.kind) {
    case "color":
      return objects.filter(({ color }) => modifier.colors.includes(color));
    case "state":
      return objects.filter((object) =>
        modifier.state === "moved" ? context.themes.includes(object.id) : isInState(modifier.state, object, layout),
      );
    case "not": {
      const excluded = whereTrue(modifier.modifier, objects, context, lookup);
      return objects.filter((object) => !excluded.includes(object));
    }
    case "is":
      return lookup
        .everythingIn(modifier.object, context, { use: "any", lenient: true })
        .filter((object) => objects.includes(object));
    case "rank":
      return byRank(modifier, objects, { plural: false }, context, lookup);
    case "beats": {
      const rivals = lookup.everythingIn(modifier.rival, context, { use: "any" });
      const wins = (object: SceneObject) =>
        idsOf(whereTrue(modifier.rank, [object, ...rivals], context, lookup)).join() === object.id;
      return objects.filter(wins);
    }
    case "match":
      return matching(modifier, objects, context, lookup);
    case "has":
      return objects.filter((object) => has(object, modifier, context, lookup));
    case "relation": {
      const { relation, object: phrase } = modifier;
      if (phrase.items[0]!.pronoun === "robot")
        return relation === "near"
          ? ranked(objects, "near", [1, 1], layout)
          : relation === "front"
            ? objects
            : ranked(objects, relation, [1, 1], layout);
      if (relation !== "between")
        return objects.filter((object) =>
          standsTo(object, phrase, relation, context, lookup, (other) => isRelated(relation, object, other, layout)),
        );
      const ends = lookup.everythingIn(phrase, context, { use: "between" });
      return objects.filter((object) => ends.some((a) => ends.some((b) => isBetween(object, a, b))));
    }
  }
}

/** Whether enough of the things that a phrase names pass a test, by its determiner: none, all, a count, or any. */
function standsTo(
  subject: SceneObject,
  phrase: Phrase,
  use: string,
  context: Context,
  lookup: Lookup,
  test: (other: SceneObject) => boolean,
): boolean {
  const passes = (item: Description) => {
    const isRelative = modifiersOf(item, context).some(({ kind }) => kind === "match");
    const lenient = isRelative || item.determiner === "no" || item.determiner === "a";
    const found = lookup.candidates(item, isRelative ? { ...context, subject } : context, { use, lenient });
    if (found.length === 1 && !context.mentioned.includes(found[0]!.id))
      context.mentioned = [...context.mentioned, found[0]!.id];
    if (item.noun === "tower" && use === "on")
      return found.includes(subject) && context.layout.loadOf(subject.id).length === 0;
    const passed = found.filter((other) =>
      item.noun === "tower" && !isSpatial(use) ? other === subject : test(other),
    ).length;
    if (item.determiner === "no") return passed === 0;
    return item.count && item.determiner !== "the" ? passed === item.count : passed > 0;
  };
  // "The blocks in the red and green bowls" are in one or the other.
  return phrase.either || ["in", "on", "from"].includes(use) ? phrase.items.some(passes) : phrase.items.every(passes);
}

function has(
  object: SceneObject,
  { subject, relation }: Modifier & { kind: "has" },
  context: Context,
  lookup: Lookup,
): boolean {
  const { layout } = context;
  const isRelative = subject.items.some((item) => modifiersOf(item, context).some(({ kind }) => kind === "match"));
  return standsTo(object, subject, "theme", context, lookup, (other) => {
    if (relation) return isRelated(relation, other, object, layout);
    // A block "has" a bowl when one is of its colour.
    const isMate = isRelative || (isContainer(other) && !isContainer(object));
    return isMate ? other !== object && other.color === object.color : isRelated("from", other, object, layout);
  });
}

function matching(
  { match, object }: Modifier & { kind: "match" },
  objects: SceneObject[],
  context: Context,
  lookup: Lookup,
): SceneObject[] {
  const { subject } = context;
  const said = object
    ? lookup.everythingIn(object, context, { use: "any" })
    : subject
      ? [subject]
      : objectsOf(context.themes, context);
  // In "each block in the bowl of the same colour as the block", the block is the one being placed.
  const peers = preferring(said, (peer) => peer === subject);
  if (peers.length === 0) throw misfit();
  const rest = objects.filter((other) => !peers.includes(other));
  const carries = (other: SceneObject) => peers.some(({ id }) => context.layout.containerOf(id) === other);
  if (match === "identical" && object && objects.every(isContainer) && !context.layout.scene.objects.some(carries))
    throw new Trouble("impossible", sayingOf(peers, `not in ${indefinite(commonNoun(objects))}`));
  if (match === "identical")
    return object ? rest.filter(carries) : preferring(rest, ({ id }) => context.landmarks.includes(id));
  if (match === "different") return rest.filter((other) => !carries(other));
  if (match === "separate") return rest;
  return rest.filter(({ color }) => peers.some((peer) => peer.color === color) === (match === "same"));
}

export function byRank(
  rank: Modifier & { kind: "rank" },
  found: SceneObject[],
  { plural, count }: Pick<Description, "plural" | "count">,
  context: Context,
  lookup: Lookup,
): SceneObject[] {
  const { scale, ordinal, from, viewer } = rank;
  const { layout, subject, named } = context;
  if (viewer === "me") throw viewpointTrouble();
  if (scale === "order") {
    throw new Trouble(
      "vague",
      `I cannot tell which ${commonNoun(found)} that is. Name its colour, or count from the left or right.`,
    );
  }
  if (plural && !count && (scale === "left" || scale === "right"))
    return found.filter(({ box }) => box.center[1] > 0 === (scale === "left"));
  // "The leftmost in one bowl and the rightmost in another" does not mean the one that has just gone into a bowl.
  const pool =
    scale === "top" || scale === "bottom"
      ? found
      : preferring(found, ({ id }) => !(named.includes(id) && context.handled.includes(id) && layout.containerOf(id)));
  const pick = (origin?: SceneObject) => {
    const apart = origin
      ? preferring(pool, (object) => object !== origin && layout.containerOf(object.id) !== origin)
      : pool;
    return ranked(apart, scale, [ordinal, ordinal + (count ?? 1) - 1], layout, origin);
  };
  // "The nearest bowl" for a block is the one nearest to that block.
  if (!from && subject && scale === "near") return pick(subject);
  if (!from || from.items[0]!.pronoun === "robot") return pick();
  const origins = lookup.everythingIn(from, context, { use: "near" });
  if (origins.length > 1 && !from.items.some(isPlural)) {
    const noun = commonNoun(origins);
    throw new Trouble("ambiguous", `Which ${noun} do you mean? I see ${origins.length} ${pluralOf(noun)}.`, {
      at: from.items[0]!.at,
      ids: idsOf(origins),
    });
  }
  context.mentioned = [...context.mentioned, ...idsOf(origins)];
  return [...new Set(origins.flatMap(pick))];
}
