import type { Action } from "../planning/action.ts";
import type { Literal } from "../planning/demands.ts";
import { allOf, atomsOf, type Formula, not } from "../planning/formula.ts";
import { type Goal, goalHolds } from "../planning/goal.ts";
import { Layout } from "../planning/layout.ts";
import { sceneAfter } from "../planning/predict.ts";
import { solutions } from "../planning/search.ts";
import { spotOf } from "../planning/spots.ts";
import { findObject, type SceneGraph } from "../scene/graph.ts";
import { type Context, sureIds, type Task, Trouble } from "./grounding/context.ts";
import type { Intent } from "./intent.ts";

/** A goal, with what the search expects of it. */
interface PlannedGoal {
  task: Task;
  goal: Goal;
  before: SceneGraph;
  after: SceneGraph;
  literals: Literal[];
  actions: Action[];
}

export interface Step {
  intent: Intent;
  planned?: PlannedGoal;
}

/** A reading whose goal holds already is less likely to be the one meant. */
const IDLE = 0.15;

function plan(task: Task, before: SceneGraph, untouched: string[], context: Context): PlannedGoal {
  const bans = context.banned.filter(({ subject }) => task.themes.some(({ ids }) => ids.includes(subject))).map(not);
  const goal: Goal = { formula: allOf([task.formula, ...bans]), ...(untouched.length > 0 && { untouched }) };
  const found = solutions(goal, before, context.abilities).next();
  if (found.done) throw new Trouble("impossible", found.value);
  return { task, goal, before, after: found.value.actions.reduce(sceneAfter, before), ...found.value };
}

const stepOf = (planned: PlannedGoal): Step => ({
  intent: { kind: "goal", goal: planned.goal, summary: planned.task.summary },
  planned,
});

/** The supports that the search chose. With them fixed, what a later clause was understood against comes true. */
const choicesOf = ({ literals }: PlannedGoal): Formula[] =>
  literals
    .filter(({ wanted, atom }) => wanted && ["ontop", "inside", "holding"].includes(atom.op))
    .map(({ atom }) => atom);

/** Where it expects things to land on the table. */
const landingsOf = ({ actions, after }: PlannedGoal): Formula[] =>
  [...new Set(actions.map(({ object }) => object))]
    .filter((id) => after.relations.some(({ subject, object }) => subject === id && findObject(after, object)?.fixed))
    .map((subject) => ({ op: "at", subject, point: spotOf(findObject(after, subject)!) }));

/** Commits earlier goals to the outcome that was predicted for them, down to exact points if `exactly`. */
export function pinned(steps: Step[], exactly: boolean): Step[] {
  return steps.map((step) => {
    const { planned } = step;
    if (!planned) return step;
    const isOpen = (formula: Formula): boolean =>
      formula.op === "and" ? formula.parts.some(isOpen) : formula.op !== "not" && !("subject" in formula);
    const pins = [...(isOpen(planned.task.formula) ? choicesOf(planned) : []), ...(exactly ? landingsOf(planned) : [])];
    return pins.length > 0
      ? stepOf({
          ...planned,
          goal: { ...planned.goal, formula: allOf([...pins, planned.task.formula, ...bansIn(planned)]) },
        })
      : step;
  });
}

const bansIn = ({ goal, task }: PlannedGoal): Formula[] =>
  goal.formula !== task.formula && goal.formula.op === "and" ? goal.formula.parts.filter(({ op }) => op === "not") : [];

/**
 * Adds a task, as a step of its own or as part of the goal before it: "red on blue and blue on green" is one tower,
 * which only the planner can put in order. `join` is `must` for a second place given to the same thing.
 */
export function addTask(
  steps: Step[],
  task: Task,
  join: "no" | "may" | "must",
  untouched: string[],
  context: Context,
): Step[] {
  const { scene } = context.layout;
  if (goalHolds({ formula: task.formula }, scene)) context.doubt += IDLE;
  const last = steps.at(-1)?.planned;
  const overlaps = last && sureIds(task.themes).some((id) => sureIds(last.task.themes).includes(id));
  let planned: PlannedGoal;
  let earlier: Step[];
  if (last?.task.joinable && task.joinable && (join === "must" || (join === "may" && !overlaps))) {
    const formula = allOf([...(context.refersBack ? choicesOf(last) : []), last.task.formula, task.formula]);
    const summary = join === "must" ? last.task.summary : `${last.task.summary} ${task.summary}`;
    planned = plan(
      { ...task, formula, summary, themes: [...last.task.themes, ...task.themes] },
      last.before,
      untouched,
      context,
    );
    earlier = steps.slice(0, -1);
  } else {
    planned = plan(task, scene, untouched, context);
    earlier = pinned(
      steps,
      atomsOf(task.formula).some(({ op }) => op === "at"),
    );
  }
  if (planned.actions.length > 0 && !task.undoes && !context.earlier.includes(planned.before))
    context.earlier = [...context.earlier, planned.before];
  remember(task, planned, context);
  return [...earlier, stepOf(planned)];
}

function remember({ themes, landmarks }: Task, { literals, after }: PlannedGoal, context: Context): void {
  const atoms = literals.filter(({ wanted }) => wanted).map(({ atom }) => atom);
  const isUsed = (id: string) => atoms.some((atom) => atom.subject === id || ("object" in atom && atom.object === id));
  const chosen = themes.flatMap(({ ids, count }) =>
    count ? ids.filter(isUsed).filter((id, _, used) => used.length <= count || !context.named.includes(id)) : ids,
  );
  context.themes = [...new Set(chosen)];
  context.chosenFrom = themes.some(({ count }) => count) ? themes.flatMap(({ ids }) => ids) : [];
  context.landmarks = [...new Set(landmarks)].filter((id, _, all) => all.length === 1 || isUsed(id));
  context.named = [...context.named, ...context.themes, ...context.landmarks];
  context.handled = [...new Set([...context.handled, ...context.themes])];
  context.layout = new Layout(after);
}
