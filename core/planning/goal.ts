import { findObject, type SceneGraph } from "../scene/graph.ts";
import { bddlNames, writeFormula } from "./bddl-text.ts";
import { atomsOf, type Formula, holds } from "./formula.ts";

export interface Goal {
  formula: Formula;
  /** Things that no plan may pick up. */
  untouched?: string[];
}

/**
 * Whether the command has been carried out. The hand must be empty unless the goal is to hold that thing, and a thing
 * that has left the scene does not count as being out of a bowl or away from a block.
 */
export function goalHolds({ formula }: Goal, scene: SceneGraph): boolean {
  const mayHold = atomsOf(formula).some((atom) => atom.op === "holding" && atom.subject === scene.held);
  return (scene.held === undefined || mayHold) && !deniesMissingThing(formula, scene) && holds(formula, scene);
}

function deniesMissingThing(formula: Formula, scene: SceneGraph): boolean {
  if (formula.op === "and") return formula.parts.some((part) => deniesMissingThing(part, scene));
  return formula.op === "not" && atomsOf(formula).some((atom) => !findObject(scene, atom.subject));
}

export const goalToBddl = (goal: Goal, scene: SceneGraph): string =>
  writeFormula(goal.formula, scene, bddlNames(scene));
