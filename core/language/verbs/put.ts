import { link } from "../../planning/formula.ts";
import { isContainer } from "../../scene/graph.ts";
import {
  allIds,
  type Context,
  type Deed,
  misfit,
  objectsOf,
  type Task,
  Trouble,
  viewpointTrouble,
} from "../grounding/context.ts";
import { isSpatial } from "../grounding/relations.ts";
import { select, selectSingle } from "../grounding/select.ts";
import { nameAll, nameSelections, RELATION_WORDS } from "../grounding/wording.ts";
import { isPlural, type Phrase, type Place, pronounPhrase } from "../syntax.ts";
import { type Arguments, selectThemes, tableOf, takeTheme } from "./arguments.ts";
import { directionsIn, nudge } from "./motion.ts";
import { isTable, spellOutPlaces } from "./places.ts";
import { fillEach, isSupporting, quantify, related } from "./placing.ts";
import { aside, farthestFrom, region } from "./points.ts";
import { byGeometry, placedTask, shift, toFound, toSpotOf } from "./positions.ts";
import { lineUp, putBack, separate } from "./rearrange.ts";
import { placeThings } from "./sharing.ts";
import { chain, rebuilt, stack } from "./towers.ts";

export function onTable(theme: Phrase, context: Context): Task {
  const themes = selectThemes(theme, context);
  return placedTask(
    themes,
    quantify(themes, (id) => link("ontop", id, tableOf(context)), context),
    "on the table",
    context,
  );
}

/** Every verb of moving things. What is meant depends on the arguments far more than on the verb. */
export function put(args: Arguments, context: Context, chainDoubt = 1.2): Deed[] {
  if (args.peek("shape")[0]?.shape === "row" || args.says("lined")) return lineUp(args, context);
  // "A tower with green on red on blue".
  const top =
    args.peek("place").length > 0 && args.peek("theme").length === 0
      ? args.take(
          "with",
          ({ phrase }) => phrase.items.length === 1 && !isPlural(phrase.items[0]!) && args.peek("shape").length === 1,
        )
      : undefined;
  if (top && args.take("shape")) return put(args.add({ kind: "theme", phrase: top.phrase }), context, -0.1);
  if (
    args.peek("shape").length + args.peek("order").length > 0 ||
    args.says("stacked") ||
    args.peek("level").length > 1
  )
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
  if (place.relation === "farthest" && places.length === 1) {
    args.finish();
    const landmarks = objectsOf(allIds(select(place.object, context, { use: "away" })), context);
    return toFound(theme, farthestFrom(landmarks), `far from ${nameAll(landmarks)}`, context, landmarks);
  }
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
  if (places.some(({ relation }) => ["between", "away", "farthest", "towards"].includes(relation))) throw misfit();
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
