// Where a test's threshold and values stand along the axis of its picture.
import type { Threshold } from "../core/generated/types.ts";

export interface TestScale {
  /** In percent of the picture's width. */
  placeOf: (value: number) => number;
  isLogarithmic: boolean;
  /** The least value and the greatest, or the only one. */
  ends: number[];
  /** Where the values that meet the threshold begin and end. */
  zone: [from: number, to: number];
}

const MARGIN = 6;
const SPAN_FOR_LOGARITHM = 100;

/** The axis is linear, unless the values span decades and a logarithmic one sets them further from the threshold. */
export function testScale({ atLeast, atMost }: Omit<Threshold, "fact">, values: number[]): TestScale {
  const bounds = [atLeast, atMost].filter((bound) => bound !== undefined);
  const all = [...bounds, ...values];
  const sizes = all.filter((value) => value !== 0).map(Math.abs);
  const [smallest, largest] = sizes.length ? [Math.min(...sizes), Math.max(...sizes)] : [1, 1];
  // Dividing first keeps the distance between two huge values finite.
  const linear = fitted(all, (value) => value / largest);
  // Zero stands one decade below the smallest size, and negative values beyond it.
  const logarithmic = fitted(
    all,
    (value) => value && Math.sign(value) * (Math.log10(Math.abs(value)) - Math.log10(smallest) + 1),
  );
  const leastGap = (place: TestScale["placeOf"]): number =>
    Math.min(
      ...bounds.flatMap((bound) =>
        all.filter((value) => value !== bound).map((value) => Math.abs(place(value) - place(bound))),
      ),
    );
  const isLogarithmic = largest / smallest >= SPAN_FOR_LOGARITHM && leastGap(logarithmic) > 2 * leastGap(linear);
  const placeOf = isLogarithmic ? logarithmic : linear;
  return {
    placeOf,
    isLogarithmic,
    ends: [...new Set([Math.min(...all), Math.max(...all)])],
    zone: [atLeast === undefined ? 0 : placeOf(atLeast), atMost === undefined ? 100 : placeOf(atMost)],
  };
}

function fitted(values: number[], transform: (value: number) => number): TestScale["placeOf"] {
  const [least, most] = [Math.min(...values.map(transform)), Math.max(...values.map(transform))];
  return (value) => (most === least ? 50 : MARGIN + ((100 - 2 * MARGIN) * (transform(value) - least)) / (most - least));
}
