import { beforeEach, describe, expect, test } from "vitest";
import { BUTTON } from "../../renderer/teleop/sticks.ts";
import { atTheConsole, differs, setPad, until } from "../support/operator.ts";

const desk = atTheConsole();
const { states, now, button, movesWithin, comesToRest, startMoving } = desk;

const tool = async () => (await desk.engine.api.robot.state.query()).tool.position;
const hold = (key: string) =>
  startMoving(
    () => desk.page.keyboard.up(key),
    () => desk.page.keyboard.down(key),
  );
const push = (axes: number[]) =>
  startMoving(
    () => setPad(desk.page, {}),
    () => setPad(desk.page, { axes }),
  );
const chooseMode = (name: string) => desk.page.getByRole("radiogroup").getByText(name).click();

beforeEach(async () => {
  await setPad(desk.page);
  await until(async () => expect((await desk.engine.api.commands.goTo.mutate({ pose: "home" })).status).toBe("done"));
  await chooseMode("Gripper");
  await comesToRest();
});

test("keys move the gripper and light up, but not while typing, with Ctrl, or with the clutch out", async () => {
  const { page } = desk;
  const before = await tool();
  await hold("KeyA");
  expect(await button("left").getAttribute("aria-pressed")).toBe("true");
  await page.keyboard.down("Shift");
  await until(() => expect(now().status.owner).toBeUndefined());
  await comesToRest();
  await page.keyboard.up("KeyA");
  await page.keyboard.up("Shift");
  expect((await tool())[1]).toBeGreaterThan(before[1]);

  await page.keyboard.down("Control");
  await page.keyboard.down("KeyE");
  expect(await movesWithin(0.3)).toBe(false);
  await page.keyboard.up("KeyE");
  await page.keyboard.up("Control");

  await page.keyboard.press("Enter");
  await page.keyboard.down("w");
  expect(await movesWithin(0.3)).toBe(false);
  await page.keyboard.up("w");
  expect(await page.getByRole("textbox", { name: "Command" }).inputValue()).toBe("w");
});

test("the gripper is dragged across and down, and the clutch moves the pointer without it", async () => {
  const { mouse, keyboard } = desk.page;
  const drag = async (title: string, right: number, down: number) => {
    let [x, y] = [0, 0];
    await startMoving(mouse.up.bind(mouse), async () => {
      const box = (await desk.page.getByTitle(title).boundingBox())!;
      [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      await mouse.move(x, y);
      await mouse.down();
      await mouse.move(x + right, y + down);
    });
    return { x: x + right, y: y + down };
  };
  const start = await tool();
  await drag("Drag the gripper up or down", 0, 40);
  await until(async () => expect((await tool())[2]).toBeLessThan(start[2] - 0.02));
  await mouse.up();
  await comesToRest();

  const lowered = await tool();
  const { x, y } = await drag("Drag the gripper across", 0, 35);
  await until(async () => expect((await tool())[1]).toBeLessThan(lowered[1] - 0.02));
  await keyboard.down("Shift");
  await comesToRest();
  const clutched = await tool();
  expect(clutched[2]).toBeCloseTo(lowered[2], 1.5);
  await mouse.move(x, y + 120);
  await keyboard.up("Shift");
  await movesWithin(0.6);
  await mouse.up();
  expect((await tool())[1]).toBeCloseTo(clutched[1], 2);
});

test("a gamepad drives outside its dead zone and stops the robot, and a stick held through the stop does nothing", async () => {
  const { page } = desk;
  await setPad(page, { axes: [0.1, -0.1, 0, 0] });
  expect(await movesWithin(0.3)).toBe(false);
  const before = await tool();
  const axes = [0.6, 0, 0, 0];
  await push(axes);
  await setPad(page, { axes, pressed: [BUTTON.B] });
  await page.getByText("STOPPED", { exact: true }).waitFor();
  await setPad(page, { axes });
  await button("Clear stop").click();
  await page.getByText("Let go of the gamepad first").waitFor();
  expect(await movesWithin(0.4)).toBe(false);
  expect((await tool())[1]).toBeLessThan(before[1]);
  await push(axes);
});

test("a key held through a stop does nothing once the stop is cleared", async () => {
  const { keyboard } = desk.page;
  await hold("KeyD");
  await keyboard.press("Escape");
  await button("Clear stop").click();
  await until(() => expect(now().status.stop).toBeUndefined());
  await keyboard.down("KeyD");
  expect(await movesWithin(0.4)).toBe(false);
  await keyboard.up("KeyD");
});

describe("motion ends within 200 ms, and does not start again,", () => {
  const WRIST_ROLL = 4;

  /** `cause` gives the time at which it happened, in ms since 1970. */
  async function expectHalt(cause: () => Promise<number>) {
    const at = (await cause()) / 1000 - (Date.now() / 1000 - Number(process.hrtime.bigint()) / 1e9);
    await movesWithin(0.8);
    const lastMoving = states().findLast((state) => differs(state, now()))!;
    expect(lastMoving.sentAt - at).toBeLessThan(0.2);
    // It was the cause that ended it, and not the joint's limit.
    const { model } = await desk.engine.api.robot.describe.query();
    expect(now().sent[WRIST_ROLL]).toBeLessThan(model.axes[WRIST_ROLL]!.max - 0.1);
  }

  test("when the window loses the focus with a key held", async () => {
    const { page } = desk;
    await chooseMode("Joints");
    await page.evaluate(() =>
      document.body.append(Object.assign(document.createElement("iframe"), { style: "position: fixed; top: 0" })),
    );
    await hold("KeyT");
    await expectHalt(() =>
      page.evaluate(() => {
        window[0]!.focus();
        return Date.now();
      }),
    );
    await page.evaluate(() => {
      window.focus();
      document.querySelector("iframe")!.remove();
    });
    // The key is still down, so this is a repeat.
    await page.keyboard.down("KeyT");
    expect(await movesWithin(0.4)).toBe(false);
    await page.keyboard.up("KeyT");
  });

  test("when the gamepad is unplugged", async () => {
    const axes = [0, 0, -0.7, 0];
    await push(axes);
    await expectHalt(() => setPad(desk.page));
    await setPad(desk.page, { axes });
    expect(await movesWithin(0.4)).toBe(false);
  });

  test("when the page freezes", async () => {
    await chooseMode("Joints");
    await hold("KeyT");
    await expectHalt(() =>
      desk.page.evaluate(() => {
        const start = Date.now();
        while (Date.now() < start + 900);
        return start;
      }),
    );
    await desk.page.keyboard.up("KeyT");
  });
});
