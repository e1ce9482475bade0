import { describe, expect, test } from "vitest";
import { distance } from "../../../core/geometry/vector.ts";
import { colorName } from "../../../core/perception/color.ts";
import { Perception } from "../../../core/perception/perception.ts";
import { propNumber, simulate, upright } from "../../support/sim.ts";

async function setUp(seed) {
  const simulation = await simulate({ seed });
  const perception = new Perception(simulation.robot);
  const look = (cameras = 2) => {
    const { position, arrangement } = simulation;
    return perception.update(simulation.cameras.views(arrangement, 0).slice(0, cameras), {
      time: 0,
      position,
      asked: position,
      sent: position,
    });
  };
  const put = (color, ...where) => simulation.putProp(propNumber(simulation, color), upright(...where));
  const trueAt = (color, label = "block") => simulation.truth[propNumber(simulation, color, label)].position;
  return { simulation, look, put, trueAt };
}

const find = (scene, color, label = "block") =>
  scene.objects.find((object) => object.color === color && object.label === label);
const factsAbout = (scene, { id }) =>
  scene.relations
    .filter(({ subject }) => subject === id)
    .map(({ relation, object }) => `${relation} ${scene.objects.find((each) => each.id === object).color}`);

test("each thing is found once, to 2 mm, with its colour and what it stands on", async () => {
  const { simulation } = await setUp(0);
  for (let seed = 0; seed < 25; seed++) {
    simulation.scatterProps(seed);
    const { position, arrangement, truth } = simulation;
    const scene = new Perception(simulation.robot).update(simulation.cameras.views(arrangement, 0), {
      position,
      sent: position,
    });
    expect(scene.objects).toHaveLength(truth.length + 1);
    for (const { color, label, position: center } of truth) {
      const object = find(scene, color, label);
      expect(distance(object.box.center, center)).toBeLessThan(0.002);
      expect(object.box.size[0]).toBeCloseTo(label === "bowl" ? 0.102 : 0.025, 2);
      expect(object.floorThickness !== undefined).toBe(label === "bowl");
      expect(factsAbout(scene, object)).toEqual(["on grey"]);
    }
  }
});

describe("as things move", () => {
  test("they keep their ids, and relations follow", async () => {
    const { look, put, trueAt } = await setUp(3);
    const ids = look().objects.map(({ id }) => id);
    const [[x, y], [u, v]] = [trueAt("green", "bowl"), trueAt("yellow")];
    put("red", x, y, 0.0155);
    put("blue", x, y, 0.0405, 0.4);
    put("green", u, v, 0.0375, 0.7);
    const scene = look();
    expect(scene.objects.map(({ id }) => id)).toEqual(ids);
    expect(["red", "blue", "green", "yellow"].map((color) => factsAbout(scene, find(scene, color)))).toEqual([
      ["in green"],
      ["on red", "in green"],
      ["on yellow"],
      ["on grey"],
    ]);
    expect(distance(find(scene, "red").box.center, trueAt("red"))).toBeLessThan(0.002);
  });

  test("a thing taken away goes, and has its old id when it comes back", async () => {
    const { look, put } = await setUp(4);
    const { id } = find(look(), "red");
    put("red", 5, 5);
    expect(find(look(), "red")).toBeUndefined();
    put("red", 0.33, 0);
    expect(find(look(), "red").id).toBe(id);
  });

  test("a thing that is only hidden stays", async () => {
    const { simulation, look, put } = await setUp(5);
    put("red", 0.33, 0);
    const { box } = find(look(), "red");
    simulation.putProp(propNumber(simulation, "blue", "bowl"), upright(0.345, 0, 0.08));
    expect(find(look(1), "red")).toMatchObject({ box, visible: false });
  });
});

test.each([
  [[200, 30, 30], "red"],
  [[90, 12, 14], "red"],
  [[250, 140, 20], "orange"],
  [[110, 70, 30], "brown"],
  [[130, 115, 15], "yellow"],
  [[30, 160, 70], "green"],
  [[20, 70, 200], "blue"],
  [[130, 40, 190], "purple"],
  [[250, 170, 185], "pink"],
  [[235, 235, 230], "white"],
  [[120, 120, 125], "grey"],
  [[20, 22, 25], "black"],
])("%j is %s", (rgb, name) => expect(colorName(rgb)).toBe(name));
