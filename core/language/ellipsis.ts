import { isContainer } from "../scene/graph.ts";
import { everythingIn } from "./grounding/candidates.ts";
import { type Context, idsOf } from "./grounding/context.ts";
import { type Argument, type Command, type Phrase, pronounPhrase } from "./syntax.ts";

const MARKS = ["too", "instead", "again"];
const theme = (phrase: Phrase): Argument => ({ kind: "theme", phrase });
const has = ({ args }: Command, ...kinds: Argument["kind"][]) => args.some(({ kind }) => kinds.includes(kind));
const says = ({ args }: Command, ...values: string[]) =>
  args.some((arg) => arg.kind === "adverb" && values.includes(arg.value));

/** "Again", "do that once more", "a bit more". */
export const asksToRepeat = (command: Command): boolean =>
  !command.negated &&
  (command.verb === "repeat" || (!command.verb && says(command, "again"))) &&
  command.args.every((arg) =>
    arg.kind === "theme"
      ? arg.phrase.items[0]!.pronoun === "it"
      : arg.kind === "adverb"
        ? MARKS.includes(arg.value)
        : arg.kind === "amount" && arg.unit === "vague",
  );

/** "Not the red one, the blue one" takes back what was said before, as "no" and "I mean" do. */
export const isCorrection = (command: Command, links: string[]): boolean =>
  links.includes("correction") ||
  (!command.verb && command.args[0]?.kind === "except" && !!command.args[0].exception.instead);

/**
 * The full commands that one with words left out may stand for, given the command before it. `follows` says that
 * the two are in the same text.
 */
export function completions(command: Command, links: string[], follows: boolean, context: Context): Command[] {
  if (command.verb && command.verb !== "repeat") return [command];
  const previous = context.command;
  const contrast =
    command.args[0]?.kind === "except" && command.args[0].exception.instead ? command.args[0].exception : undefined;
  const rest = command.args.filter((arg) => !(arg.kind === "adverb" && MARKS.includes(arg.value)));
  const named =
    contrast?.instead ??
    (rest[0]?.kind === "theme" ? rest[0].phrase : rest[0]?.kind === "with" ? rest[0].phrase : undefined);
  const isLinked =
    follows ||
    links.some((link) => link !== "sentence" && link !== "comma") ||
    rest.length < command.args.length ||
    !!contrast;
  const negated =
    command.negated ||
    (follows &&
      previous?.negated &&
      !links.some((link) => ["but", "sentence", "then"].includes(link)) &&
      !says(command, "instead") &&
      (links.includes("or") || links.includes("and")));
  // "On the green but one": a word that contrasts must be followed by something to contrast.
  const isUnnamed = named?.items.every(
    ({ noun, pronoun, among, modifiers }) => !noun && !pronoun && !among && modifiers.length === 0,
  );
  if (isUnnamed && rest.length === 1 && (command.negated || links.includes("but"))) return [];
  if (named && rest.length === 1 && !command.negated) {
    if (previous && isLinked)
      return substitutions(
        { ...previous, negated },
        named,
        contrast?.phrase,
        isCorrection(command, links) || says(command, "instead"),
        context,
      );
    return [{ ...command, verb: "put", args: [theme(named)] }];
  }
  if (command.verb || (command.negated && rest.every(({ kind }) => kind === "amount"))) return [];
  const isMotion = !has(command, "theme", "place", "source", "level", "order", "shape", "spot", "body");
  if (isMotion && previous && isLinked && !says(command, "home", "rest")) {
    if (previous.verb === "turn")
      return [
        { ...command, verb: "turn", args: [...command.args, ...previous.args.filter(({ kind }) => kind === "body")] },
      ];
    const wasShift = has(previous, "theme") && !has(previous, "place") && previous.verb === "put";
    if (wasShift && follows) return [{ ...command, verb: "put", args: [theme(pronounPhrase("it")), ...command.args] }];
  }
  const verb =
    has(command, "source") && !has(command, "place")
      ? "remove"
      : says(command, "bycolor") && !has(command, "place")
        ? "sort"
        : "put";
  const needsTheme = !has(command, "theme", "level") && has(command, "place") && previous && isLinked;
  const args = needsTheme
    ? [theme(pronounPhrase(context.themes.length > 1 ? "them" : "it")), ...command.args]
    : command.args;
  return [{ ...command, verb, negated, args }];
}

/** The last command with another thing in it: "and the blue one", "no, the green bowl". */
function substitutions(
  previous: Command,
  named: Phrase,
  contrasted: Phrase | undefined,
  corrects: boolean,
  context: Context,
): Command[] {
  const fitting = (phrase: Phrase) =>
    everythingIn(
      phrase,
      { ...context, themes: [], landmarks: context.landmarks, named: [] },
      { use: "from", lenient: true },
    );
  const things = named.items[0]!.pronoun ? [] : fitting(named);
  const isOld = (ids: string[]) => !contrasted || idsOf(fitting(contrasted)).some((id) => ids.includes(id));
  const place = previous.args.findLast((arg) => arg.kind === "place");
  const kept = previous.args.filter(({ kind }) => !["theme", "source", "except"].includes(kind));
  const samePlace = place?.object.items[0]?.pronoun
    ? kept.map((arg) => (arg === place ? { kind: "adverb" as const, value: "there" } : arg))
    : kept;
  const asTheme = { ...previous, args: [theme(named), ...samePlace] };
  if (!place) return has(previous, "theme") ? [asTheme] : [];
  const asPlace = {
    ...previous,
    args: [
      theme(pronounPhrase(context.themes.length > 1 ? "them" : "it")),
      ...kept.map((arg) => (arg === place ? { ...place, object: named } : arg)),
    ],
  };
  const onlyContainers = things.length > 0 && things.every(isContainer);
  if (!corrects) return onlyContainers ? [] : [asTheme];
  const mayBePlace = place.relation !== "in" || things.some(isContainer);
  return [
    ...(isOld(context.themes) && !onlyContainers ? [asTheme] : []),
    ...(isOld(context.landmarks) && mayBePlace ? [asPlace] : []),
  ];
}
