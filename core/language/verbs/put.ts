import { planarDistance, type Vec2 } from "../../geometry/vector.ts";
import { allOf, anyOf, type Formula, link } from "../../planning/formula.ts";
import { spotOf } from "../../planning/spots.ts";
import { isContainer, type SceneObject } from "../../scene/graph.ts";
import { SIDES } from "../../scene/relations.ts";
import {
  allIds,
  type Context,
  type Deed,
  idsOf,
  misfit,
  objectsOf,
  type Selection,
  sizeOf,
  sureIds,
  type Task,
  Trouble,
  viewpointTrouble,
} from "../grounding/context.ts";
import { isSpatial, SPATIAL } from "../grounding/relations.ts";
import { select, selectSingle } from "../grounding/select.ts";
import { nameAll, nameSelections, RELATION_WORDS, saying } from "../grounding/wording.ts";
import { type Argument, type Modifier, only, type Phrase, type Place, pronounPhrase } from "../syntax.ts";
import { type Arguments, selectThemes, tableOf, takeTheme } from "./arguments.ts";
import { directionsIn, metresOf, nudge, takeOffset } from "./motion.ts";
import { fillEach, isSupporting, placeThings, quantify, related } from "./placing.ts";
import { aside, atPoint, awayFrom, between, pointBeside, region, type SpotFinder, toSpots } from "./points.ts";
import { inPlaceOf, lastPlaceOf, lineUp, putBack, separate } from "./rearrange.ts";
import { chain, rebuilt, stack } from "./towers.ts";

export const containers = (...modifiers: Modifier[]): Phrase =>
  only({ at: -1, determiner: "the", noun: "container", plural: true, modifiers });
export const placeAt = (relation: string, object: Phrase): Place => ({ kind: "place", relation, object });
export const MATCHING: Modifier = { kind: "match", match: "same" };
const isTable = ({ object }: Place, context: Context) =>
  object.items[0]!.noun !== undefined && !object.items[0]!.modifiers.length && namesSurface(object, context);

export function namesSurface(phrase: Phrase, context: Context): boolean {
  const bare = { items: phrase.items.map((item) => ({ ...item, modifiers: [], plural: true, except: undefined })) };
  return (
    !phrase.items[0]!.pronoun &&
    objectsOf(allIds(select(bare, { ...context }, { use: "any", lenient: true })), context).some(({ fixed }) => fixed)
  );
}

function task(
  themes: Selection[],
  formula: Formula,
  where: string,
  context: Context,
  landmarks: SceneObject[] = [],
): Task {
  return {
    kind: "task",
    formula,
    summary: saying(nameSelections(themes, context), sizeOf(themes), where),
    themes,
    landmarks: idsOf(landmarks),
  };
}

export function onTable(theme: Phrase, context: Context): Task {
  const themes = selectThemes(theme, context);
  return task(
    themes,
    quantify(themes, (id) => link("ontop", id, tableOf(context)), context),
    "on the table",
    context,
  );
}

/** Words that stand for a place: "there", "inside", "on top", "by colour". */
function spellOutPlaces(args: Arguments, context: Context): void {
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
  if (args.peek("place").length > 0) return;
  if (args.adverb("inside")) args.add(placeAt("in", it));
  if (args.adverb("away") && directionsIn(args).length === 0) args.add(placeAt("in", containers()));
  if (args.adverb("there")) {
    const [landmark, ...more] = objectsOf(context.landmarks, context);
    if (!landmark || more.length > 0) throw new Trouble("vague", "I do not know where “there” is. Name the place.");
    const relation = context.command?.args.findLast((arg) => arg.kind === "place")?.relation ?? "on";
    args.add(placeAt(relation, only({ at: -1, noun: landmark.id, plural: false, modifiers: [] })));
  }
}

