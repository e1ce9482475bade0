import { atomsOf, carriedBy, type Link, link } from "../../planning/formula.ts";
import { isContainer } from "../../scene/graph.ts";
import { answer } from "../answers.ts";
import { everythingIn } from "../grounding/candidates.ts";
import { allIds, type Context, type Deed, idsOf, misfit, objectsOf, sizeOf, Trouble } from "../grounding/context.ts";
import { isRelated } from "../grounding/relations.ts";
import { select } from "../grounding/select.ts";
import { nameAll, nameSelections, saying, sayingOf } from "../grounding/wording.ts";
import { type Argument, type Command, everything, type Phrase, pronounPhrase } from "../syntax.ts";
import { Arguments, selectThemes, tableOf, takeTheme } from "./arguments.ts";
import { directionsIn, nudge, turn } from "./motion.ts";
import { quantify, related } from "./placing.ts";
import { containers, namesSurface, onTable, placeAt, put } from "./put.ts";
import { lineUp, putBack, separate, swap, undo } from "./rearrange.ts";
import { reverse, stack, unstack } from "./towers.ts";

type Verb = (args: Arguments, context: Context) => Deed[];

const MOST_REPEATS = 10;
const asTheme = (phrase: Phrase): Argument => ({ kind: "theme", phrase });
const adverb = (value: string): Argument => ({ kind: "adverb", value });
const hasPlace = (args: Arguments) => args.peek("place").length > 0;
const orEverything = (args: Arguments) => (args.peek("theme").length > 0 ? args : args.add(asTheme(everything())));
const namesTower = (args: Arguments) => args.peek("theme")[0]?.phrase.items[0]?.noun === "tower";

const simple =
  (skill: "home" | "rest" | "wave" | "nod" | "open" | "close", ...adverbs: string[]): Verb =>
  (args) => {
    args.take("body");
    args.adverb(...adverbs);
    if (skill === "wave" || skill === "nod") args.take("amount", ({ unit }) => unit === "vague");
    if (
      (skill === "open" || skill === "close") &&
      args.peek("theme").length > 0 &&
      args.peek("theme")[0]!.phrase.items[0]!.pronoun !== "it"
    ) {
      throw new Trouble("mismatch", `I can ${skill} only my gripper.`);
    }
    if (skill === "open" || skill === "close") args.take("theme");
    args.finish();
    return [{ kind: "skill", call: { skill } }];
  };

const move: Verb = (args, context) => {
  if (args.peek("theme").length > 0 || !args.says("home", "rest")) return put(args, context);
  return simple(args.says("home") ? "home" : "rest", "home", "rest", "back")(args, context);
};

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
const pick: Verb = (args, context) => {
  if (args.says("apart") || (namesTower(args) && args.says("down"))) return dismantle(args, context);
  const isOut = args.says("out") || args.peek("source").some(({ relation }) => relation !== "from");
  const isLifted = args.says("up") && !hasPlace(args);
  if (!isLifted && (isOut || args.says("down", "away"))) return remove(args, context);
  const isCarried =
    args.peek("place").some(({ directed }) => directed) || (hasPlace(args) && args.peek("source").length > 0);
  const isShifted =
    args.peek("amount").length > 0 || directionsIn(args).some((name) => name !== "up") || args.says("aside", "there");
  return (isCarried && !args.peek("place")[0]!.object.items[0]!.pronoun?.match(/^me$/)) || isShifted
    ? put(args, context)
    : hold(args, context);
};

