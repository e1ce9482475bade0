import { expect, test } from "vitest";
import { survive, VICTIMS } from "../support/kills.ts";

test("whichever process is killed, saved takes are whole and the running one loses under a second", async () => {
  expect((await survive(Object.keys(VICTIMS), 3)).length).toBeGreaterThanOrEqual(4);
});