/** Every verb of moving things. What is meant depends on the arguments far more than on the verb. */
export function put(args: Arguments, context: Context, chainDoubt = 1.2): Deed[] {
  if (args.peek("shape")[0]?.shape === "row" || args.says("lined")) return lineUp(args, context);
  if (args.peek("shape").length > 0 || args.says("stacked") || args.peek("level").length > 1)
    return stack(args, context);
  if (args.says("together") && args.peek("place").every((place) => isTable(place, context)))
    return lineUp(args, context);
  spellOutPlaces(args, context);
  const hasPlace = args.peek("place").length + args.peek("spot").length + args.peek("source").length > 0;
  const { held } = context.layout.scene;
  if (args.peek("theme").length === 0 && (args.peek("body").length > 0 || !(hasPlace || args.says("aside"))))
    return nudge(args);
  if (args.peek("theme").length === 0 && !held && !context.carried && context.named.length === 0)
    throw new Trouble("vague", "What should I move? Name the thing and its place.");
  const hasSource = args.peek("source").length > 0;
  const theme = takeTheme(args, pronounPhrase("it"))!;
  const places = args.takeAll("place");
  const positive = places.filter(({ negated }) => !negated);
  if (positive.length > 0) {
    args.adverb("down", "back", "over", "up", "out", "away", "together", "aside", "there");
    return [toPlaces(theme, places, args, context, chainDoubt)];
  }
  if (places.length > 0) throw misfit();
  args.adverb("over");
  const spot = args.take("spot");
  if (spot) return [toSpotOf(theme, spot.phrase, args, context)];
  const side = args.take(
    "side",
    (arg) =>
      (arg.region || !["left", "right"].includes(arg.side)) &&
      !["top", "bottom"].includes(arg.side) &&
      args.peek("amount").length === 0,
  );
  if (side || args.adverb("aside")) {
    args.adverb("down");
    args.finish();
    if (side?.viewer === "me") throw viewpointTrouble();
    return [
      side
        ? toFound(theme, region(side.side), `at the ${side.side}`, context)
        : toFound(theme, aside, "out of the way", context),
    ];
  }
  const directions = directionsIn(args);
  const isMeasured = args.peek("amount").length > 0;
  if (!isMeasured && directions.every((name) => name === "down" || name === "back")) {
    const [down, back, apart] = [args.adverb("down", "out"), args.adverb("back"), args.adverb("apart")];
    args.finish();
    if (apart) return [separate(theme, context)];
    if (back && !(down && held)) return [putBack(theme, context)];
    if (down || hasSource) return [onTable(theme, context)];
    throw whereTo(theme, context);
  }
  return shift(theme, args, context);
}

function whereTo(theme: Phrase, context: Context): Trouble {
  try {
    return new Trouble("incomplete", `Where should I put ${nameSelections(selectThemes(theme, context), context)}?`);
  } catch (error) {
    if (error instanceof Trouble && error.kind === "ambiguous")
      return new Trouble("incomplete", "Where should I put it?");
    throw error;
  }
}

const chosenObjects = (themes: Selection[], context: Context) =>
  objectsOf(
    themes.flatMap(({ ids, count }) => ids.slice(0, count)),
    context,
  );

function toFound(
  theme: Phrase,
  find: SpotFinder,
  where: string,
  context: Context,
  landmarks: SceneObject[] = [],
): Task {
  const objects = chosenObjects(selectThemes(theme, context), context).filter((object) => !landmarks.includes(object));
  if (objects.length === 0) throw new Trouble("impossible", "A thing cannot be moved in relation to itself.");
  return task([{ ids: idsOf(objects) }], toSpots(objects, find, where, context), where, context, landmarks);
}

function toSpotOf(theme: Phrase, model: Phrase, args: Arguments, context: Context): Task {
  args.adverb("back", "down");
  args.finish();
  const moved = selectSingle(theme, context, { use: "theme" });
  const { id } = selectSingle(model, context, { use: "on" });
  const layout = lastPlaceOf(id, context) ?? context.layout;
  return task(
    [{ ids: [moved.id] }],
    inPlaceOf(moved.id, layout.objects.get(id)!, layout, context),
    "in that place",
    context,
  );
}

/** By a distance. What is in the hand moves with the hand, and "up" means lifting it. */
function shift(theme: Phrase, args: Arguments, context: Context): Deed[] {
  const { offset, words } = takeOffset(args);
  args.finish();
  const themes = selectThemes(theme, context);
  const [first, ...more] = allIds(themes);
  const move: Deed = { kind: "skill", call: { skill: "nudge", offset } };
  if (more.length === 0 && first === context.layout.scene.held && !context.carried) return [move];
  if (offset[2] < 0)
    throw new Trouble(
      "impossible",
      `${saying(nameSelections(themes, context), sizeOf(themes), "already resting on something")}`,
    );
  if (offset[2] > 0)
    return [
      task(
        themes,
        quantify(themes, (subject) => ({ op: "holding", subject }), context),
        "in my gripper",
        context,
      ),
      move,
    ];
  return [
    byOffset(
      themes,
      () => [offset[0], offset[1]],
      `now ${words} of where ${sizeOf(themes) > 1 ? "they were" : "it was"}`.replace(/(back|backward) of/, "short of"),
      context,
    ),
  ];
}

function byOffset(themes: Selection[], offsetOf: (object: SceneObject) => Vec2, where: string, context: Context): Task {
  const shifted = (id: string) => {
    const object = context.layout.objects.get(id)!;
    const [[x, y], [dx, dy]] = [spotOf(object), offsetOf(object)];
    return atPoint(id, [x + dx, y + dy], context);
  };
  const { ids, pile } = themes[0]!;
  return pile
    ? rebuilt(ids, shifted(ids[0]!), where, context)
    : task(themes, quantify(themes, shifted, context, true), where, context);
}

