import { expect, test } from "vitest";
import { testScale } from "../../tools/publisher/test-scale.ts";

test.each([
  ["ordinary values", { atLeast: 15 }, [31, 4, 6], false],
  ["a control that is nearly zero", { atLeast: 15 }, [31, 1e-17], false],
  ["negative values", { atMost: -1 }, [-4, 3], false],
  ["a range", { atLeast: 20, atMost: 60 }, [39, 2], false],
  ["p-values", { atMost: 1e-3 }, [1e-9, 0.4, 0.9], true],
  ["a p-value of zero", { atMost: 1e-3 }, [0, 0.4], true],
  ["decades on both sides of zero", { atLeast: 1 }, [1e6, -1e4, 0.01], true],
  ["the largest numbers", { atLeast: 0 }, [1.7e308, -1.7e308], false],
  ["the smallest numbers", { atLeast: 1e-320 }, [5e-324, 1e308], true],
])("%s keep their order, inside the picture", (_, threshold, values, isLogarithmic) => {
  const scale = testScale(threshold, values);
  const places = [...Object.values(threshold), ...values].sort((a, b) => a - b).map(scale.placeOf);
  expect(scale.isLogarithmic).toBe(isLogarithmic);
  expect(places).toEqual([...new Set(places)].sort((a, b) => a - b));
  expect([places[0], places.at(-1)]).toEqual([6, expect.closeTo(94)]);
});

test.each([0, -3, 7])("values that all equal %d stand in the middle, at the edge of the zone", (value) => {
  const { placeOf, ends, zone } = testScale({ atLeast: value }, [value, value]);
  expect([placeOf(value), ends, zone]).toEqual([50, [value], [50, 100]]);
});
