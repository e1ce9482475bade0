import type { Division, Segment } from "./grammar/utterance.ts";
import { type Context, HANDICAPS, misfit, type Task, Trouble } from "./grounding/context.ts";
import { bestReading, corrects, nothingToDo, type Outcome, type Progress, refersBack } from "./reading.ts";

/** A clause in the order in which it is to be done. `after` is one said earlier but done later, which "it" may refer to. */
interface Turn {
  segment: Segment;
  after?: Segment;
}

const linked = (segment: Segment | undefined, ...links: string[]) =>
  !!segment?.links.some((link) => links.includes(link));
const isCondition = (segment?: Segment) => segment?.readings[0]?.value.kind === "condition";
const saysFirst = ({ readings }: Segment) => {
  const clause = readings[0]!.value;
  return clause.kind === "command" && clause.args.some((arg) => arg.kind === "adverb" && arg.value === "first");
};

const isBan = ({ readings }: Segment) =>
  readings.some(({ value }) => value.kind === "command" && (value.negated || value.verb === "spare"));

function sentencesOf(segments: Segment[]): Segment[][] {
  const sentences: Segment[][] = [];
  for (const segment of segments) {
    if (sentences.length === 0 || (linked(segment, "sentence") && !linked(segment, "otherwise"))) sentences.push([]);
    sentences.at(-1)!.push(segment);
  }
  return sentences;
}

/** Puts "A after B", "before A, B", "A, but first B" and "A if B" in the order of doing. */
function inOrder(sentence: Segment[], earlier: Turn[]): Turn[] {
  const turns = [...earlier];
  let runStart = turns.length;
  sentence.forEach((segment, index) => {
    const previous = sentence[index - 1];
    const opens = (at: number) =>
      at === 0 ||
      linked(sentence[at], "and", "then", "but") ||
      (linked(sentence[at], "comma") && at + 1 < sentence.length);
    const isLast = index + 1 === sentence.length || linked(sentence[index + 1], "otherwise");
    const afterIt = linked(segment, "after") && !opens(index);
    const beforeIt = linked(previous, "before") && opens(index - 1);
    const goesFirst =
      linked(segment, "earlier") || (linked(segment, "but") && (linked(segment, "first") || saysFirst(segment)));
    const isAfterthought = isCondition(segment) && previous !== undefined && isLast;
    if (linked(segment, "then", "otherwise") || isCondition(previous)) runStart = turns.length;
    const last = turns.at(-1)?.segment;
    if (!last || !(afterIt || beforeIt || goesFirst || isAfterthought)) {
      turns.push({ segment });
      return;
    }
    // The one that is now second must not be joined to the one that has moved ahead of it.
    const at = isAfterthought ? Math.min(runStart, turns.length - 1) : turns.length - 1;
    const displaced = turns[at]!;
    turns.splice(
      at,
      1,
      { segment: { ...segment, links: [...displaced.segment.links, "then"] }, after: last },
      { segment: { ...displaced.segment, links: ["then"] } },
    );
  });
  return turns;
}

function readTurns(turns: Turn[], start: Progress, chosen: Map<number, string>): Outcome {
  let progress = start;
  let beforeLast = start;
  let score = 0;
  let condition: boolean | undefined;
  let isSkipping = false;
  for (const [index, { segment, after }] of turns.entries()) {
    if (linked(segment, "otherwise")) {
      if (condition === undefined) return { score: HANDICAPS.misfit, result: misfit() };
      isSkipping = condition;
    } else if (linked(segment, "sentence") || isCondition(segment)) isSkipping = false;
    const isAlternative =
      index > 0 &&
      linked(segment, "or") &&
      !linked(segment, "otherwise", "correction") &&
      !progress.context.command?.negated;
    if (isSkipping || isAlternative) continue;
    if (index > 0 && corrects(segment) && !progress.context.command?.negated) {
      progress = {
        ...progress,
        steps: beforeLast.steps,
        context: { ...progress.context, layout: beforeLast.context.layout },
      };
    }
    beforeLast = progress;
    const primed = after && bestReading(after, progress, {}).result;
    let intended: Task | undefined;
    if (primed && !(primed instanceof Trouble)) {
      intended = primed.steps.at(-1)?.planned?.task;
      const { themes, landmarks } = primed.context;
      progress = { ...progress, context: { ...progress.context, themes, landmarks } };
    }
    const outcome = bestReading(segment, progress, {
      next: turns[index + 1]?.segment,
      intended,
      chosen: chosen.get(segment.at),
    });
    score += outcome.score;
    if (outcome.result instanceof Trouble) return { ...outcome, score };
    progress = outcome.result;
    if (progress.condition) {
      if (index + 1 === turns.length) return { score, result: new Trouble("vague", "And what should I do if so?") };
      condition = progress.condition.isMet;
      isSkipping = !condition;
    }
  }
  return { score, result: progress.steps.length > 0 ? progress : { ...progress, steps: [nothingToDo(progress)] } };
}

/** A ban holds for the whole text, wherever in it it is said, so a text that has one is read again knowing it. */
function readDivision({ segments }: Division, context: Context, chosen: Map<number, string>): Outcome {
  const turns = sentencesOf(segments).reduce<Turn[]>((earlier, sentence) => inOrder(sentence, earlier), []);
  const start: Progress = { context, steps: [], spared: [], follows: false };
  const outcome = readTurns(turns, start, chosen);
  const { result } = outcome;
  if (result instanceof Trouble || result.spared.length + result.context.banned.length === 0) return outcome;
  // "Put it down, then don't touch it" spares it only from then on.
  const fromNowOn = turns.some(({ segment }) => isBan(segment) && (linked(segment, "then") || refersBack(segment)));
  if (fromNowOn && result.context.banned.length === 0) return outcome;
  const knowing = { ...context, spared: [...context.spared, ...result.spared], banned: result.context.banned };
  return readTurns(turns, { ...start, context: knowing, spared: result.spared }, chosen);
}

/** The likeliest meaning of a whole text, or the likeliest reason why it has none. */
export function interpret(divisions: Division[], context: Context, chosen: Map<number, string>): Outcome {
  let best: Outcome = { score: Number.POSITIVE_INFINITY, result: misfit() };
  for (const division of divisions) {
    if (division.cost >= best.score) break;
    const outcome = readDivision(division, context, chosen);
    if (outcome.score + division.cost < best.score) best = { ...outcome, score: outcome.score + division.cost };
  }
  return best;
}
