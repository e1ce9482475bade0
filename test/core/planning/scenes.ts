import { isContainer } from "../../../core/scene/graph.ts";
import { relate } from "../../../core/scene/relations.ts";

export const table = {
  id: "table_1",
  label: "table",
  color: "brown",
  fixed: true,
  visible: true,
  box: { center: [0.15, 0, -0.01], size: [1.2, 1.2, 0.02], yaw: 0 },
};

const polar = (range, degrees) => [
  range * Math.cos((degrees * Math.PI) / 180),
  range * Math.sin((degrees * Math.PI) / 180),
];

export const block = (id, color, [x, y], label = "block", side = 0.025) => ({
  id,
  label,
  color,
  visible: true,
  box: { center: [x, y, side / 2], size: [side, side, side], yaw: 0 },
});

export const bowl = (id, color, [x, y], label = "bowl") => ({
  id,
  label,
  color,
  visible: true,
  floorThickness: 0.004,
  box: { center: [x, y, 0.0175], size: [0.1, 0.1, 0.035], yaw: 0 },
});

/** From left to right: red bowl, red, green, green bowl, blue, yellow, blue bowl. Green is nearest and blue farthest. */
export const BLOCKS = [
  block("red", "red", polar(0.19, 45)),
  block("green", "green", polar(0.14, 25)),
  block("blue", "blue", polar(0.24, -28)),
  block("yellow", "yellow", polar(0.17, -45)),
  bowl("redBowl", "red", polar(0.21, 80)),
  bowl("greenBowl", "green", polar(0.25, 5)),
  bowl("blueBowl", "blue", polar(0.22, -82)),
];

/** A scene in which each `[thing, carrier]`, in order, has been set on or in its carrier. The carrier "hand" holds it. */
export function sceneOf(moves = [], things = BLOCKS) {
  const objects = structuredClone([table, ...things]);
  const find = (id) => objects.find((object) => object.id === id);
  const filled = new Map();
  for (const [id, target] of moves.filter(([, carrier]) => carrier !== "hand")) {
    const [{ box }, carrier] = [find(id), find(target)];
    const [x, y, z] = carrier.box.center;
    const slot = filled.get(target) ?? 0;
    filled.set(target, slot + 1);
    box.center = isContainer(carrier)
      ? [
          x + 0.022 * Math.cos((slot * Math.PI) / 2),
          y + 0.022 * Math.sin((slot * Math.PI) / 2),
          carrier.floorThickness + box.size[2] / 2,
        ]
      : [x, y, z + carrier.box.size[2] / 2 + box.size[2] / 2];
  }
  return relate(objects, moves.find(([, carrier]) => carrier === "hand")?.[0]);
}

export const smallGripper = {
  whyNotPick: (object) =>
    object.box.size[0] > 0.06 ? `The ${object.color} ${object.label} is too wide for my gripper.` : undefined,
  whyNotPlace: () => undefined,
};
