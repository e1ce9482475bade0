import { findObject, type SceneGraph } from "../scene/graph.ts";
import type { Abilities, Action } from "./action.ts";
import { type Commitment, commit, Estimator, optionsOf } from "./choices.ts";
import { demandsOf, type Literal, type Problem } from "./demands.ts";
import { atomsOf, type Formula } from "./formula.ts";
import { type Goal, goalHolds } from "./goal.ts";
import { Layout } from "./layout.ts";
import { orderMoves } from "./order.ts";
import { sceneAfter } from "./predict.ts";
import { distinctSpots, freeSpots, movedTo } from "./spots.ts";

export { describeAction } from "./describe.ts";

/** Nodes spent on proving that the next plan is the shortest. After that the search takes the first that it can finish. */
const PATIENCE = 1500;
const MOST_NODES = 10_000;
const SPOTS_TO_TRY = 4;

/** One way to meet a goal: the literals chosen, and the shortest plan for them. */
export interface Solution {
  literals: Literal[];
  actions: Action[];
}

interface Node extends Commitment {
  /** The plan's length once nothing is open; until then, a length that no plan from here can beat. */
  cost: number;
  depth: number;
  actions?: Action[];
}

/** Plans that reach the goal, shortest first. When there are no more, returns the reason as a sentence. */
export function* plans(goal: Goal, scene: SceneGraph, abilities: Abilities): Generator<Action[], string> {
  if (goalHolds(goal, scene)) {
    yield [];
    return "There is nothing to do.";
  }
  const search = solutions(goal, scene, abilities);
  for (let found = search.next(); ; found = search.next()) {
    if (found.done) return found.value;
    yield* keepingPointsFree(found.value.actions, scene);
  }
}

/** A* over the goal's choices (which bowl, which order). Each full set of choices is then ordered by its own search. */
export function* solutions(goal: Goal, scene: SceneGraph, abilities: Abilities): Generator<Solution, string> {
  const problem: Problem = { layout: new Layout(scene), abilities, untouched: goal.untouched ?? [] };
  const estimator = new Estimator(problem.layout);
  const frontier: Node[] = [];
  const offered = new Set<string>();
  // Each thing that moves takes a pick and a place, less the pick of what is in the hand and the place of what will be.
  const saved = (scene.held ? 1 : 0) + (atomsOf(goal.formula).some(({ op }) => op === "holding") ? 1 : 0);
  let reason: string | undefined;
  let [nodes, nodesAtLastPlan] = [0, 0];

  const consider = (formula: Formula, parent: Commitment, depth: number) => {
    nodes++;
    const commitment = commit(formula, parent);
    const demands = demandsOf(commitment.literals, problem);
    if (typeof demands === "string") {
      reason ??= demands;
    } else if (commitment.open.length > 0) {
      const more = estimator.moreMoves(commitment.open, demands.moving);
      frontier.push({ ...commitment, depth, cost: 2 * (demands.moving.size + more) - saved });
    } else {
      const actions = orderMoves(demands, problem);
      if (typeof actions === "string") reason ??= actions;
      else frontier.push({ ...commitment, depth: Number.POSITIVE_INFINITY, cost: actions.length, actions });
    }
  };

  consider(goal.formula, { literals: [], open: [] }, 0);
  while (frontier.length > 0) {
    const node = takeBest(frontier, nodes - nodesAtLastPlan > PATIENCE || nodes > MOST_NODES);
    if (node.actions) {
      const key = JSON.stringify(node.actions.map((action) => JSON.stringify(action)).sort());
      if (offered.has(key)) continue;
      offered.add(key);
      yield { literals: node.literals, actions: node.actions };
      nodesAtLastPlan = nodes;
    } else if (nodes > MOST_NODES) {
      return "There are too many ways to try that. Name fewer things, or say which goes where.";
    } else {
      const [choice, ...open] = node.open;
      for (const option of optionsOf(choice!, problem.layout))
        consider(option, { literals: node.literals, open }, node.depth + 1);
    }
  }
  return offered.size > 0
    ? "I found no other way to do that."
    : (reason ?? "There is no way to arrange things like that.");
}

function takeBest(frontier: Node[], hurried: boolean): Node {
  const deeper = (a: Node, b: Node) => (a.depth === b.depth ? 0 : a.depth > b.depth ? -1 : 1);
  const compare = (a: Node, b: Node) => (hurried ? deeper(a, b) || a.cost - b.cost : a.cost - b.cost || deeper(a, b));
  const best = frontier.reduce((best, node, index) => (compare(node, frontier[best]!) < 0 ? index : best), 0);
  return frontier.splice(best, 1)[0]!;
}

/** A thing set down anywhere might land on a point that a later move needs, as in a swap. This gives it a spot. */
function* keepingPointsFree(actions: Action[], scene: SceneGraph): Generator<Action[]> {
  const isLoose = (action: Action) =>
    action.action === "place" &&
    !action.at &&
    !action.avoid &&
    action.relations.length === 1 &&
    findObject(scene, action.relations[0]![1])!.fixed;
  const reserved = actions.flatMap((action) =>
    action.action === "place" && action.at
      ? [{ ...movedTo(findObject(scene, action.object)!, action.at), id: "" }]
      : [],
  );
  for (let choice = 0; choice < SPOTS_TO_TRY && reserved.length > 0 && actions.some(isLoose); choice++) {
    let now = scene;
    const spotted = actions.map((action) => {
      const crowded = { ...now, objects: [...now.objects, ...reserved] };
      const at =
        isLoose(action) && distinctSpots(freeSpots(findObject(now, action.object)!, crowded), SPOTS_TO_TRY)[choice];
      const step = at ? { ...action, at } : action;
      now = sceneAfter(now, step);
      return step;
    });
    if (!spotted.some(isLoose)) yield spotted;
  }
  yield actions;
}
