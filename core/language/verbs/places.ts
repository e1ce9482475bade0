import { allIds, type Context, objectsOf, Trouble } from "../grounding/context.ts";
import { select } from "../grounding/select.ts";
import { type Modifier, named, only, type Phrase, type Place, pronounPhrase } from "../syntax.ts";
import type { Arguments } from "./arguments.ts";
import { directionsIn } from "./motion.ts";

export const containers = (...modifiers: Modifier[]): Phrase =>
  only({ at: -1, determiner: "the", noun: "container", plural: true, modifiers });

export const placeAt = (relation: string, object: Phrase): Place => ({ kind: "place", relation, object });

export const MATCHING: Modifier = { kind: "match", match: "same" };

export const isTable = ({ object }: Place, context: Context) =>
  object.items[0]!.noun !== undefined && !object.items[0]!.modifiers.length && namesSurface(object, context);

export function namesSurface(phrase: Phrase, context: Context): boolean {
  const bare = { items: phrase.items.map((item) => ({ ...item, modifiers: [], plural: true, except: undefined })) };
  return (
    !phrase.items[0]!.pronoun &&
    objectsOf(allIds(select(bare, { ...context }, { use: "any", lenient: true })), context).some(({ fixed }) => fixed)
  );
}

/** Words that stand for a place: "there", "inside", "on top", "by colour". */
export function spellOutPlaces(args: Arguments, context: Context): void {
  const it = pronounPhrase("it");
  const level = args.take(
    "level",
    ({ level: name }) => args.peek("level").length === 1 && args.peek("theme").length === 0 && name === "top",
  );
  if (level) args.add({ kind: "theme", phrase: level.phrase });
  if (level || args.take("side", ({ side }) => side === "top")) args.add(placeAt("on", it));
  if (args.adverb("bycolor")) {
    const place = args.take("place");
    const object = place
      ? {
          ...place.object,
          items: place.object.items.map((item) => ({ ...item, modifiers: [...item.modifiers, MATCHING] })),
        }
      : containers(MATCHING);
    args.add(placeAt(place?.relation ?? "in", object));
  }
  // "Every block that has a matching bowl into it".
  const hasMate = args
    .peek("theme")[0]
    ?.phrase.items[0]?.modifiers.some(
      (modifier) =>
        modifier.kind === "has" && modifier.subject.items[0]!.modifiers.some(({ kind }) => kind === "match"),
    );
  const mate =
    hasMate &&
    args.take(
      "place",
      ({ object }) => object.items[0]!.pronoun !== undefined || object.items[0]!.determiner === "this",
    );
  if (mate) args.add({ ...mate, object: containers(MATCHING) });
  if (args.peek("place").length > 0) return;
  const company = args.take("with");
  if (company) args.add(placeAt("with", company.phrase));
  if (args.adverb("inside")) args.add(placeAt("in", it));
  if (args.adverb("away") && directionsIn(args).length === 0) args.add(placeAt("in", containers()));
  if (args.adverb("there")) {
    const [landmark, ...more] = objectsOf(context.landmarks, context);
    if (!landmark || more.length > 0) throw new Trouble("vague", "I do not know where “there” is. Name the place.");
    const relation = context.command?.args.findLast((arg) => arg.kind === "place")?.relation ?? "on";
    args.add(placeAt(relation, named(landmark.id)));
  }
}
