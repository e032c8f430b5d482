import { expect, it } from "vitest";
import { rowsIn } from "../../tools/core/figure-rows.ts";
import { factsToKeep } from "../../tools/core/test.ts";

it("reads Python's NaN and Infinity as null, outside strings", () => {
  const printed = String.raw`{"a": "\" NaN \\", "b": NaN, "c": [-Infinity, Infinity], "peak": 2}`;
  expect(factsToKeep(printed, "peak", true)).toEqual({ a: '" NaN \\', b: null, c: [null, null], peak: 2 });
});

it("leaves a gap in a figure for one", () => {
  expect(rowsIn('{"rows": [{"x": 1, "y": 2}, {"x": 2, "y": NaN}]}', { mark: "line", x: "x", y: "y" })).toEqual([
    { x: 1, y: 2 },
    { x: 2, y: null },
  ]);
});
