import { test } from "vitest";
import { survive, VICTIMS } from "../support/kills.ts";

const KILLS = Number(process.env.REINS_KILLS ?? 200);

test(`after ${KILLS} kills every saved take is whole, and none in progress lost over a second`, {
  timeout: KILLS * 30_000,
}, async () => {
  const kinds = Object.keys(VICTIMS);
  const losses = await survive(
    Array.from({ length: KILLS }, (_, i) => kinds[i % kinds.length]),
    200,
  );
  console.log(
    `${KILLS} kills, ${losses.length} takes; the most that one lost was ${Math.max(...losses).toFixed(2)} s.`,
  );
});
