import { bottomOf, topOf } from "../geometry/box.ts";
import type { Vec2 } from "../geometry/vector.ts";
import { findObject, type Relation, type SceneGraph, type SceneObject } from "../scene/graph.ts";
import { type SpatialPredicate, standsAs } from "../scene/relations.ts";
import type { Action, PlaceAction } from "./action.ts";
import { freeSpots, movedTo, spotOf } from "./spots.ts";

/** The scene as an action should leave it. Relations are exact; a place that the action leaves open is a likely guess. */
export function sceneAfter(scene: SceneGraph, action: Action): SceneGraph {
  const subject = action.object;
  const relations = scene.relations.filter((relation) => relation.subject !== subject);
  if (action.action === "pick") return { objects: scene.objects, relations, held: subject };
  const [predicate, target] = action.relations[0]!;
  const [object, carrier] = [findObject(scene, subject)!, findObject(scene, target)!];
  const floor = predicate === "inside" ? bottomOf(carrier.box) + (carrier.floorThickness ?? 0) : topOf(carrier.box);
  const spot = action.at ?? (carrier.fixed ? likelySpot(object, action, scene) : spotOf(carrier));
  const placed = movedTo(object, spot, floor + object.box.size[2] / 2);
  const inherited = relations.filter((r) => predicate === "ontop" && r.subject === target && r.relation === "in");
  const gained: Relation[] = [
    { subject, relation: predicate === "inside" ? "in" : "on", object: target },
    ...inherited.map((relation) => ({ ...relation, subject })),
  ];
  return {
    objects: scene.objects.map((other) => (other === object ? placed : other)),
    relations: [...relations, ...gained],
  };
}

function likelySpot(object: SceneObject, { relations, avoid = [] }: PlaceAction, scene: SceneGraph): Vec2 {
  const spatial = relations.slice(1) as [SpatialPredicate, string][];
  const stands =
    (spot: Vec2) =>
    ([predicate, target]: [SpatialPredicate, string]) =>
      standsAs(predicate, movedTo(object, spot), findObject(scene, target)!);
  const near = spotOf(findObject(scene, spatial[0]?.[1] ?? object.id)!);
  const spots = freeSpots(object, scene, near);
  return spots.find((spot) => spatial.every(stands(spot)) && !avoid.some(stands(spot))) ?? spots[0] ?? near;
}
