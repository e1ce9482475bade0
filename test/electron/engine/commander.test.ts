import { describe, expect, test } from "vitest";
import { spread } from "../../../core/geometry/linear.ts";
import { distance } from "../../../core/geometry/vector.ts";
import { toolPose } from "../../../core/robot/kinematics.ts";
import { replay } from "../../../core/skills/replay.ts";
import { blockTask, KIND_COUNT } from "../../support/block-tasks.ts";
import { lockstepEngine, propNumber, upright } from "../../support/sim.ts";

const INTO_BOWL = "put the red block in the green bowl";

async function setUp(options = {}) {
  const { engine, simulation } = await lockstepEngine(options);
  const red = propNumber(simulation, "red");
  const redAt = () => simulation.truth[red].position;
  const isRedInBowl = () =>
    distance(redAt(), simulation.truth[propNumber(simulation, "green", "bowl")].position) < 0.04;
  /** Calls `act` at each tick at which `when` turns true, as a person beside the robot would act. */
  const whenever = (when, act) => {
    let was = false;
    return engine.rig.onSample((sample) => {
      const is = when(toolPose(engine.rig.robot, sample.position).position);
      if (is && !was) act();
      was = is;
    });
  };
  return {
    engine,
    simulation,
    redAt,
    isRedInBowl,
    whenever,
    moveRed: (...where) => simulation.putProp(red, upright(...where)),
  };
}

test.each(Array.from({ length: KIND_COUNT }, (_, n) => 1000 + n))(
  "the task for seed %i is done, by the simulator's true poses",
  async (seed) => {
    const { engine, simulation } = await setUp({ seed });
    const { text, holds } = blockTask(seed, simulation.truth);
    const run = await engine.commander.say(text);
    expect({ text, status: run.status, holds: holds(simulation.truth) }).toEqual({ text, status: "done", holds: true });
    expect(run.steps.filter(({ status }) => status !== "done")).toEqual([]);
  },
);

test("a full bowl can be emptied again without lifting the bowl", async () => {
  const { engine, simulation } = await setUp({ seed: 246 });
  const bowl = () => simulation.truth[propNumber(simulation, "blue", "bowl")].position;
  const before = bowl();
  expect((await engine.commander.say("put all the blocks in the blue bowl, then empty it")).status).toBe("done");
  expect(distance(bowl(), before)).toBeLessThan(0.005);
});

describe("when things go wrong", () => {
  test("a grasp that misses is tried again", async () => {
    const { engine, redAt, moveRed, whenever, isRedInBowl } = await setUp();
    const leave = whenever(
      (tool) => distance(tool, redAt()) < 0.03,
      () => {
        leave();
        moveRed(0.32, 0.1);
      },
    );
    const run = await engine.commander.say(INTO_BOWL);
    expect(run.steps.map(({ action, status, note }) => [action, status, note])).toEqual([
      ["pick", "failed", "I missed the red block."],
      ["pick", "done", undefined],
      ["place", "done", undefined],
    ]);
    expect([run.status, isRedInBowl()]).toEqual(["done", true]);
  });

  test("a block that is taken from the gripper is fetched again", async () => {
    const { engine, redAt, moveRed, whenever, isRedInBowl } = await setUp();
    const leave = whenever(
      () => redAt()[2] > 0.05,
      () => {
        leave();
        moveRed(0.32, 0.1);
      },
    );
    const run = await engine.commander.say(INTO_BOWL);
    expect(run.steps.some(({ status }) => status === "failed")).toBe(true);
    expect([run.status, isRedInBowl()]).toEqual(["done", true]);
  });

  test.each([
    ["put back on the table", [0.32, 0.1]],
    ["taken out of sight", [5, 5]],
  ])("it does not say done of a block that is %s each time it has been placed", async (_, where) => {
    const { engine, redAt, moveRed, whenever, isRedInBowl } = await setUp();
    whenever(
      (tool) => isRedInBowl() && tool[2] > redAt()[2] + 0.02,
      () => moveRed(...where),
    );
    expect((await engine.commander.say(INTO_BOWL)).status).toBe("failed");
  });

  test("a stop keeps the grip, and the plan does not resume when it is cleared", async () => {
    const { engine, redAt, whenever } = await setUp();
    whenever(
      () => redAt()[2] > 0.04,
      () => engine.rig.stop("Stopped by a test."),
    );
    expect(await engine.commander.say(INTO_BOWL)).toMatchObject({ status: "stopped", reply: "Stopped by a test." });
    await engine.rig.clock.sleep(0.3);
    const [posture, block] = [engine.rig.sample.sent, redAt()];
    expect((await engine.commander.say("wave")).status).toBe("refused");
    await engine.rig.clearStop();
    await engine.rig.clock.sleep(3);
    expect(engine.rig.sample.sent).toEqual(posture);
    expect(distance(redAt(), block)).toBeLessThan(0.001);
  });
});

