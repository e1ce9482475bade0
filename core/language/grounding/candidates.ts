import { isContainer, type SceneObject } from "../../scene/graph.ts";
import { gapBetween, standsAs } from "../../scene/relations.ts";
import { thingsCalled } from "../lexicon.ts";
import { type Description, isPlural, type Modifier, type Phrase } from "../syntax.ts";
import { type Context, misfit, preferring, Trouble } from "./context.ts";
import { antecedent, others, type Role, suitedTo } from "./focus.ts";
import { byRank, type Lookup, modifiersOf, whereTrue } from "./modifiers.ts";
import { isStacked, ranked } from "./ranks.ts";
import { isRelated, isSpatial, SPATIAL } from "./relations.ts";
import { commonNoun, nameAll, RELATION_WORDS } from "./wording.ts";

/** A thing counts as "near" when it is the nearest of its kind and no farther off than this. */
const NEAR = 0.15;

const isOther = (modifier: Modifier) => modifier.kind === "state" && modifier.state === "other";
const isOfColor = (modifier: Modifier): boolean =>
  modifier.kind === "color" || (modifier.kind === "not" && isOfColor(modifier.modifier));

/** Everything that a phrase could stand for, whatever its determiners. */
export const everythingIn = (phrase: Phrase, context: Context, role: Role): SceneObject[] => [
  ...new Set(phrase.items.flatMap((item) => candidates(item, context, role))),
];

const LOOKUP: Lookup = { candidates, everythingIn };

export const satisfying = (modifier: Modifier, objects: SceneObject[], context: Context): SceneObject[] =>
  whereTrue(modifier, objects, context, LOOKUP);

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
  for (const modifier of modifiers)
    if (modifier.kind === "rank") found = byRank(modifier, found, description, context, LOOKUP);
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
