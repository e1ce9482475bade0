import { Trouble } from "../grounding/context.ts";
import { select } from "../grounding/select.ts";
import { takeTheme } from "./arguments.ts";
import type { Verb } from "./verb.ts";

export const simple =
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

export const point: Verb = (args, context) => {
  const phrase = takeTheme(args) ?? args.take("place", ({ directed }) => !!directed)?.object;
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