function toPlaces(theme: Phrase, all: Place[], args: Arguments, context: Context, chainDoubt: number): Task {
  const side = args.take("side", (arg) => all.every((place) => isTable(place, context)) && arg.viewer !== "me");
  const places =
    all.length > 1
      ? all.filter(
          (place) =>
            !(
              isSupporting(place) &&
              all.some((other) => !isSupporting(other) && !other.negated) &&
              isTable(place, context)
            ),
        )
      : all;
  const place = places[0]!;
  const amount = args.take("amount", () => places.length === 1 && !isSupporting(place) && place.relation !== "between");
  const apart = args.adverb("respectively", "apiece");
  const each = args.adverb("each");
  args.finish();
  const onSide =
    side?.side ??
    (isSpatial(place.relation) && place.relation !== "near" && isTable(place, context) ? place.relation : undefined);
  if (onSide || (place.relation === "between" && isTable(place, context)))
    return toFound(theme, region(onSide ?? "middle"), `at the ${onSide ?? "middle"}`, context);
  if (places.filter((other) => isSupporting(other) && !other.negated).length > 1) {
    context.doubt += chainDoubt;
    if (!places.every(isSupporting) || places.some(({ negated }) => negated)) throw misfit();
    return chain(theme, places, context);
  }
  if (["between", "away", "towards"].includes(place.relation) || (amount && amount.unit !== "vague")) {
    if (places.length > 1) throw misfit();
    return byGeometry(theme, place, amount, context);
  }
  if (places.some(({ relation }) => ["between", "away", "towards"].includes(relation))) throw misfit();
  const filled = places.length === 1 ? fillEach(theme, place, context) : undefined;
  if (filled) return filled;
  const themes = selectThemes(theme, context).map((selection) => (each ? { ...selection, each: true } : selection));
  if (themes[0]!.pile && places.length === 1) {
    const target = selectSingle(place.object, context, { use: place.relation, besides: themes[0]!.ids });
    const where = `${isContainer(target) && isSupporting(place) ? "in" : RELATION_WORDS[place.relation]} ${nameAll([target])}`;
    return rebuilt(themes[0]!.ids, related(place.relation, themes[0]!.ids[0]!, target, context), where, context);
  }
  return placeThings(themes, places, context, apart !== undefined);
}

function byGeometry(
  theme: Phrase,
  { relation, object }: Place,
  amount: Extract<Argument, { kind: "amount" }> | undefined,
  context: Context,
): Task {
  const themes = selectThemes(theme, context);
  const role = { use: relation, besides: sizeOf(themes) === 1 ? sureIds(themes) : [] };
  if (relation === "between" || (relation === "away" && (!amount || amount.unit === "vague"))) {
    const landmarks = chosenObjects(select(object, context, role), context);
    const [a, b, ...more] = landmarks;
    const where = `${RELATION_WORDS[relation]} ${nameAll(landmarks)}`;
    if (relation === "away") return toFound(theme, awayFrom(landmarks), where, context, landmarks);
    if (!b) throw misfit();
    if (more.length > 0) throw new Trouble("vague", `Between which two? I see ${nameAll(landmarks)}.`);
    return toFound(theme, between(a!, b), where, context, landmarks);
  }
  const landmark = selectSingle(object, context, role);
  const where = `${RELATION_WORDS[relation]} ${nameAll([landmark])}`;
  if (relation === "towards" && !amount) return placeThings(themes, [placeAt("near", object)], context);
  const metres = metresOf(amount);
  if (relation === "towards" || relation === "away") {
    const step = (moved: SceneObject): Vec2 => {
      const [[x, y], [toX, toY]] = [spotOf(moved), spotOf(landmark)];
      const scale = (relation === "away" ? -metres : metres) / (planarDistance([x, y], [toX, toY]) || 1);
      return [(toX - x) * scale, (toY - y) * scale];
    };
    return byOffset(themes, step, where, context);
  }
  if (!isSpatial(relation) || sizeOf(themes) > 1) throw misfit();
  const directions = relation === "near" ? Object.values(SIDES) : [SIDES[SPATIAL[relation]]];
  const beside = (id: string) =>
    anyOf(
      directions.map((direction) =>
        atPoint(id, pointBeside(context.layout.objects.get(id)!, landmark, direction as Vec2, metres), context),
      ),
    );
  return task(
    themes,
    allOf([quantify(themes, beside, context, true)]),
    `${Number((metres * 100).toFixed(1))} cm ${where}`,
    context,
    [landmark],
  );
}
