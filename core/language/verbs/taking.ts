import { link } from "../../planning/formula.ts";
import { isContainer } from "../../scene/graph.ts";
import { everythingIn } from "../grounding/candidates.ts";
import { allIds, idsOf, misfit, objectsOf, sizeOf, Trouble } from "../grounding/context.ts";
import { select } from "../grounding/select.ts";
import { nameSelections, saying, sayingOf } from "../grounding/wording.ts";
import { everything, named, pronounPhrase } from "../syntax.ts";
import { selectThemes, tableOf, takeTheme } from "./arguments.ts";
import { directionsIn, nudge } from "./motion.ts";
import { containers, namesSurface, placeAt } from "./places.ts";
import { quantify } from "./placing.ts";
import { onTable, put } from "./put.ts";
import { unstack } from "./towers.ts";
import { adverb, asTheme, hasPlace, namesTower, orEverything, type Verb } from "./verb.ts";

const hold: Verb = (args, context) => {
  const theme = takeTheme(args);
  args.adverb("up", "audience", "here", "fully", "over");
  args.finish();
  if (!theme) throw new Trouble("incomplete", "What should I pick up?");
  const themes = selectThemes(theme, context);
  const formula = quantify(themes, (subject) => ({ op: "holding", subject }), context);
  return [
    { kind: "task", formula, summary: `I am holding ${nameSelections(themes, context)}.`, themes, landmarks: [] },
  ];
};

/** "Take" lifts a thing, sets it on the table or carries it somewhere, by what is said with it. */
export const pick: Verb = (args, context) => {
  if (args.says("apart") || (namesTower(args) && args.says("down"))) return dismantle(args, context);
  const isOut = args.says("out") || args.peek("source").some(({ relation }) => relation !== "from");
  const isLifted = args.says("up") && !hasPlace(args);
  if (!isLifted && (isOut || args.says("down", "away"))) return remove(args, context);
  const isCarried =
    args.peek("place").some(({ directed }) => directed) || (hasPlace(args) && args.peek("source").length > 0);
  // "Pick up the closest block to the bowl" names no destination.
  if (isCarried && args.says("up")) context.doubt += 0.7;
  const isShifted =
    args.peek("amount").length > 0 || directionsIn(args).some((name) => name !== "up") || args.says("aside", "there");
  return (isCarried && !args.peek("place")[0]!.object.items[0]!.pronoun?.match(/^me$/)) || isShifted
    ? put(args, context)
    : hold(args, context);
};

export const remove: Verb = (args, context) => {
  if (namesTower(args) && !hasPlace(args)) return dismantle(args, context);
  const { layout } = context;
  if (hasPlace(args) && args.peek("source").length === 0 && !args.peek("place").some(({ directed }) => directed))
    throw misfit();
  if (hasPlace(args) || args.says("aside") || args.peek("amount").length > 0) return put(args, context);
  const source = args.peek("source")[0];
  if (source && namesSurface(source.object, context))
    throw new Trouble(
      "vague",
      "I can only put things on the table or in something that stands on it. Say where they should go.",
    );
  const theme = takeTheme(args);
  args.adverb("out", "down", "away", "back");
  args.finish();
  if (!theme) throw misfit();
  // "Take out the block" means one that is in something.
  const raised = everythingIn(theme, { ...context }, { use: "theme" }).filter(
    ({ id }) => layout.carrierOf(id) !== layout.table?.id,
  );
  const isUnsaid = raised.length === 1 && theme.items.length === 1 && !theme.items[0]!.pronoun;
  const task = onTable(isUnsaid ? named(raised[0]!.id) : theme, context);
  const isLoose = allIds(task.themes).every((id) => layout.carrierOf(id) === layout.table?.id);
  if (isLoose)
    throw new Trouble(
      "incomplete",
      `${saying(nameSelections(task.themes, context), sizeOf(task.themes), "on the table")} Where should I put it?`,
    );
  return [
    {
      ...task,
      landmarks: allIds(task.themes).flatMap((id) => layout.containerOf(id)?.id ?? layout.carrierOf(id) ?? []),
    },
  ];
};

export const dismantle: Verb = (args, context) => {
  const theme = takeTheme(args);
  args.adverb("down", "over", "apart", "up", "each");
  if (hasPlace(args) && !args.peek("place").every(({ object }) => namesSurface(object, context))) {
    const stacked = theme ?? everything([{ kind: "state", state: "stacked" }]);
    context.carried = [{ ids: allIds(selectThemes(stacked, context)) }];
    return put(args.add(asTheme(pronounPhrase("them"))), context);
  }
  args.take("place", ({ relation }) => relation === "on");
  args.finish();
  return [unstack(theme, context)];
};

export const tidy: Verb = (args, context) => {
  args.adverb("up", "away", "out");
  args.take("theme", ({ phrase }) => namesSurface(phrase, context));
  args.take("source", ({ object }) => namesSurface(object, context));
  return put(
    hasPlace(orEverything(args)) || args.says("bycolor") ? args : args.add(placeAt("in", containers())),
    context,
  );
};

export const empty: Verb = (args, context) => {
  const whole = args.peek("theme")[0]?.phrase;
  const source = args.peek("source")[0]?.object;
  if (source) return namesSurface(source, context) ? tidy(args, context) : remove(orEverything(args), context);
  if (namesTower(args)) return dismantle(args, context);
  if (!whole) throw new Trouble("incomplete", "What should I clear?");
  if (context.carried && hasPlace(args)) return put(args, context);
  if (namesSurface(whole, context) || args.says("away", "up")) return tidy(args, context);
  const { layout } = context;
  const phrase = takeTheme(args)!;
  args.adverb("out");
  if (!hasPlace(args)) args.finish();
  // "Empty the bowl" means the one that has something in it.
  const full = everythingIn(phrase, context, { use: "in" }).filter(({ id }) => layout.loadOf(id).length > 0);
  const holders = full.length === 1 ? full : objectsOf(allIds(select(phrase, context, { use: "in" })), context);
  if (hasPlace(args) && !holders.some(isContainer)) return put(args.add(asTheme(phrase)), context);
  const ids = holders.flatMap(({ id }) => layout.above(id));
  context.carried = [{ ids }];
  const [task] = ids.length > 0 && hasPlace(args) ? put(args.add(asTheme(pronounPhrase("them"))), context) : [];
  const formula = quantify([{ ids }], (id) => link("ontop", id, tableOf(context)), context);
  const summary = sayingOf(holders, holders.every(isContainer) ? "empty" : "clear");
  return [task ?? { kind: "task", formula, summary, themes: [{ ids }], landmarks: idsOf(holders) }];
};

export const sort: Verb = (args, context) => {
  args.adverb("out", "up", "together");
  const partner = args.take("with")?.phrase;
  if (partner) args.add(placeAt("in", partner));
  if (args.peek("shape").length > 0) return put(args.add(adverb("bycolor")), context);
  const things = args.peek("theme")[0]?.phrase ?? everything();
  if (!hasPlace(args) && !context.layout.scene.objects.some(isContainer))
    throw new Trouble("impossible", "I see nothing to sort them into.");
  args.take("theme");
  return put(args.add(asTheme(things), adverb("bycolor")), context);
};

export const vertical =
  (direction: string): Verb =>
  (args, context) => {
    if (args.peek("theme").length === 0) return nudge(args.says(direction) ? args : args.add(adverb(direction)));
    if (hasPlace(args) && direction === "down") return put(args, context);
    const isPlain = args.peek("amount").length === 0;
    if (direction === "up" && isPlain) return pick(args, context);
    return put(args.says(direction) ? args : args.add(adverb(direction)), context);
  };
