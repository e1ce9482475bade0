import { allOf, anyOf, carriedBy, type Formula, holds, link, not } from "../../planning/formula.ts";
import { isContainer, type SceneObject } from "../../scene/graph.ts";
import { everythingIn } from "../grounding/candidates.ts";
import {
  allIds,
  type Context,
  objectsOf,
  type Selection,
  sizeOf,
  sureIds,
  type Task,
  Trouble,
} from "../grounding/context.ts";
import { modifiersOf } from "../grounding/modifiers.ts";
import { isSpatial, SPATIAL } from "../grounding/relations.ts";
import { select } from "../grounding/select.ts";
import { commonNoun, counted, nameAll } from "../grounding/wording.ts";
import { type Modifier, type Phrase, type Place, pronounPhrase } from "../syntax.ts";
import { selectThemes, tableOf } from "./arguments.ts";

export const isSupporting = ({ relation }: Place): boolean => ["in", "on", "to"].includes(relation);

export const matchIn = (phrase: Phrase, context: Context): string | undefined =>
  phrase.items.flatMap((item) => modifiersOf(item, context)).flatMap((m) => (m.kind === "match" ? [m.match] : []))[0];

/** One thing in one relation to another. `onTable` says that nothing else in the command gives it a support. */
export function related(relation: string, id: string, target: SceneObject, context: Context, onTable = true): Formula {
  const { layout } = context;
  if (relation === "under") return link("ontop", target.id, id);
  if (relation === "outside")
    return allOf([not(carriedBy(id, target.id, layout.scene)), link("ontop", id, tableOf(context))]);
  if (relation === "in" && !target.fixed) return link("inside", id, target.id);
  if (relation === "on" || (!isSpatial(relation) && (target.fixed || isContainer(target))))
    return carriedBy(id, target.id, layout.scene);
  const container = layout.containerOf(target.id);
  if (relation === "with" && container) return link("inside", id, container.id);
  const beside = link("nextto", id, target.id);
  const side = isSpatial(relation) && relation !== "near" ? link(SPATIAL[relation], id, target.id) : undefined;
  // Close by if there is room. What is on that side already can only have been asked to come closer.
  const spatial = !side
    ? beside
    : holds(side, layout.scene)
      ? allOf([side, beside])
      : anyOf([allOf([side, beside]), side]);
  if (!onTable) return spatial;
  const floors = [...(container ? [link("inside", id, container.id)] : []), link("ontop", id, tableOf(context))];
  return allOf([anyOf(floors), spatial]);
}

/** Makes something true of every thing, or of as many as were asked for among those of which it is not true yet. */
export function quantify(
  themes: Selection[],
  bodyOf: (id: string) => Formula,
  { layout }: Context,
  countThoseDone = false,
): Formula {
  return allOf(
    themes.map(({ ids, count }) => {
      const all = ids.map((id) => ({ id, body: bodyOf(id) }));
      if (count === undefined) return allOf(all.map(({ body }) => body));
      const undone = all.filter(({ body }) => !holds(body, layout.scene));
      const cases = undone.length >= count && !countThoseDone ? undone : all;
      return count === 1 ? anyOf(cases.map(({ body }) => body)) : { op: "forn", count, cases };
    }),
  );
}

/** "One block in each bowl": as many of the things as are asked for, for every target. */
export function fillEach(theme: Phrase, place: Place, context: Context): Task | undefined {
  const target = place.object.items[0]!;
  const isEach = target.determiner === "each" || (target.determiner === "all" && place.relation === "in");
  if (!isEach || matchIn(place.object, context)) return undefined;
  const targets = everythingIn(place.object, context, { use: place.relation });
  const chosen = targets.map((subject) => selectThemes(theme, { ...context, subject }));
  const supply = allIds(chosen.flat());
  if (chosen.reduce((sum, themes) => sum + sizeOf(themes), 0) > supply.length) {
    throw new Trouble(
      "impossible",
      `There are not enough for that: I see ${counted(supply.length, commonNoun(objectsOf(supply, context)))}.`,
    );
  }
  const parts = targets.map((object, index) =>
    quantify(chosen[index]!, (id) => related(place.relation, id, object, context), context, true),
  );
  const summary = `Each ${commonNoun(targets)} has its ${commonNoun(objectsOf(supply, context))}${sizeOf(chosen[0]!) > 1 ? "s" : ""}.`;
  return {
    kind: "task",
    formula: allOf(parts),
    summary,
    themes: [{ ids: supply, count: supply.length }],
    landmarks: targets.map(({ id }) => id),
    joinable: true,
  };
}

/** Where one thing may go under one place phrase. */
function targetsFor(id: string, place: Place, besides: string[], context: Context): Selection[] {
  context.subject = context.layout.objects.get(id);
  const { relation } = place;
  // With several things to place, "the nearest bowl" is the one nearest to each.
  const fromEach = (modifier: Modifier): Modifier =>
    modifier.kind === "rank" && modifier.scale === "near" && !modifier.from && besides.length > 1
      ? { ...modifier, from: pronounPhrase("it") }
      : modifier;
  const object = {
    ...place.object,
    items: place.object.items.map((item) => ({ ...item, modifiers: item.modifiers.map(fromEach) })),
  };
  const loosened = matchIn(object, context)
    ? {
        ...object,
        items: object.items.map((item) => ({
          ...item,
          determiner: item.determiner === "its" ? "its" : "the",
          plural: true,
          count: undefined,
        })),
      }
    : object;
  const selections = select(loosened, context, { use: relation, besides });
  context.subject = undefined;
  // Nothing goes in two bowls, so "in the bowls" leaves a choice. A tower takes things on its top.
  return selections.map(({ ids, count, pile }) => {
    if (pile)
      return {
        ids:
          relation === "under" || isSpatial(relation)
            ? ids.slice(0, 1)
            : ids.filter((other) => !besides.includes(other)).slice(-1),
        pile,
      };
    return { ids, count: count ?? (ids.length > 1 && (isSupporting(place) || loosened !== object) ? 1 : undefined) };
  });
}

/** The targets of every thing. One with no match is left out, and the reply says so, if others have theirs. */
export function targetsOfAll(themes: Selection[], place: Place, context: Context): Map<string, Selection[]> {
  const targets = new Map<string, Selection[]>();
  const sure = sureIds(themes);
  const { doubt } = context;
  let trouble: Trouble | undefined;
  for (const id of allIds(themes)) {
    try {
      context.doubt = doubt;
      targets.set(id, targetsFor(id, place, [...new Set([id, ...sure])], context));
    } catch (error) {
      if (!(error instanceof Trouble) || error.kind !== "absent" || !matchIn(place.object, context)) throw error;
      trouble = error;
    }
  }
  if (trouble && targets.size === 0) throw trouble;
  const left = objectsOf(sure, context).filter(({ id }) => !targets.has(id));
  const noun = place.object.items[0]!.noun ?? "place";
  if (left.length > 0) context.notes = [...context.notes, `I left ${nameAll(left)}: there is no matching ${noun}.`];
  return targets;
}
