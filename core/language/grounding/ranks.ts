import { planarDistance } from "../../geometry/vector.ts";
import type { Layout } from "../../planning/layout.ts";
import { isContainer, type SceneObject } from "../../scene/graph.ts";
import { gapBetween } from "../../scene/relations.ts";

/** Differences smaller than these are within what a camera gets wrong, so they settle nothing. */
const SAME_PLACE = 0.002;
const SAME_SIZE = 0.12;

/** The things that it stands on, from the one just below it down to the one on the table or in a container. */
export function pileBelow(id: string, layout: Layout): string[] {
  const below = new Set<string>();
  for (let next = layout.carrierOf(id); next && !below.has(next); next = layout.carrierOf(next)) {
    const carrier = layout.objects.get(next);
    if (!carrier || carrier.fixed || isContainer(carrier)) break;
    below.add(next);
  }
  return [...below];
}

export const isStacked = (object: SceneObject, layout: Layout): boolean =>
  !object.fixed &&
  !isContainer(object) &&
  (layout.loadOf(object.id).length > 0 || pileBelow(object.id, layout).length > 0);

/** Every tower, from the bottom up. */
export const pilesIn = (layout: Layout): string[][] =>
  layout.scene.objects
    .filter((object) => isStacked(object, layout) && pileBelow(object.id, layout).length === 0)
    .map(({ id }) => [id, ...layout.above(id)]);

/** How far along a scale a thing is, lowest first, and the least difference that counts. */
function measureFor(scale: string, layout: Layout, from?: SceneObject): [(object: SceneObject) => number, number] {
  const range = (object: SceneObject) => planarDistance(object.box.center, from?.box.center ?? [0, 0]);
  const bulk = ({ box }: SceneObject) => Math.log(box.size[0] * box.size[1] * box.size[2]) / 3;
  const opposite = { right: "left", far: "near", back: "front", small: "big", short: "tall", empty: "full" }[scale];
  if (opposite) {
    const [measure, tolerance] = measureFor(opposite, layout, from);
    return [(object) => -measure(object), tolerance];
  }
  if (scale === "near")
    return [from && !from.fixed ? (object) => Math.max(-1, gapBetween(object, from)) : range, SAME_PLACE];
  if (scale === "front") return [({ box }) => box.center[0], SAME_PLACE];
  if (scale === "big") return [(object) => -bulk(object), SAME_SIZE];
  if (scale === "tall") return [({ box }) => -Math.log(box.size[2]), SAME_SIZE];
  if (scale === "full") return [({ id }) => -layout.above(id).length, 0.5];
  if (scale === "top") return [({ id }) => layout.above(id).length, 0.5];
  if (scale === "bottom") return [({ id }) => pileBelow(id, layout).length, 0.5];
  return [({ box }) => -box.center[1], SAME_PLACE];
}

/** Those that come `first` to `last` on a scale (counting from 1), with any that tie with them. */
export function ranked(
  objects: SceneObject[],
  scale: string,
  [first, last]: [number, number],
  layout: Layout,
  from?: SceneObject,
): SceneObject[] {
  if (scale === "middle") return middleOf(objects, layout);
  const [measure, tolerance] = measureFor(scale, layout, from);
  if (scale === "top" || scale === "bottom") {
    const stacked = objects.filter((object) => isStacked(object, layout));
    const start = Math.min(...stacked.map(measure));
    return stacked.filter((object) => measure(object) - start >= first - 1 && measure(object) - start < last);
  }
  const sorted = objects.filter((object) => object !== from).sort((a, b) => measure(a) - measure(b));
  const [low, high] = [sorted[first - 1], sorted[Math.min(last, sorted.length) - 1]];
  if (!low || !high) return [];
  return sorted.filter(
    (object) => measure(object) > measure(low) - tolerance && measure(object) < measure(high) + tolerance,
  );
}

/** Inside a tower if there is one; otherwise half way from left to right, which two share when their number is even. */
function middleOf(objects: SceneObject[], layout: Layout): SceneObject[] {
  const inner = objects.filter(({ id }) => layout.loadOf(id).length > 0 && pileBelow(id, layout).length > 0);
  const half = (objects.length + 1) / 2;
  return inner.length > 0 ? inner : ranked(objects, "left", [Math.floor(half), Math.ceil(half)], layout);
}
