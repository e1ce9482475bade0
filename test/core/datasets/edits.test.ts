import fc from "fast-check";
import { expect, test } from "vitest";
import { framesForRows } from "../../../core/datasets/alignment.ts";
import { trimIdle } from "../../../core/datasets/cuts.ts";
import { History, parseEdit } from "../../../core/datasets/edits.ts";
import { applyListChange, Lister, listChange, worstFirst } from "../../../core/datasets/listing.ts";
import { decimate } from "../../../core/datasets/motion.ts";
import { statisticsOf } from "../../../core/datasets/statistics.ts";
import { fromStored, range, toStored } from "../../../core/datasets/values.ts";
import { verdictOf } from "../../../core/recording/verdict-findings.ts";

const take = (id, more = {}) => {
  const whole = { frames: 100, trim: { from: 0, to: 100 }, complete: true };
  return { id, task: "Sort", fps: 30, outcome: null, discarded: false, ...whole, ...more };
};
const stored = (...takes) => new Map(takes.map((take) => [take.id, take]));
const edit = (fields) => parseEdit(JSON.stringify({ version: 1, at: "2027-01-01T00:00:00Z", ...fields }), "An edit");

test("any edits can be undone and redone step by step, and a watcher's list follows from the changes alone", () => {
  const id = fc.constantFrom("a", "b", "a~000001");
  const changes = fc.record(
    {
      discarded: fc.boolean(),
      task: fc.constantFrom("Pour", '"step": "undo"'),
      trim: fc.option(fc.nat(50).map((from) => ({ from, to: from + 9 }))),
    },
    { requiredKeys: [] },
  );
  const action = fc.record({ set: fc.dictionary(id, changes), removes: fc.uniqueArray(fc.constantFrom("a", "b")) });
  fc.assert(
    fc.property(fc.array(action), (actions) => {
      const [history, lister, takes, watched] = [new History(), new Lister(), stored(take("a"), take("b")), new Map()];
      let last: unknown;
      const after = (fields) => {
        history.apply(edit(fields));
        const list = lister.list(takes, history);
        applyListChange(watched, listChange(last, list));
        expect(watched).toEqual(stored(...list));
        last = list;
        return list;
      };
      const lists = [after({ set: {}, adds: ["a~000001"] }), ...actions.map(after)];
      for (const list of lists.slice(0, -1).reverse()) expect(after({ step: "undo" })).toEqual(list);
      for (const list of lists.slice(1)) expect(after({ step: "redo" })).toEqual(list);
    }),
  );
});

test("the worst take comes first, and a fault that is trimmed away no longer counts", () => {
  const found = (severity, message) =>
    verdictOf([{ kind: "frozen", severity, message, frame: 5, frames: 10 }], { start: 0, end: 0 });
  const takes = stored(
    take("deleted", { discarded: true, verdict: found("serious", "froze") }),
    take("clean"),
    take("twice", { verdict: found("warning", "froze, and once more") }),
    take("once", { verdict: found("serious", "froze") }),
    take("unsaved", { complete: false }),
  );
  const history = new History();
  const order = () => worstFirst(new Lister().list(takes, history)).map(({ id }) => id);
  expect(order()).toEqual(["unsaved", "once", "twice", "clean", "deleted"]);
  history.apply(edit({ set: { once: { trim: { from: 15, to: 100 } }, twice: { trim: { from: 15, to: 100 } } } }));
  expect(order()).toEqual(["unsaved", "twice", "clean", "once", "deleted"]);
});

test("trimming idle ends starts on a key frame, and gives back nothing that a person cut", () => {
  const verdict = verdictOf([], { start: 21, end: 10 });
  const takes = [
    take("a", { verdict }),
    take("b", { verdict, trim: { from: 30, to: 95 } }),
    take("c", { verdict, trim: { from: 0, to: 9 } }),
  ];
  expect(trimIdle(takes).set).toEqual({ a: { trim: { from: 20, to: 90 } }, b: { trim: { from: 30, to: 90 } } });
});

test("every float and 64-bit integer survives a take's JSON", () => {
  const through = (value, dtype) => fromStored(JSON.parse(JSON.stringify(toStored(value))), dtype);
  fc.assert(fc.property(fc.double(), (value) => Object.is(through(value, "float64"), value)));
  fc.assert(fc.property(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), (value) => BigInt(through(value, "int64")) === value));
  expect(statisticsOf(Float32Array.of(1, Number.NaN, 3, Number.NEGATIVE_INFINITY))).toMatchObject({
    min: 1,
    mean: 2,
    max: 3,
  });
});

test("rows get their frames by order where the counts agree, and otherwise by time", () => {
  const grid = (count, fps = 30) => range(0, count).map((frame) => frame / fps);
  expect(framesForRows(grid(4), grid(4, 21))).toEqual([0, 1, 2, 3]);
  expect(framesForRows(grid(8, 60), grid(4))).toEqual([0, 2, 4, 6]);
  expect(framesForRows(grid(4), [0, 2 / 30, 3 / 30])).toEqual([0, 2, 3]);
  expect(framesForRows(grid(3), grid(4))).toEqual([0, 1, 2, 2]);
  expect(() => framesForRows(grid(30), grid(60))).toThrow("30 frames for 60 rows");
});

test("decimation keeps both ends and a spike of one frame", () => {
  fc.assert(
    fc.property(fc.integer({ min: 200, max: 3000 }), fc.nat(), (frames, at) => {
      const spike = at % frames;
      const kept = decimate(
        range(0, frames).map((frame) => [frame / 100, Number(frame === spike)]),
        frames,
        50,
      );
      expect(kept).toEqual(expect.arrayContaining([0, spike, frames - 1]));
      expect([kept.length, kept]).toEqual([50, [...new Set(kept)].sort((a, b) => a - b)]);
    }),
  );
});
