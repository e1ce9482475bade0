import { type Argument, type Command, only, type Phrase } from "../syntax.ts";
import { argument } from "./arguments.ts";
import { constituent, costing, either, map, optional, type Rule, sequence, word } from "./combinators.ts";
import { determiner, nominal } from "./nominals.ts";
import { phrase } from "./phrases.ts";

// A command is a verb and a bag of arguments in any order. Which arguments make sense is for each verb to say.

const themesIn = (args: Argument[]) => args.filter(({ kind }) => kind === "theme").length;

/** The thing acted on seldom follows another noun phrase; more often it is the end of that phrase's list. */
const lateThemeCost = ([first, ...rest]: Argument[]) =>
  first && ("object" in first || "phrase" in first || "exception" in first) && themesIn(rest) > 0 ? 0.7 : 0;

/** Arguments in a row, of which at most one is a bare noun phrase. */
function argumentsUpTo(most: number): Rule<Argument[]> {
  const none: Rule<Argument[]> = (_, at) => [{ value: [], end: at, cost: 0 }];
  if (most === 0) return none;
  const rest = argumentsUpTo(most - 1);
  return constituent(() =>
    either(
      none,
      costing(
        lateThemeCost,
        sequence([costing(0.02, argument), rest], ([first, others]) =>
          themesIn([first, ...others]) > 1 ? undefined : [first, ...others],
        ),
      ),
    ),
  );
}

const trailing = argumentsUpTo(7);
const leading = costing((args: Argument[]) => (args.length > 0 ? 0.3 : 0), argumentsUpTo(2));
const command = (verb: string | undefined, negated: unknown, args: Argument[]): Command | undefined =>
  themesIn(args) > 1 ? undefined : { kind: "command", verb, negated: !!negated, args };
const theme = (things: Phrase): Argument => ({ kind: "theme", phrase: things });

const inIt = sequence([word("preposition", "in", "on"), word("pronoun", "it", "them")], () => null);
/** A phrase that ends at its noun, so that it is plain where the next one starts. */
const single = map(nominal(determiner), (found) => (found.noun ? only(found) : undefined));
/** With no preposition to say how two things relate, the second must be a container. */
const into = (things: Phrase, object: Phrase, not?: unknown) =>
  command(not ? "put" : "contain", not, [theme(things), { kind: "place", relation: "in", object }]);

function verblessCost({ args, negated }: Command): number {
  const says = (...kinds: Argument["kind"][]) => args.some(({ kind }) => kinds.includes(kind));
  const goes = says("place", "source", "side", "level", "order", "shape", "amount", "spot");
  if (negated && !goes) return 3;
  return says("theme", "level", "order", "shape") ? (goes ? 0.5 : says("adverb") ? 1 : 2) : 1.5;
}

export const imperative: Rule<Command> = constituent(() => {
  const never = optional(word("never"));
  const lead = optional(either(word("modal"), word("have done")));
  return either(
    sequence([leading, never, lead, word("verb"), trailing], ([before, not, , verb, after]) =>
      command(verb, not, [...before, ...after]),
    ),
    // "The red block should (not) be moved into the bowl", "I'd like it to be on the table".
    sequence(
      [
        never,
        phrase,
        word("modal"),
        optional(word("not")),
        optional(word("be")),
        optional(
          either(
            word("verb"),
            map(word("participle"), () => "put"),
          ),
        ),
        trailing,
      ],
      ([wishNot, things, , not, be, verb, after]) =>
        (be || verb) && !(wishNot && not)
          ? command(verb ?? "put", wishNot || not, [theme(things), ...after])
          : undefined,
    ),
    costing(
      0.2,
      sequence(
        [
          word("let"),
          phrase,
          either(
            word("verb"),
            map(word("be"), () => "put"),
          ),
          trailing,
        ],
        ([, things, verb, after]) => command(verb, false, [theme(things), ...after]),
      ),
    ),
    // "Move it so that it is next to the bowl", "arrange them so that red is on blue".
    sequence(
      [
        word("verb", "put", "sort"),
        phrase,
        word("so that"),
        phrase,
        either(word("is"), word("verb", "put")),
        optional(word("not")),
        trailing,
      ],
      ([, things, , subject, , not, after]) => {
        const { pronoun, noun, modifiers, determiner } = subject.items[0]!;
        const isSame = pronoun || (!noun && modifiers.length === 0 && determiner !== "no");
        return after.length > 0
          ? command(not ? "expel" : "put", false, [theme(isSame ? things : subject), ...after])
          : undefined;
      },
    ),
    // "Each bowl should get its own block".
    costing(
      0.1,
      sequence(
        [phrase, optional(word("modal")), word("receives"), phrase, optional(inIt)],
        ([target, modal, verb, things]) =>
          modal || verb === "gets" || target.items[0]!.determiner === "each"
            ? command("fill", false, [theme(target), { kind: "with", phrase: things }])
            : undefined,
      ),
    ),
    // "Give the green bowl the yellow block".
    sequence([never, word("gives"), single, phrase], ([not, , target, things]) => into(things, target, not)),
    // "Red block, green bowl".
    costing(
      1.5,
      sequence([optional(word("verb", "put")), single, single], ([, thing, target]) => into(thing, target)),
    ),
    sequence([word("for"), phrase], ([, things]) => command(undefined, false, [theme(things)])),
    sequence([word("ensure"), phrase, word("is"), optional(word("not")), trailing], ([, things, , not, after]) =>
      command(not ? "expel" : "put", false, [theme(things), ...after]),
    ),
    sequence(
      [
        word("ensure"),
        phrase,
        either(
          word("verb"),
          sequence([word("is"), word("state", "empty", "sorted")], ([, name]) => (name === "empty" ? name : "sort")),
        ),
        trailing,
      ],
      ([, things, verb, after]) => command(verb, false, [theme(things), ...after]),
    ),
    costing(
      verblessCost,
      sequence([never, trailing], ([not, args]) => (args.length > 0 ? command(undefined, not, args) : undefined)),
    ),
  );
});
