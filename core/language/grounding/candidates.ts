import { isContainer, type SceneObject } from "../../scene/graph.ts";
import { gapBetween, standsAs } from "../../scene/relations.ts";
import { pluralOf, thingsCalled } from "../lexicon.ts";
import type { Description, Modifier, Phrase } from "../syntax.ts";
import { type Context, idsOf, misfit, objectsOf, preferring, Trouble, viewpointTrouble } from "./context.ts";
import { antecedent, others, type Role, suitedTo } from "./focus.ts";
import { isStacked, ranked } from "./ranks.ts";
import { isBetween, isInState, isRelated, isSpatial, SPATIAL } from "./relations.ts";
import { commonNoun, nameAll, RELATION_WORDS } from "./wording.ts";

/** A thing counts as "near" when it is the nearest of its kind and no farther off than this. */
const NEAR = 0.15;

export const isPlural = ({ plural, determiner }: Description): boolean =>
  plural || ["all", "each", "both"].includes(determiner ?? "");
const isOther = (modifier: Modifier) => modifier.kind === "state" && modifier.state === "other";
const isOfColor = (modifier: Modifier): boolean =>
  modifier.kind === "color" || (modifier.kind === "not" && isOfColor(modifier.modifier));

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

/** Everything that a phrase could stand for, whatever its determiners. */
export const everythingIn = (phrase: Phrase, context: Context, role: Role): SceneObject[] => [
  ...new Set(phrase.items.flatMap((item) => candidates(item, context, role))),
];

/** The things that fit a description. Unless the role is lenient, finding none is trouble. */
export function candidates(description: Description, context: Context, role: Role): SceneObject[] {
  const modifiers = modifiersOf(description, context);
  let found = description.pronoun
    ? antecedent(description, context, role)
    : ofKind(description, modifiers, context, role);
  const filters = modifiers.filter(
    (modifier) => modifier.kind !== "rank" && !isOther(modifier) && (description.pronoun || !isOfColor(modifier)),
  );
  for (const modifier of filters) {
    const before = found;
    const wantsOne = !isPlural(description) && !role.lenient;
    found = wantsOne
      ? bestFitting(modifier, suitedTo(role, before, description, context), before, context)
      : satisfying(modifier, before, context);
    if (modifier.kind === "relation" && modifier.bare) context.doubt += needlessness(before, found, context);
    if (found.length === 0 && !role.lenient) throw mismatch(before, modifier, context);
  }
  if (!description.pronoun) found = suitedTo(role, found, description, context);
  if (modifiers.some(isOther)) found = others(found, description, context, role);
  found = without(description, found, context);
  for (const modifier of modifiers) if (modifier.kind === "rank") found = byRank(modifier, found, description, context);
  if (found.length === 0 && !role.lenient) throw new Trouble("absent", "I see nothing that fits that description.");
  const answer = context.answers.get(description.at);
  return answer ? preferring(found, ({ id }) => answer.ids.includes(id)) : found;
}

function ofKind(description: Description, modifiers: Modifier[], context: Context, role: Role): SceneObject[] {
  const { layout } = context;
  const { noun, among } = description;
  const movable = layout.scene.objects.filter(({ fixed }) => !fixed);
  const pool = among
    ? everythingIn(among, context, { ...role, within: undefined })
    : (role.within ?? layout.scene.objects);
  const named = noun && thingsCalled(noun, layout.scene.objects);
  const kind = pool.filter((object) => {
    if (named && named.length > 0) return named.includes(object);
    if (noun === "container") return isContainer(object);
    if (noun === "tower") return isStacked(object, layout);
    return (!noun || noun === "thing") && !object.fixed;
  });
  const colors = modifiers.filter(isOfColor);
  const found = colors.reduce((left, modifier) => satisfying(modifier, left, context), kind);
  if (found.length > 0 || role.lenient) return found;
  const wanted = [
    ...colors.flatMap((modifier) => (modifier.kind === "color" ? [modifier.colors.join(" or ")] : [])),
    noun ?? "thing",
  ];
  const seen = kind.length > 0 ? kind : movable;
  throw new Trouble(
    "absent",
    `I see no ${wanted.join(" ")}. ${seen.length > 0 ? `I see ${nameAll(seen)}.` : "I see nothing to move."}`,
  );
}

/** A phrase that rules nothing out was probably meant for the verb; "the bowl on the table" almost surely was. */
function needlessness(before: SceneObject[], after: SceneObject[], { layout }: Context): number {
  if (after.length === 0) return before.length === 1 ? 1 : 0;
  if (after.length < before.length) return 0;
  return after.every((object) => isContainer(object) && layout.carrierOf(object.id) === layout.table?.id) ? 2 : 0.25;
}

function mismatch(before: SceneObject[], modifier: Modifier, context: Context): Trouble {
  const noun = commonNoun(before);
  if (modifier.kind === "match" && context.subject)
    return new Trouble("absent", `There is no ${noun} to go with ${nameAll([context.subject])}.`);
  if (modifier.kind === "state") return new Trouble("absent", `I see no ${modifier.state} ${noun}.`);
  if (modifier.kind !== "relation") return new Trouble("absent", `I see no ${noun} like that.`);
  const landmarks = everythingIn(modifier.object, context, { use: modifier.relation });
  const where = `${RELATION_WORDS[modifier.relation] ?? (landmarks.some(isContainer) ? "in" : "on")} ${nameAll(landmarks)}`;
  const reply = before.length === 1 ? `The ${noun} is not ${where}.` : `I see no ${noun} ${where}.`;
  return new Trouble(modifier.bare ? "mismatch" : "absent", reply);
}

