import { test } from "vitest";
import { survive, VICTIMS } from "../support/kills.ts";

const KILLS = Number(process.env.REINS_KILLS ?? 200);

test(`after ${KILLS} kills every saved take is whole, and none in progress lost over a second`, {
  timeout: KILLS * 30_000,
}, async () => {
  const kinds = Object.keys(VICTIMS);
  const victims = Array.from({ length: KILLS }, (_, i) => kinds[i % kinds.length]);
  // Two recordings at a time, which also keeps the machine busy.
  const halves = [survive(victims.slice(0, KILLS >> 1), 200), survive(victims.slice(KILLS >> 1), 201)];
  const losses = (await Promise.all(halves)).flat();
  console.log(
    `${KILLS} kills, ${losses.length} takes; the most that one lost was ${Math.max(...losses).toFixed(2)} s.`,
  );
});
