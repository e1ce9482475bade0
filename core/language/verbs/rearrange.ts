import { planarDistance } from "../../geometry/vector.ts";
import { allOf, anyOf, carriedBy, type Formula, link } from "../../planning/formula.ts";
import { Layout } from "../../planning/layout.ts";
import { spotOf } from "../../planning/spots.ts";
import { isContainer, type SceneObject } from "../../scene/graph.ts";
import {
  allIds,
  type Context,
  type Deed,
  idsOf,
  misfit,
  objectsOf,
  sizeOf,
  type Task,
  Trouble,
} from "../grounding/context.ts";
import { nameAll, sayingOf } from "../grounding/wording.ts";
import { everything, type Phrase } from "../syntax.ts";
import { type Arguments, selectThemes, tableOf, takeTheme } from "./arguments.ts";
import { related } from "./placing.ts";
import { apartFrom, atPoint, inRow } from "./points.ts";

/** A thing has moved if it is farther than this from where it was. Less may be the camera's doing. */
const MOVED = 0.015;

export const taskFor = (objects: SceneObject[], formula: Formula, state: string): Task => ({
  kind: "task",
  formula,
  summary: sayingOf(objects, state),
  themes: [{ ids: idsOf(objects) }],
  landmarks: [],
});

/** That `id` stands where `model` does in some layout, with `rename` applied to what carries it there. */
export function inPlaceOf(
  id: string,
  model: SceneObject,
  layout: Layout,
  context: Context,
  rename = (carrier: string) => carrier,
): Formula {
  const carrier = layout.objects.get(layout.carrierOf(model.id) ?? "");
  if (layout.scene.held === model.id) return { op: "holding", subject: id };
  return carrier && !carrier.fixed
    ? carriedBy(id, rename(carrier.id), layout.scene)
    : atPoint(id, spotOf(model), context);
}

export function hasMoved(id: string, then: Layout, now: Layout): boolean {
  const [before, after] = [then.objects.get(id), now.objects.get(id)];
  if (!before || !after || after.fixed) return false;
  const shifted = !now.containerOf(id) && planarDistance(before.box.center, after.box.center) > MOVED;
  return shifted || then.carrierOf(id) !== now.carrierOf(id);
}

/** The latest layout in which the thing stood somewhere else. */
export const lastPlaceOf = (id: string, context: Context): Layout | undefined =>
  [...context.past, context.start.scene, ...context.earlier]
    .map((scene) => new Layout(scene))
    .findLast((then) => then.scene.held !== id && hasMoved(id, then, context.layout));

export function putBack(theme: Phrase, context: Context): Task {
  const objects = objectsOf(allIds(selectThemes(theme, context)), context);
  // Several things go back to how they stood together, which for "everything" is how they stood at first.
  const first = context.past[0] && new Layout(context.past[0]);
  const isEverything = theme.items.some(
    ({ determiner, plural, pronoun }) => !pronoun && (plural || determiner === "each"),
  );
  const parts = objects.flatMap(({ id }) => {
    const then = isEverything && first?.objects.has(id) && first.scene.held !== id ? first : lastPlaceOf(id, context);
    if (then) return [inPlaceOf(id, then.objects.get(id)!, then, context)];
    return context.layout.scene.held === id ? [link("ontop", id, tableOf(context))] : [];
  });
  if (parts.length === 0)
    throw new Trouble("impossible", `I have not moved ${nameAll(objects)}, so I know of no place to go back to.`);
  return taskFor(objects, allOf(parts), "back in place");
}

/** Goes back to the scene before the last step of this text, or else the last text, that moved something. Asked again, it goes back further. */
export function undo(context: Context): Task {
  const history = context.earlier.length > 0 ? "earlier" : "past";
  const scene = context[history].at(-1);
  const then = scene && new Layout(scene);
  const isOurs = (object: SceneObject) => !isContainer(object) || context.handled.includes(object.id);
  const moved = context.layout.scene.objects.filter(
    (object) => then && isOurs(object) && hasMoved(object.id, then, context.layout),
  );
  if (!then || moved.length === 0) throw new Trouble("impossible", "There is nothing to undo.");
  const parts = moved.map(({ id }) => {
    const source = (then.scene.held === id && lastPlaceOf(id, context)) || then;
    return inPlaceOf(id, source.objects.get(id)!, source, context);
  });
  context[history] = context[history].slice(0, -1);
  return { ...taskFor(moved, allOf(parts), "back in place"), undoes: true };
}

