import { planarDistance } from "../geometry/vector.ts";
import type { Abilities } from "../planning/action.ts";
import { capitalize } from "../planning/describe.ts";
import { widestGap } from "../robot/jaws.ts";
import type { Manipulator } from "../robot/model.ts";
import { isContainer, nameOf, type SceneObject } from "../scene/graph.ts";

/** The least that the jaws must open beyond a thing's width. */
export const LEAST_ROOM = 0.008;

const widthOf = ({ box }: SceneObject) => Math.min(box.size[0], box.size[1]);
const centimetres = (metres: number) => `${(metres * 100).toFixed(0)} cm`;

export function abilitiesOf(robot: Manipulator): Abilities {
  const outOfReach = (object: SceneObject) =>
    !object.fixed && planarDistance(object.box.center, robot.shoulder) > robot.reach
      ? `${capitalize(nameOf(object))} is out of my reach.`
      : undefined;
  return {
    whyNotPick(object) {
      const name = capitalize(nameOf(object));
      if (!robot.gripper) return "This robot has no gripper, so it cannot pick things up.";
      if (object.fixed) return `${name} does not move.`;
      const widest = widestGap(robot.gripper) - LEAST_ROOM;
      if (widthOf(object) > widest) {
        return `${name} is ${centimetres(widthOf(object))} wide, and my gripper can hold ${centimetres(widest)} at most.`;
      }
      return outOfReach(object);
    },
    whyNotPlace(object, predicate, target) {
      const [name, targetName] = [capitalize(nameOf(object)), capitalize(nameOf(target))];
      if (predicate === "inside") {
        if (!isContainer(target)) return `${targetName} is not a container, so nothing can go in it.`;
        if (widthOf(object) >= widthOf(target)) return `${name} does not fit in ${nameOf(target)}.`;
      } else if (isContainer(target)) {
        return `${targetName} is open at the top, so things can go in it but not on it.`;
      } else if (widthOf(target) < widthOf(object) / 2) {
        return `${name} would not balance on ${nameOf(target)}.`;
      }
      return outOfReach(target);
    },
  };
}
