import fc from "fast-check";
import { expect, test } from "vitest";
import { GIVE_UP_POLLS, SILENT_POLLS, TickGrid } from "../../../core/recording/grid.ts";
import { range } from "../../support/recording.ts";

function gridOf(rates, limit) {
  const grid = new TickGrid(30, limit);
  const ticks = rates.map(() => []);
  const feeds = rates.map((rate, i) =>
    grid.add({
      label: `stream ${i}`,
      rate,
      binding: true,
      onTick: ({ time }, repeated) => ticks[i].push({ time, repeated }),
    }),
  );
  const feed = (stream, times) => {
    for (const time of times) feeds[stream]({ time });
  };
  const poll = (count) => {
    for (let i = 0; i < count; i++) grid.poll();
  };
  return { grid, ticks, feed, poll };
}

const timesAt = (rate, count, start = 0) => range(0, count).map((i) => start + i / rate);
const real = (min, max) => fc.double({ min, max, noNaN: true });

test("a jittery camera at the grid's rate, in any phase, slips at most once and stays near its ticks", () => {
  fc.assert(
    fc.property(real(0, 1), fc.array(real(-0.2, 0.2), { minLength: 95, maxLength: 95 }), (phase, jitter) => {
      const { grid, ticks, feed } = gridOf([30, 30], 90);
      feed(0, timesAt(30, 95));
      feed(
        1,
        jitter.map((by, i) => (i + phase + by) / 30),
      );
      expect(grid.done).toBe(true);
      expect(ticks[1].filter(({ repeated }) => repeated).length).toBeLessThanOrEqual(1);
      for (const [tick, { time, repeated }] of ticks[1].entries()) {
        if (!repeated) expect(Math.abs(time - grid.timeOf(tick)) * 30).toBeLessThan(1);
      }
    }),
  );
});

test("the order in which streams are handed over changes nothing", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(2), { maxLength: 400, size: "max" }), (order) => {
      const rates = [30, 20, 200];
      const run = (turns) => {
        const { ticks, feed } = gridOf(rates, 30);
        const data = rates.map((rate, i) => timesAt(rate, rate * 1.5, i * 0.021));
        for (const stream of turns) feed(stream, data[stream].splice(0, 1));
        for (const [stream, rest] of data.entries()) feed(stream, rest);
        return ticks;
      };
      expect(run(order)).toEqual(run([]));
    }),
  );
});

test("a slow stream has every third tick flagged, and a fast one is sampled at the tick", () => {
  const { grid, ticks, feed } = gridOf([20, 200], 60);
  feed(0, timesAt(20, 45));
  feed(1, timesAt(200, 450));
  expect(ticks[0].filter(({ repeated }) => repeated)).toHaveLength(20);
  expect(Math.max(...ticks[1].map(({ time }, tick) => Math.abs(time - grid.timeOf(tick))))).toBeLessThan(0.004);
});

test("a stream that is behind is waited for while it speaks, and filled in once it is silent", () => {
  const { ticks, feed, poll } = gridOf([30, 30]);
  feed(0, timesAt(30, 60));
  for (const time of timesAt(30, 20)) {
    feed(1, [time]);
    poll(SILENT_POLLS - 1);
  }
  expect(ticks[1]).toHaveLength(20);
  poll(2);
  expect(ticks[1].slice(20)).toEqual(Array(40).fill({ time: 19 / 30, repeated: true }));
});

test("a grid that is ended while nothing comes stops at its last data", () => {
  const { grid, ticks, feed, poll } = gridOf([30, 30]);
  feed(0, timesAt(30, 10));
  feed(1, timesAt(30, 8));
  grid.end(3);
  poll(SILENT_POLLS + 1);
  expect([grid.done, ticks[0].length, ticks[1].length]).toEqual([true, 10, 10]);
});

test("a stream that never starts, or whose clock jumps, is named; times out of order are ignored", () => {
  const waiting = gridOf([30, 30]);
  waiting.feed(0, [0]);
  expect(() => waiting.poll(GIVE_UP_POLLS)).toThrow("Nothing is coming from stream 1.");
  const { ticks, feed } = gridOf([30]);
  feed(0, [0, Number.NaN, 1 / 30, 0, 2 / 30]);
  expect(ticks[0].map(({ time }) => time)).toEqual(timesAt(30, 3));
  expect(() => feed(0, [1e6])).toThrow("The clock of stream 0");
});
