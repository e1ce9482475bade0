import { isContainer, type SceneObject } from "../../scene/graph.ts";
import { thingsCalled } from "../lexicon.ts";
import type { Description } from "../syntax.ts";
import { type Context, objectsOf, preferring, Trouble, viewpointTrouble } from "./context.ts";

/** What a description is wanted for, which settles what "it" and "the red one" most likely mean. */
export interface Role {
  /** `theme` for a thing to move, `any`, or the relation of which it is the object. */
  use: string;
  /** The things being moved, which are not their own destination. */
  besides?: string[];
  /** Looks among these only. */
  within?: SceneObject[];
  /** Finding nothing is an answer, not trouble. */
  lenient?: boolean;
}

const wantsContainer = ({ use }: Role) => use === "in" || use === "to";

/** Where the words leave the kind of thing open, keeps those of the kind that suits the role. */
export function suitedTo(
  role: Role,
  objects: SceneObject[],
  { noun, among, determiner }: Description,
  context: Context,
): SceneObject[] {
  const found = preferring(objects, ({ id }) => !role.besides?.includes(id));
  if (among || new Set(found.map(({ label }) => label)).size < 2) return found;
  if (wantsContainer(role)) return preferring(found, isContainer);
  if (["theme", "on", "under"].includes(role.use)) return preferring(found, (object) => !isContainer(object));
  if (noun && (noun === "thing" || thingsCalled(noun, found).length > 0)) return found;
  if (role.lenient && (determiner === "which" || role.use === "from")) return found;
  // "One" repeats the last noun, unless this text has named two kinds of thing that it could repeat.
  const recent = objectsOf(
    [...(role.besides ?? context.themes), ...context.landmarks.filter((id) => context.named.includes(id))],
    context,
  );
  return preferring(found, ({ label }) => recent.some((object) => object.label === label));
}

/** "That bowl" is the one last spoken of. So is "the bowl" within one text, and "the block" is the one in the hand. */
export function inFocus(
  found: SceneObject[],
  { determiner, plural, modifiers, noun, count }: Description,
  context: Context,
  role: Role,
): SceneObject[] {
  const isPlain = determiner === "the" && !plural && modifiers.length === 0 && noun !== "tower";
  if ((determiner !== "this" && !isPlain) || count) return found;
  const { themes, landmarks, named, mentioned, layout } = context;
  const recent = [...themes, ...landmarks].filter(
    (id) => determiner === "this" || (named.includes(id) && role.use !== "theme"),
  );
  const inHand = role.use === "theme" ? preferring(found, ({ id }) => id === layout.scene.held) : found;
  return preferring(inHand, ({ id }) => recent.includes(id) || (determiner === "this" && mentioned.includes(id)));
}

/** What "it" or "them" stands for. */
export function antecedent({ pronoun, determiner }: Description, context: Context, role: Role): SceneObject[] {
  if (pronoun === "me") throw viewpointTrouble();
  if (pronoun === "robot")
    throw new Trouble("vague", "Name a thing on the table for that, or a direction and a distance.");
  context.refersBack = true;
  if (context.subject && (!role.besides || pronoun === "itself")) return [context.subject];
  const { held } = context.layout.scene;
  const { themes, landmarks } = context;
  const inHand =
    held && role.use === "theme" && (themes.length === 0 || !context.named.includes(themes[0]!)) ? [[held]] : [];
  const groups = [
    ...inHand,
    themes,
    landmarks,
    context.mentioned,
    ...(pronoun === "them" ? [[...themes, ...landmarks]] : []),
  ]
    .map((ids) => objectsOf(ids, context).filter(({ id, fixed }) => !fixed && !role.besides?.includes(id)))
    .filter((group) => group.length > 0);
  const numbered = pronoun === "them" ? preferring(groups, (group) => group.length > 1) : groups;
  const [group] = preferring(numbered, (members) =>
    wantsContainer(role) ? members.every(isContainer) : role.use !== "theme" || !members.some(isContainer),
  );
  if (!group && determiner === "all" && role.use === "theme")
    return context.layout.scene.objects.filter((object) => !object.fixed && !isContainer(object));
  if (!group) throw new Trouble("vague", `I do not know what “${pronoun}” is. Name the thing that you mean.`);
  return group;
}

/** "The other one", "the rest": those that have not just been spoken of. */
export function others(found: SceneObject[], description: Description, context: Context, role: Role): SceneObject[] {
  const { layout, named, themes, landmarks, handled, subject } = context;
  context.refersBack = true;
  const isAmong = (id: string) => found.some((object) => object.id === id);
  const putAway = handled.filter((id) => layout.carrierOf(id) !== layout.table?.id);
  const spoken = [...(role.besides ?? []), ...(named.some(isAmong) ? named : [...themes, ...landmarks, ...putAway])];
  const holder = subject && layout.containerOf(subject.id)?.id;
  const rest = found.filter(({ id }) => !spoken.includes(id) && id !== holder);
  if (rest.length === found.length && role.use === "theme")
    return preferring(rest, ({ id }) => !layout.containerOf(id));
  if (description.noun || description.plural) return rest;
  // After "the left red block", "the other one" is the other red block.
  const last = objectsOf(role.besides ?? themes, context);
  const sameKind = preferring(rest, ({ label }) => last.some((object) => object.label === label));
  return preferring(sameKind, ({ color }) => last.some((object) => object.color === color));
}
