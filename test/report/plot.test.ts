import { parseXml } from "@rgrove/parse-xml";
import fc from "fast-check";
import { expect, test } from "vitest";
import { rowsIn } from "../../tools/core/figure-rows.ts";
import { axisFor } from "../../tools/report/plot/axis.ts";
import { drawFigure, HEIGHT } from "../../tools/report/plot/draw.ts";
import { seriesOf } from "../../tools/report/plot/series.ts";
import { widthOf } from "../../tools/report/plot/svg.ts";

const elementsOf = (node) =>
  (node.children ?? []).flatMap((child) => (child.name ? [child, ...elementsOf(child)] : []));
const labels = (...given) => axisFor(...given).ticks.flatMap(({ label }) => label || []);

test("ticks are round, and keep the digits that tell them apart", () => {
  expect(labels([0, 1])).toEqual(["0.0", "0.2", "0.4", "0.6", "0.8", "1.0"]);
  expect(labels([-10, 10])).toEqual(["−10", "−5", "0", "5", "10"]);
  expect(labels([59000.1, 59000.4])).toEqual(["59000.1", "59000.2", "59000.3", "59000.4"]);
  expect(labels([1e39, 4e39])).toEqual(["1×10³⁹", "2×10³⁹", "3×10³⁹", "4×10³⁹"]);
  expect(labels([10, 200], true)).toEqual(["10", "20", "50", "100", "200"]);
  expect(labels([1e-14, 1e-11], true)).toEqual(["10⁻¹⁴", "10⁻¹³", "10⁻¹²", "10⁻¹¹"]);
});

test("a histogram counts each value once, in the bin that holds it", () => {
  const values = fc.array(fc.integer({ min: -500, max: 500 }), { minLength: 1 });
  fc.assert(
    fc.property(values, fc.option(fc.integer({ min: 1, max: 30 }), { nil: undefined }), (all, bins) => {
      const [{ data }] = seriesOf(
        all.map((x) => ({ x })),
        { mark: "histogram", x: "x", bins },
      );
      const isIn = (x, { left, right }, at) => x >= left - 1e-7 && (x < right - 1e-7 || at === data.length - 1);
      expect(data.map(({ y }) => y)).toEqual(data.map((bin, at) => all.filter((x) => isIn(x, bin, at)).length));
      expect(data.reduce((sum, { y }) => sum + y, 0)).toBe(all.length);
    }),
    { seed: 1 },
  );
});

test("a point is drawn level with its value's tick, and a null breaks a line", () => {
  const rows = [1, 10, null, 100, 1000].map((y, x) => ({ x, y }));
  const drawn = elementsOf(parseXml(drawFigure(rows, { mark: "line", x: "x", y: "y", yLog: true })));
  const line = drawn.find(({ name }) => name === "path").attributes.d;
  const levels = ["1", "10", "100", "1000"].map(
    (label) => drawn.find((each) => each.text === label && each.attributes["text-anchor"] === "end").attributes.y - 4,
  );
  expect(line.replace(/[^ML]/g, "")).toBe("MLML");
  expect(line.match(/(?<= )[\d.]+/g).map(Number)).toEqual(levels.map((level) => expect.closeTo(level, 1)));
});

test.each([
  [1, "lower"],
  [0, "upper"],
])("beside data at %d, a reference line's label is in the %s half", (level, half) => {
  const rows = Array.from({ length: 41 }, (_, x) => ({ x, y: x ? level : 1 - level }));
  const plot = { mark: "line", x: "x", y: "y", referenceLines: [{ x: 20, label: "Asked for" }] };
  const label = elementsOf(parseXml(drawFigure(rows, plot))).find(({ text }) => text === "Asked for");
  expect(label.attributes.y > HEIGHT / 2 ? "lower" : "upper").toBe(half);
});

test("a reference line's label covers no bar and no other label", () => {
  const heights = fc.array(fc.integer({ min: -20, max: 100 }), { minLength: 1, maxLength: 8 });
  const levels = fc.array(fc.integer({ min: 0, max: 100 }), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(heights, levels, (ys, goals) => {
      const rows = ys.map((y, x) => ({ x: `n${x}`, y }));
      const referenceLines = goals.map((y, index) => ({ y, label: `Goal ${index}` }));
      const drawn = elementsOf(parseXml(drawFigure(rows, { mark: "bars", x: "x", y: "y", referenceLines })));
      const taken = drawn
        .filter(({ name, attributes }) => name === "rect" && !attributes.fill)
        .map(({ attributes: { x, y, width, height } }) => [+x, +y, +width, +height]);
      for (const { label } of referenceLines) {
        const { text, attributes } = drawn.find(({ name, text }) => name === "text" && text.startsWith(label));
        const width = widthOf(text, 10);
        const [left, top] = [attributes.x - (attributes["text-anchor"] === "middle" ? width / 2 : 0), attributes.y - 9];
        expect(taken.filter(([x, y, w, h]) => left < x + w && x < left + width && top < y + h && y < top + 9)).toEqual(
          [],
        );
        taken.push([left, top, width, 9]);
      }
    }),
    { seed: 1 },
  );
});

test.each([
  ["bars", "The goal (at 0.5)"],
  ["histogram", "The goal (at 0.5)"],
  ["points", "The goal"],
])("among %s that fill the frame, the line is named as %s", (mark, words) => {
  const rows = Array.from({ length: 9 }, (_, x) => ({ x, y: 1 }));
  const columns = mark === "histogram" ? { x: "x", bins: 3 } : { x: "x", y: "y" };
  const svg = drawFigure(rows, { mark, ...columns, referenceLines: [{ y: 0.5, label: "The goal" }] });
  expect(elementsOf(parseXml(svg)).find(({ name, text }) => name === "text" && text.includes("goal")).text).toBe(words);
});

test("whatever rows are accepted give sound SVG, in which labels are only text", () => {
  const number = fc.oneof(
    fc.double({ min: -1e150, max: 1e150, noNaN: true }),
    fc.double({ min: 1e-3, max: 9, noNaN: true }),
    fc.constant(null),
  );
  const words = fc.oneof(fc.string({ unit: "binary", maxLength: 9 }), fc.constant('"/><script>&\0\uffff'));
  const rows = fc.array(fc.record({ x: number, y: number, e: fc.nat(), s: words }), { minLength: 1, maxLength: 5 });
  const plot = fc.record({
    ...{ mark: fc.constantFrom("line", "points", "bars", "histogram"), xLog: fc.boolean(), yLog: fc.boolean() },
    ...{ xLabel: words, yLabel: words, referenceLines: fc.array(fc.record({ y: fc.constant(2), label: words })) },
  });
  let drawings = 0;
  fc.assert(
    fc.property(rows, plot, (printed, given) => {
      const full = { ...given, x: "x", series: "s", ...(given.mark !== "histogram" && { y: "y", error: "e" }) };
      const accepted = rowsIn(JSON.stringify({ rows: printed }), full);
      if (typeof accepted === "string") return;
      drawings += 1;
      for (const { name, attributes } of elementsOf(parseXml(drawFigure(accepted, full)))) {
        if (!/^(?:svg|g|rect|path|text)$/.test(name) || /NaN|Infinity|script/.test(JSON.stringify(attributes)))
          throw new Error(`${name} ${JSON.stringify(attributes)}`);
      }
    }),
    { seed: 1, numRuns: 400 },
  );
  expect(drawings).toBeGreaterThan(100);
});
