import { carriedBy } from "../../planning/formula.ts";
import { isContainer } from "../../scene/graph.ts";
import { answer, replying } from "../answers.ts";
import { everythingIn } from "../grounding/candidates.ts";
import { allIds, type Context, type Deed, idsOf, misfit, objectsOf, Trouble } from "../grounding/context.ts";
import { nameAll, sayingOf } from "../grounding/wording.ts";
import { type Command, everything, type Phrase, pronounPhrase } from "../syntax.ts";
import { Arguments, selectThemes, takeTheme } from "./arguments.ts";
import { forbid, spare } from "./bans.ts";
import { point, simple } from "./gestures.ts";
import { turn } from "./motion.ts";
import { containers, namesSurface, placeAt } from "./places.ts";
import { put } from "./put.ts";
import { lineUp, putBack, separate, swap, undo } from "./rearrange.ts";
import { dismantle, empty, pick, remove, sort, tidy, vertical } from "./taking.ts";
import { reverse, stack } from "./towers.ts";
import { adverb, asTheme, hasPlace, namesTower, orEverything, type Verb } from "./verb.ts";

const MOST_REPEATS = 10;
const move: Verb = (args, context) => {
  if (args.peek("theme").length > 0 || !args.says("home", "rest")) return put(args, context);
  return simple(args.says("home") ? "home" : "rest", "home", "rest", "back")(args, context);
};

const VERBS: Record<string, Verb> = {
  put: move,
  pick,
  remove,
  empty,
  tidy,
  sort,
  swap,
  reverse,
  spare,
  point,
  turn: (args, context) => (namesTower(args) ? reverse(args, context) : turn(args)),
  lift: vertical("up"),
  lower: vertical("down"),
  unstack: dismantle,
  line: lineUp,
  wave: simple("wave", "audience"),
  nod: simple("nod", "audience"),
  rest: simple("rest"),
  open: simple("open", "up", "fully"),
  close: simple("close", "up", "fully"),
  fetch(args, context) {
    args.take("place", ({ object }) => object.items[0]!.pronoun === "me");
    if (args.peek("theme").length === 0 || args.says("together", "back")) return move(args, context);
    if (!hasPlace(args)) return pick(args, context);
    // "Get the block in the bowl" more often says where it is than where it should go.
    context.doubt += 0.1;
    return put(args, context);
  },
  collect: (args, context) => put(hasPlace(orEverything(args)) ? args : args.add(adverb("together")), context),
  distribute(args, context) {
    args.adverb("evenly");
    const among = args.take("with")?.phrase ?? args.take("place")?.object ?? containers();
    const theme = takeTheme(args, everything())!;
    args.finish();
    const [ids, targets] = [allIds(selectThemes(theme, context)), everythingIn(among, context, { use: "in" })];
    const parts = ids.map((id, index) => carriedBy(id, targets[index % targets.length]!.id, context.layout.scene));
    const summary = sayingOf(objectsOf(ids, context), `shared among ${nameAll(targets)}`);
    return [{ kind: "task", formula: { op: "and", parts }, summary, themes: [{ ids }], landmarks: idsOf(targets) }];
  },
  reset(args, context) {
    const theme = args.take("theme")?.phrase;
    if (!theme) return simple("home", "home")(args, context);
    args.finish();
    return [putBack(namesSurface(theme, context) ? everything() : theme, context)];
  },
  return(args, context) {
    if (args.peek("theme").length === 0 || hasPlace(args)) return move(args, context);
    const theme = takeTheme(args)!;
    args.adverb("back");
    args.finish();
    return [putBack(theme, context)];
  },
  release(args, context) {
    const { held } = context.layout.scene;
    if (args.remaining.some(({ kind }) => kind !== "theme" && kind !== "body") && !args.says("down"))
      return put(args, context);
    if (args.peek("body").length > 0 || (!held && !context.carried && args.peek("theme").length === 0))
      return simple("open")(args, context);
    return put(
      args.add(adverb("down"), ...(args.peek("theme").length > 0 ? [] : [asTheme(pronounPhrase("it"))])),
      context,
    );
  },
  expel(args, context) {
    const place = args.take("place");
    if (!place) throw misfit();
    return put(args.add({ ...place, relation: ["in", "on"].includes(place.relation) ? "outside" : "away" }), context);
  },
  contain(args, context) {
    const fits = (phrase: Phrase) =>
      everythingIn(phrase, { ...context }, { use: "any", lenient: true }).map(isContainer);
    if (!fits(args.peek("place")[0]!.object).includes(true) || !fits(args.peek("theme")[0]!.phrase).includes(false))
      throw misfit();
    return put(args, context);
  },
  fill(args, context) {
    const [target, things] = [args.take("theme")?.phrase, args.take("with")?.phrase];
    args.adverb("up", "out");
    if (!target) throw misfit();
    if (!things) throw new Trouble("incomplete", "With what?");
    const relation = everythingIn(target, context, { use: "any" }).some(isContainer) ? "in" : "on";
    return put(args.add(asTheme(things), placeAt(relation, target)), context);
  },
  stack(args, context) {
    const item = args.peek("theme")[0]?.phrase.items;
    const isOne =
      item?.length === 1 && !item[0]!.plural && !["all", "each", "both"].includes(item[0]!.determiner ?? "");
    const isOnto =
      args.peek("place").length > 0 ||
      args.peek("side").length > 0 ||
      (!item && args.peek("level").length === 1 && context.named.length > 0);
    if (
      isOnto &&
      (isOne || !item || args.peek("place").length > 1) &&
      args.peek("level").length + args.peek("with").length <= Number(!item) &&
      !args.says("stacked")
    ) {
      if (item || args.peek("level").length > 0) return put(args, context, -0.1);
    }
    return stack(args, context);
  },
  make(args, context) {
    args.adverb("audience");
    if (args.peek("shape").length > 0 || args.says("stacked")) return put(args, context);
    if (args.peek("place").length > 0) return put(args, context);
    if (args.peek("theme").length === 0 || namesTower(args)) throw misfit();
    throw new Trouble(
      "mismatch",
      "I cannot make that. I can only move the things on the table, and build towers and rows of them.",
    );
  },
  separate(args, context) {
    if (args.says("bycolor")) return sort(args, context);
    if (namesTower(args)) return dismantle(args, context);
    const other = args.take("source")?.object;
    const theme = takeTheme(args, everything())!;
    args.adverb("apart", "out", "up");
    args.finish();
    return [separate({ items: [...(other?.items ?? []), ...theme.items] }, context)];
  },
  touch(args) {
    throw args.peek("theme").length > 0
      ? new Trouble("vague", "I can point at a thing, pick it up or move it. Which should I do?")
      : misfit();
  },
  undo(args, context) {
    if (namesTower(args)) return dismantle(args, context);
    args.take("theme", ({ phrase }) => phrase.items[0]!.pronoun === "it");
    if (args.peek("theme").length > 0) return VERBS.return!(args, context);
    args.finish();
    return [undo(context)];
  },
  find(args, context) {
    const theme = takeTheme(args);
    args.adverb("audience");
    args.finish();
    if (!theme) throw misfit();
    return [answer({ kind: "ask", about: "where", subject: theme }, context)];
  },
};

