import { planarDistance } from "../../geometry/vector.ts";
import type { Layout } from "../../planning/layout.ts";
import { isContainer, type SceneObject } from "../../scene/graph.ts";
import { SIDES, standsAs } from "../../scene/relations.ts";
import { isStacked, pileBelow } from "./ranks.ts";

export const SPATIAL = {
  near: "nextto",
  left: "leftof",
  right: "rightof",
  front: "infrontof",
  back: "behind",
} as const;

export const isSpatial = (relation: string): relation is keyof typeof SPATIAL => Object.hasOwn(SPATIAL, relation);

/** Whether a person would agree that `a` stands so to `b`. For sides this is looser than what a goal asks. */
export function isRelated(relation: string, a: SceneObject, b: SceneObject, layout: Layout): boolean {
  if (a === b) return false;
  const isAbove = (upper: SceneObject, lower: SceneObject) => layout.above(lower.id).includes(upper.id);
  if (relation === "outside") return !isAbove(a, b);
  if (layout.scene.held === a.id || layout.scene.held === b.id) return false;
  if (relation === "on" && !isContainer(b)) return layout.carrierOf(a.id) === b.id;
  if (relation === "in" && !b.fixed && !isContainer(b)) return false;
  if (relation === "in" || relation === "on" || relation === "from") return isAbove(a, b);
  if (relation === "under") return isAbove(b, a) && !isContainer(a) && !a.fixed;
  if (relation === "near") return standsAs("nextto", a, b);
  if (relation === "away") return !standsAs("nextto", a, b) && !isAbove(a, b) && !isAbove(b, a);
  if (!isSpatial(relation) || isAbove(a, b) || isAbove(b, a)) return false;
  const [x, y] = SIDES[SPATIAL[relation as "left"]];
  return (a.box.center[0] - b.box.center[0]) * x + (a.box.center[1] - b.box.center[1]) * y > 0.01;
}

/** Going by way of it is hardly a detour. */
export function isBetween(object: SceneObject, a: SceneObject, b: SceneObject): boolean {
  const apart = (one: SceneObject, other: SceneObject) => planarDistance(one.box.center, other.box.center);
  const nearest = Math.min(apart(object, a), apart(object, b));
  return (
    nearest > 0.01 &&
    Math.max(apart(object, a), apart(object, b)) < apart(a, b) &&
    apart(object, a) + apart(object, b) < apart(a, b) * 1.35
  );
}

export function isInState(state: string, object: SceneObject, layout: Layout): boolean {
  const { id, color } = object;
  switch (state) {
    case "empty":
      return layout.loadOf(id).length === 0;
    case "full":
      return layout.loadOf(id).length > 0;
    case "stacked":
      return isStacked(object, layout);
    case "loose":
      return layout.loadOf(id).length === 0 && pileBelow(id, layout).length === 0 && !layout.containerOf(id);
    case "sorted":
      return layout.containerOf(id)?.color === color;
    case "unmatched":
      return !layout.scene.objects.some(
        (other) => !other.fixed && other.color === color && isContainer(other) !== isContainer(object),
      );
    default:
      return state === "held" && layout.scene.held === id;
  }
}