test.each([
  ["put the block in the bowl", "unclear", /which/i],
  ["put the purple block in the red bowl", "refused", /purple/],
  ["put the red bowl on the blue block", "refused", /10 cm wide/],
  ["move 2 m forward", "refused", /cannot reach/],
  ["move down 30 cm", "refused", /cannot/],
  ["wave and then move the red block 1 m left", "refused", /./],
  ["how many blocks are there?", "answered", /4/],
])("%j is %s, and nothing moves", async (text, status, reply) => {
  const { engine } = await setUp();
  expect(await engine.commander.say(text)).toMatchObject({ status, reply: expect.stringMatching(reply) });
  expect(spread(engine.rig.sample.sent, engine.rig.robot.poses.home)).toBeLessThan(1e-9);
});

test.each([1, 2, 3, 4, 5, 6])(
  "an arm that was jogged down onto the table or a block goes home (seed %i)",
  async (seed) => {
    const { engine, redAt } = await setUp({ seed });
    const { rig, commander } = engine;
    const [x, y] = seed % 3 === 1 ? [0.33, 0] : redAt();
    for (const z of [0.08, -0.05]) {
      for (let tick = 0; tick < 400; tick++) {
        rig.controller.steer(
          { id: "hand", name: "pointer", kind: "person", deadMan: 1 },
          { mode: "drag", point: [x, y, z], gripper: -1 },
        );
        await rig.clock.sleep(0.005);
      }
    }
    rig.controller.release("hand");
    await rig.clock.sleep(0.3);
    await engine.sight.look();
    expect(await commander.say("go home")).toMatchObject({ status: "done" });
  },
);

test("going to rest with a block in hand keeps the block", async () => {
  const { engine } = await setUp();
  await engine.commander.say("pick up the red block");
  expect((await engine.commander.say("go to rest")).steps).toMatchObject([{ action: "rest", status: "done" }]);
  expect(engine.sight.scene.held).toBeDefined();
});

test("direct skills go where they say", async () => {
  const { engine } = await setUp();
  const { rig, commander } = engine;
  const tool = () => toolPose(rig.robot, rig.sample.position).position;
  const [x, y, z] = tool();
  await commander.say("10 cm right");
  expect(distance(tool(), [x, y - 0.1, z])).toBeLessThan(0.002);
  await commander.say("turn left 45 degrees");
  expect(tool()[1]).toBeGreaterThan(0.03);
  await commander.say("wave, then rest");
  expect(spread(rig.sample.position.slice(0, 5), rig.robot.poses.rest.slice(0, 5))).toBeLessThan(0.01);
});

test("a recorded motion replays to the same result, and one from another robot is refused", async () => {
  const first = await setUp();
  const actions = [];
  first.engine.rig.onSample(({ time, sent }) => actions.length <= (time - 0.1) * 30 && actions.push(sent));
  await first.engine.commander.say(INTO_BOWL);

  const { engine, isRedInBowl } = await setUp();
  const motion = { robot: "so101", axes: engine.rig.robot.axes, fps: 30, actions };
  expect((await engine.commander.lend("Replay", (hands) => replay(hands, { ...motion, robot: "ur5e" }))).status).toBe(
    "failed",
  );
  expect(isRedInBowl()).toBe(false);
  expect((await engine.commander.lend("Replay", (hands) => replay(hands, motion))).status).toBe("done");
  expect(isRedInBowl()).toBe(true);
});