/** For "the block by the bowl": of those that are so in a loose sense, the ones that are so in the strictest. */
function bestFitting(modifier: Modifier, suited: SceneObject[], all: SceneObject[], context: Context): SceneObject[] {
  const found = satisfying(modifier, all, context);
  if (modifier.kind !== "relation" || !isSpatial(modifier.relation)) return found;
  const landmarks = everythingIn(modifier.object, context, { use: modifier.relation });
  const stands = (relation: keyof typeof SPATIAL) => (object: SceneObject) =>
    landmarks.some((other) => standsAs(SPATIAL[relation], object, other));
  const fitting = found.filter((object) => suited.includes(object));
  if (fitting.length > 0) return preferring(preferring(fitting, stands(modifier.relation)), stands("near"));
  if (modifier.relation !== "near" || landmarks.length > 1 || suited.length === 1) return found;
  const apart = suited.filter(
    (object) => isRelated("away", object, landmarks[0]!, context.layout) && gapBetween(object, landmarks[0]!) < NEAR,
  );
  // A guess, so a reading in which the phrase says where to put it goes first.
  context.doubt += 0.35;
  return ranked(apart, "near", [1, 1], context.layout, landmarks[0]);
}

/** Those of `objects` of which the modifier is true. A rank is judged among `objects`. */
export function satisfying(modifier: Modifier, objects: SceneObject[], context: Context): SceneObject[] {
  const { layout } = context;
  switch (modifier.kind) {
    case "color":
      return objects.filter(({ color }) => modifier.colors.includes(color));
    case "state":
      return objects.filter((object) =>
        modifier.state === "moved" ? context.themes.includes(object.id) : isInState(modifier.state, object, layout),
      );
    case "not": {
      const excluded = satisfying(modifier.modifier, objects, context);
      return objects.filter((object) => !excluded.includes(object));
    }
    case "is":
      return everythingIn(modifier.object, context, { use: "any", lenient: true }).filter((object) =>
        objects.includes(object),
      );
    case "rank":
      return byRank(modifier, objects, { plural: false }, context);
    case "beats": {
      const rivals = everythingIn(modifier.rival, context, { use: "any" });
      const wins = (object: SceneObject) =>
        idsOf(satisfying(modifier.rank, [object, ...rivals], context)).join() === object.id;
      return objects.filter(wins);
    }
    case "match":
      return matching(modifier, objects, context);
    case "has":
      return objects.filter((object) => has(object, modifier, context));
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
          standsTo(object, phrase, relation, context, (other) => isRelated(relation, object, other, layout)),
        );
      const ends = everythingIn(phrase, context, { use: "between" });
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
  test: (other: SceneObject) => boolean,
): boolean {
  const passes = (item: Description) => {
    const isRelative = modifiersOf(item, context).some(({ kind }) => kind === "match");
    const lenient = isRelative || item.determiner === "no" || item.determiner === "a";
    const found = candidates(item, isRelative ? { ...context, subject } : context, { use, lenient });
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

function has(object: SceneObject, { subject, relation }: Modifier & { kind: "has" }, context: Context): boolean {
  const { layout } = context;
  const isRelative = subject.items.some((item) => modifiersOf(item, context).some(({ kind }) => kind === "match"));
  return standsTo(object, subject, "theme", context, (other) => {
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
): SceneObject[] {
  const { subject } = context;
  const said = object
    ? everythingIn(object, context, { use: "any" })
    : subject
      ? [subject]
      : objectsOf(context.themes, context);
  // In "each block in the bowl of the same colour as the block", the block is the one being placed.
  const peers = preferring(said, (peer) => peer === subject);
  if (peers.length === 0) throw misfit();
  const rest = objects.filter((other) => !peers.includes(other));
  const carries = (other: SceneObject) => peers.some(({ id }) => context.layout.containerOf(id) === other);
  if (match === "identical")
    return object ? rest.filter(carries) : preferring(rest, ({ id }) => context.landmarks.includes(id));
  if (match === "different") return rest.filter((other) => !carries(other));
  if (match === "separate") return rest;
  return rest.filter(({ color }) => peers.some((peer) => peer.color === color) === (match === "same"));
}

function without({ except }: Description, found: SceneObject[], context: Context): SceneObject[] {
  if (!except) return found;
  const within = (phrase: Phrase) => everythingIn(phrase, context, { use: "any", within: found, lenient: true });
  const excluded = within(except.phrase);
  if (excluded.length === 0) {
    // It must still name something, or a mistyped exception would silently except nothing.
    everythingIn(except.phrase, context, { use: "any" });
    context.doubt += except.contrast ? 1 : 2;
  }
  const left = found.filter((object) => !excluded.includes(object));
  if (left.length === 0 && found.length === 1) throw misfit();
  return except.instead ? within(except.instead).filter((object) => left.includes(object)) : left;
}

function byRank(
  rank: Modifier & { kind: "rank" },
  found: SceneObject[],
  { plural, count }: Pick<Description, "plural" | "count">,
  context: Context,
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
  // "The nearest bowl" for a block may be nearest to it or to the robot. Where those differ, both fit.
  if (!from && subject && scale === "near") return [...new Set([...pick(subject), ...pick()])];
  if (!from || from.items[0]!.pronoun === "robot") return pick();
  const origins = everythingIn(from, context, { use: "near" });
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