/** "Without moving anything else", which can be worked out only once the command has said what does move. */
const meansTheRest = ({ items }: Phrase) =>
  items.some(
    ({ noun, modifiers }) =>
      (noun === "thing" && modifiers.length === 0) ||
      modifiers.some((modifier) => modifier.kind === "state" && modifier.state === "other"),
  );

/** One step down however often a text says it, with a reply that says that it lasts. */
function slowDown(context: Context): Deed[] {
  if (context.isSlowed) return [];
  context.isSlowed = true;
  return [{ kind: "control", word: "slower" }, replying("I will stay this slow until you say “faster”.")];
}

export function perform({ verb = "put", negated, args: given }: Command, context: Context): Deed[] {
  const args = new Arguments(given);
  if (negated) return forbid(verb, args, context);
  const slowly = args.adverb("slowly");
  args.adverb("too", "instead", "again", "first", "last");
  const times = args.take("times")?.count ?? 1;
  const limits = args.takeAll("spare").map(({ phrase }) => phrase);
  const spared = limits.flatMap((phrase) =>
    meansTheRest(phrase) ? [] : idsOf(everythingIn(phrase, context, { use: "theme" })),
  );
  if (!Object.hasOwn(VERBS, verb)) throw misfit();
  context.spared = [...context.spared, ...spared];
  const deeds = VERBS[verb]!(args, context);
  if (limits.some(meansTheRest)) {
    const meant = allIds(deeds.flatMap((deed) => (deed.kind === "task" ? deed.themes : [])));
    spared.push(...idsOf(context.layout.scene.objects).filter((id) => !meant.includes(id)));
  }
  if (times !== 1 && deeds.some(({ kind }) => kind !== "skill")) throw misfit();
  if (!Number.isInteger(times) || times < 1 || times > MOST_REPEATS)
    throw new Trouble("impossible", `I repeat a motion from 1 to ${MOST_REPEATS} times.`);
  return [
    ...(spared.length > 0 ? [{ kind: "ban" as const, spared, banned: [] }] : []),
    ...(slowly ? slowDown(context) : []),
    ...Array.from({ length: times }, () => deeds).flat(),
  ];
}