const remove: Verb = (args, context) => {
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
  const raised = { ...theme, items: theme.items.map((item) => ({ ...item })) };
  const task = onTable(raised, context);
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

const dismantle: Verb = (args, context) => {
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

const tidy: Verb = (args, context) => {
  args.adverb("up", "away", "out");
  args.take("theme", ({ phrase }) => namesSurface(phrase, context));
  args.take("source", ({ object }) => namesSurface(object, context));
  return put(
    hasPlace(orEverything(args)) || args.says("bycolor") ? args : args.add(placeAt("in", containers())),
    context,
  );
};

const empty: Verb = (args, context) => {
  const whole = args.peek("theme")[0]?.phrase;
  const source = args.peek("source")[0]?.object;
  if (source) return namesSurface(source, context) ? tidy(args, context) : remove(orEverything(args), context);
  if (namesTower(args)) return dismantle(args, context);
  if (!whole) throw new Trouble("incomplete", "What should I clear?");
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

const sort: Verb = (args, context) => {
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

const spare: Verb = (args, context) => {
  const theme = takeTheme(args);
  args.adverb("alone", "there", "out");
  const place = args.take("place");
  args.finish();
  if (!theme) throw misfit();
  const objects = objectsOf(allIds(select(theme, context, { use: "theme" })), context);
  if (place) {
    const landmarks = everythingIn(place.object, context, { use: place.relation });
    if (!objects.every((object) => landmarks.some((other) => isRelated(place.relation, object, other, context.layout))))
      throw misfit();
    // Holding it already, or not, "leave it there" reads better as this than as an order to move it.
    context.doubt -= 0.1;
  }
  return [{ kind: "ban", spared: idsOf(objects), banned: [] }];
};

const point: Verb = (args, context) => {
  const phrase = takeTheme(args, args.take("place", ({ directed }) => !!directed)?.object);
  args.adverb("out", "audience");
  args.finish();
  if (!phrase) throw new Trouble("incomplete", "What should I point at?");
  const ids = select(phrase, context, { use: "any" }).flatMap(({ ids: all, count, pile }) =>
    pile ? all.slice(-1) : all.slice(0, count),
  );
  context.themes = ids;
  context.landmarks = [];
  return ids.map((object) => ({ kind: "skill", call: { skill: "point", object } }));
};

const vertical =
  (direction: string): Verb =>
  (args, context) => {
    if (args.peek("theme").length === 0) return nudge(args.says(direction) ? args : args.add(adverb(direction)));
    if (hasPlace(args) && direction === "down") return put(args, context);
    const isPlain = args.peek("amount").length === 0;
    if (direction === "up" && isPlain) return pick(args, context);
    return put(args.says(direction) ? args : args.add(adverb(direction)), context);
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
    const deeds = put(
      args.add(adverb("down"), ...(args.peek("theme").length > 0 ? [] : [asTheme(pronounPhrase("it"))])),
      context,
    );
    return deeds;
  },
  expel(args, context) {
    const place = args.take("place");
    if (!place) throw misfit();
    return put(args.add({ ...place, relation: ["in", "on"].includes(place.relation) ? "outside" : "away" }), context);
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

/** "Don't touch it" spares a thing; "don't put it in the bowl" rules out one place for it. */
function forbid(verb: string, args: Arguments, context: Context): Deed[] {
  const theme = takeTheme(args);
  if (!theme) return [{ kind: "ban", spared: [], banned: [] }];
  const things = everythingIn(theme, context, {
    use: ["touch", "fill", "empty"].includes(verb) && theme.items[0]!.noun ? "any" : "theme",
  });
  const places = args.takeAll("place");
  if (args.peek("spare").length + args.peek("with").length + args.peek("level").length > 0 || verb === "spare")
    throw misfit();
  if (places.length > 0 && !["put", "stack", "release"].includes(verb)) throw misfit();
  context.themes = idsOf(things);
  if (places.length > 0) {
    const targets = places.flatMap(({ relation, object }) =>
      everythingIn(object, context, { use: relation }).map((target) => ({ relation, target })),
    );
    const atoms = things.flatMap(({ id }) =>
      targets.map(({ relation, target }) => atomsOf(related(relation, id, target, context, false))[0]),
    );
    return [
      { kind: "ban", spared: [], banned: atoms.filter((atom): atom is Link => atom !== undefined && "object" in atom) },
    ];
  }
  // A bowl is not used when nothing goes in it, and is not emptied when what is in it stays.
  const movable = context.layout.scene.objects.filter(({ fixed }) => !fixed);
  const banned =
    verb === "empty"
      ? []
      : things
          .filter(isContainer)
          .flatMap((bowl) =>
            movable
              .filter(({ id }) => context.layout.containerOf(id) !== bowl)
              .map(({ id }) => link("inside", id, bowl.id)),
          );
  const contents = things.filter(isContainer).flatMap(({ id }) => context.layout.above(id));
  const isTouching =
    ["touch", "put", "pick", "lift", "remove", "stack", "unstack", "empty", "sort"].includes(verb) &&
    args.remaining.every((arg) => arg.kind === "adverb" && !["left", "right", "down", "back"].includes(arg.value));
  return [{ kind: "ban", spared: isTouching ? [...idsOf(things), ...contents] : [], banned: isTouching ? banned : [] }];
}

export function perform({ verb = "put", negated, args: given }: Command, context: Context): Deed[] {
  const args = new Arguments(given);
  if (negated) return forbid(verb, args, context);
  const slowly = args.adverb("slowly");
  args.adverb("too", "instead", "again", "first", "last");
  const times = args.take("times")?.count ?? 1;
  const spared = args.takeAll("spare").flatMap(({ phrase }) => {
    const isOther = phrase.items.some(({ modifiers }) =>
      modifiers.some((modifier) => modifier.kind === "state" && modifier.state === "other"),
    );
    return isOther || phrase.items[0]!.noun === "thing" ? [] : idsOf(everythingIn(phrase, context, { use: "theme" }));
  });
  if (!Object.hasOwn(VERBS, verb)) throw misfit();
  const deeds = VERBS[verb]!(args, context);
  if (times !== 1 && deeds.some(({ kind }) => kind !== "skill")) throw misfit();
  if (!Number.isInteger(times) || times < 1 || times > MOST_REPEATS)
    throw new Trouble("impossible", `I repeat a motion from 1 to ${MOST_REPEATS} times.`);
  return [
    ...(spared.length > 0 ? [{ kind: "ban" as const, spared, banned: [] }] : []),
    ...(slowly ? [{ kind: "control" as const, word: "slower" as const }] : []),
    ...Array.from({ length: times }, () => deeds).flat(),
  ];
}
