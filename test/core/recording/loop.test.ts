import fc from "fast-check";
import { expect, test } from "vitest";
import { countOf, LOOP_COMMANDS, loopPlanSchema, startLoop, stepLoop } from "../../../core/recording/loop.ts";

/** Plays commands and waits (numbers, in seconds). Returns the loop, and what it did when. */
function play(plan, ...script) {
  let now = 0;
  let loop = null;
  const log = [];
  const take = (turn) => {
    loop = turn.loop;
    log.push(...turn.effects.map((effect) => ({ now, ...effect })));
  };
  take(startLoop(null, loopPlanSchema.parse({ task: "Sort", ...plan }), now));
  for (const step of script) {
    if (typeof step !== "number") take(stepLoop(loop, step.kind ? step : { kind: step }, now));
    else {
      for (const end = now + step; now < end; ) {
        now += 0.25;
        take(stepLoop(loop, { kind: "tick" }, now));
      }
    }
  }
  const times = (kind) => log.filter((effect) => effect.kind === kind).map(({ now }) => now);
  return { loop, log, times, cues: log.flatMap(({ cue }) => cue ?? []) };
}

test("a run counts down, records and resets until the target is kept", () => {
  const { loop, times, cues } = play({ target: 2 }, 8, "keep", 20, "fail", 20, "keep", 60);
  expect(times("record")).toEqual([3, 21, 41]);
  expect(times("reset")).toEqual([8, 28]);
  expect(loop).toMatchObject({ phase: { kind: "done" }, fates: ["success", "failure", "success"] });
  expect(cues.slice(0, 5)).toEqual(["count", "count", "count", "record", "kept"]);
  expect(cues.slice(-2)).toEqual(["kept", "done"]);
});

test.each([
  ["during a take", { target: 3 }, [5, "redo"], 5],
  ["during the last take", { target: 1 }, [5, "redo"], 5],
  ["late in the reset", { target: 3 }, [5, "keep", 9, "redo"], 14],
  ["in the next countdown", { target: 3 }, [5, "keep", 12, "redo"], 17],
  ["after the last take was kept", { target: 1 }, [5, "keep", 30, "redo"], 35],
])("a redo %s gets the full reset time and countdown", (_, plan, script, redoneAt) => {
  const { loop, times } = play(plan, ...script, 20);
  expect(times("record")).toEqual([3, redoneAt + 13]);
  expect(loop.fates).toEqual(["redone", "unmarked"]);
});

test("a second press changes nothing, and ending keeps the running take", () => {
  const { loop, log } = play({}, 4, "keep", "keep", "skip", "skip", 2, "redo", "redo", 15, "end", "redo", 60);
  expect(log.filter(({ kind }) => kind === "mark").map(({ fate }) => fate)).toEqual(["success", "redone", "unmarked"]);
  expect(loop.phase.kind).toBe("ended");
});

test("a kept take that could not be saved no longer counts, and the run waits for the operator", () => {
  const script = [4, "keep", { kind: "fault", take: 0, cause: "The disk is full." }, 60];
  expect(play({ target: 1 }, ...script).loop).toMatchObject({ phase: { kind: "halted" }, fates: ["lost"] });
  expect(play({ target: 1 }, ...script, "skip", 3).times("record")).toEqual([3, 67]);
});

test("whatever is pressed, takes never overlap and no more are kept than the target", () => {
  const step = fc.oneof(
    fc.constantFrom(...LOOP_COMMANDS.filter((kind) => kind !== "end")),
    fc.integer({ min: 1, max: 9 }),
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 60, size: "max" }), (script) => {
      const { loop, log } = play({ target: 3, resetSeconds: 2 }, ...script, "end");
      const order = log.flatMap(({ kind }) => (kind === "record" || kind === "mark" ? kind[0] : []));
      expect(order.join("")).toMatch(/^(rm+)*$/);
      expect(countOf(loop, "success")).toBeLessThanOrEqual(3);
    }),
  );
});
