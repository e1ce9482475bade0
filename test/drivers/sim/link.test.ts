import fc from "fast-check";
import { expect, test } from "vitest";
import { rowReader } from "../../../drivers/sim/link.ts";

test("rows come out whole wherever the bytes are split", () => {
  const rows = fc.array(fc.array(fc.double({ noNaN: true }), { minLength: 4, maxLength: 4 }), { maxLength: 5 });
  fc.assert(
    fc.property(rows, fc.integer({ min: 1, max: 70 }), (sent, piece) => {
      const [bytes, received] = [new Uint8Array(Float64Array.from(sent.flat()).buffer), []];
      const take = rowReader(3, ({ time, position }) => received.push([time, ...position]));
      for (let at = 0; at < bytes.length; at += piece) take(bytes.subarray(at, at + piece));
      expect(received).toEqual(sent);
    }),
  );
});
