import { planarDistance, type Vec2 } from "../../geometry/vector.ts";
import { allOf, anyOf, type Formula } from "../../planning/formula.ts";
import { spotOf } from "../../planning/spots.ts";
import type { SceneObject } from "../../scene/graph.ts";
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
} from "../grounding/context.ts";
import { isSpatial, SPATIAL } from "../grounding/relations.ts";
import { select, selectSingle } from "../grounding/select.ts";
import { nameAll, nameSelections, RELATION_WORDS, saying } from "../grounding/wording.ts";
import type { Argument, Phrase, Place } from "../syntax.ts";
import { type Arguments, selectThemes } from "./arguments.ts";
import { metresOf, takeOffset } from "./motion.ts";
import { placeAt } from "./places.ts";
import { quantify } from "./placing.ts";
import { atPoint, awayFrom, between, pointBeside, type SpotFinder, toSpots } from "./points.ts";
import { inPlaceOf, lastPlaceOf } from "./rearrange.ts";
import { placeThings } from "./sharing.ts";
import { rebuilt } from "./towers.ts";

export function placedTask(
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

const chosenObjects = (themes: Selection[], context: Context) =>
  objectsOf(
    themes.flatMap(({ ids, count }) => ids.slice(0, count)),
    context,
  );

export function toFound(
  theme: Phrase,
  find: SpotFinder,
  where: string,
  context: Context,
  landmarks: SceneObject[] = [],
): Task {
  const objects = chosenObjects(selectThemes(theme, context), context).filter((object) => !landmarks.includes(object));
  if (objects.length === 0) throw new Trouble("impossible", "A thing cannot be moved in relation to itself.");
  return placedTask([{ ids: idsOf(objects) }], toSpots(objects, find, where, context), where, context, landmarks);
}

export function toSpotOf(theme: Phrase, model: Phrase, args: Arguments, context: Context): Task {
  args.adverb("back", "down");
  args.finish();
  const moved = selectSingle(theme, context, { use: "theme" });
  const { id } = selectSingle(model, context, { use: "on" });
  const layout = lastPlaceOf(id, context) ?? context.layout;
  return placedTask(
    [{ ids: [moved.id] }],
    inPlaceOf(moved.id, layout.objects.get(id)!, layout, context),
    id === moved.id ? "back in place" : "in that place",
    context,
  );
}

/** By a distance. What is in the hand moves with the hand, and "up" means lifting it. */
export function shift(theme: Phrase, args: Arguments, context: Context): Deed[] {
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
      placedTask(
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
    : placedTask(themes, quantify(themes, shifted, context, true), where, context);
}

export function byGeometry(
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
  return placedTask(
    themes,
    allOf([quantify(themes, beside, context, true)]),
    `${Number((metres * 100).toFixed(1))} cm ${where}`,
    context,
    [landmark],
  );
}