export function swap(args: Arguments, context: Context): Deed[] {
  const partner = args.take("with")?.phrase;
  const theme = takeTheme(args);
  args.adverb("places", "over");
  args.finish();
  if (!theme) throw misfit();
  const { layout } = context;
  const selections = [theme, partner].flatMap((phrase) => (phrase ? selectThemes(phrase, context) : []));
  const objects = objectsOf(
    selections.flatMap(({ ids, count }) => ids.slice(0, count)),
    context,
  );
  const [one, other, ...more] = new Set(objects.map(({ id }) => layout.containerOf(id)));
  if (objects.length > 2 && one && other && more.length === 0) {
    const parts = objects.map(({ id }) => link("inside", id, (layout.containerOf(id) === one ? other : one).id));
    return [taskFor(objects, allOf(parts), "swapped")];
  }
  const [a, b] = objects;
  if (!a || !b || a === b || objects.length > 2)
    throw new Trouble("vague", "Name the two things that should change places.");
  if (objects.some(({ id }) => id === layout.scene.held))
    throw new Trouble("impossible", "I am holding one of them, so it has no place to swap.");
  const rename = (id: string) => (id === a.id ? b.id : id === b.id ? a.id : id);
  // Whatever stands on either of them keeps its level, so a tower is rebuilt with only those two exchanged.
  const affected = objectsOf(
    [...new Set(objects.flatMap((object) => [object.id, ...(isContainer(object) ? [] : layout.above(object.id))]))],
    context,
  );
  return [
    taskFor(
      objects,
      allOf(affected.map((model) => inPlaceOf(rename(model.id), model, layout, context, rename))),
      "swapped",
    ),
  ];
}

export function lineUp(args: Arguments, context: Context): Deed[] {
  const members = args.peek("theme").length === 0 ? args.take("with")?.phrase : undefined;
  const theme = takeTheme(args, members ?? everything())!;
  const reversed = args.adverb("downwards", "fromright");
  const loosely = args.adverb("together") && !args.says("lined") && args.peek("shape").length === 0;
  args.adverb("up", "lined", "respectively", "upwards", "fromleft", "each", "out", "down");
  args.take("shape", ({ shape, height }) => shape === "row" && !height);
  args.take("place", ({ relation, object }) => relation === "on" && object.items[0]!.noun === "table");
  args.finish();
  const selections = selectThemes(theme, context);
  const chosen = objectsOf(
    selections.flatMap(({ ids, count }) => ids.slice(0, count)),
    context,
  );
  const [a, b] = chosen;
  if (!a || !b) throw new Trouble("vague", "Name at least two things for that.");
  if (loosely && chosen.length === 2) {
    const beside = (mover: SceneObject, stayer: SceneObject) =>
      allOf([related("near", mover.id, stayer, context), link("ontop", stayer.id, tableOf(context))]);
    return [taskFor(chosen, anyOf([beside(a, b), beside(b, a)]), "next to each other")];
  }
  const isListed = selections.length === sizeOf(selections);
  const ordered = isListed ? chosen : chosen.toSorted((one, other) => other.box.center[1] - one.box.center[1]);
  return [taskFor(chosen, inRow(reversed ? ordered.toReversed() : ordered, context), "in a row")];
}

/** Each on the table, and none beside another. */
export function separate(theme: Phrase, context: Context): Task {
  const objects = objectsOf(allIds(selectThemes(theme, context)), context);
  if (objects.length < 2) throw new Trouble("incomplete", `What should I move ${nameAll(objects)} away from?`);
  const isStuck = (object: SceneObject) => Number(context.abilities.whyNotPick(object) !== undefined);
  const ordered = objects.toSorted((a, b) => isStuck(b) - isStuck(a) || a.box.center[2] - b.box.center[2]);
  const parts = ordered.flatMap(({ id }, index) => [
    link("ontop", id, tableOf(context)),
    ...apartFrom(id, ordered.slice(0, index)),
  ]);
  return taskFor(objects, allOf(parts), "apart");
}
