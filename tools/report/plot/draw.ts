// The one drawing of a figure, as SVG, for the page and for every export.
import { namesIn, type PlotRow } from "../../core/figure-rows.ts";
import type { Plot } from "../../core/generated/types.ts";
import { shortened } from "../../core/wording.ts";
import { type Axis, axisFor } from "./axis.ts";
import { barsOf, type Frame, marksOf } from "./marks.ts";
import { DASHED, labelPlaces, type ReferenceLine, referenceLine } from "./reference-lines.ts";
import { type Datum, type Series, seriesOf } from "./series.ts";
import { FONT_SIZE, INK, path, tag, text, widthOf } from "./svg.ts";

/** Its type is of 9 points at its own size, and of 7 in a journal's column. */
export const [WIDTH, HEIGHT] = [380, 230];
const POINTS_PER_UNIT = 0.82;
const LINE = 15;
const HAIRLINE = { stroke: INK, "stroke-width": 0.7 };

/** A line of the legend. `sample` draws its mark in a small frame. */
interface Key {
  words: string;
  sample(frame: Frame): string;
}

export function drawFigure(rows: PlotRow[], plot: Plot): string {
  return drawWithKeys(rows, plot, []);
}

/** The lines in `keyed` are named in the legend, since the frame has no room for their labels. */
function drawWithKeys(rows: PlotRow[], plot: Plot, keyed: ReferenceLine[]): string {
  const { mark, referenceLines = [] } = plot;
  const series = seriesOf(rows, plot);
  const data = series.flatMap((each) => each.data);
  const valuesOn = (side: "x" | "y", ...fields: (keyof Datum)[]): number[] =>
    [
      ...data.flatMap((datum) => fields.map((field) => datum[field])),
      ...referenceLines.flatMap((line) => line[side] ?? []),
    ].filter(Number.isFinite);
  const across =
    mark === "bars" ? namesAxis(namesIn(rows, plot.x)) : axisFor(valuesOn("x", "x", "left", "right"), plot.xLog);
  const up = axisFor(valuesOn("y", "y", "low", "high", "curve"), plot.yLog, mark === "bars" || mark === "histogram");
  if (mark === "histogram") up.ticks = up.ticks.filter(({ value }) => Number.isInteger(value));

  const [left, right] = [LINE + 10 + widestOf(up), WIDTH - 12];
  const legend = legendOf([...seriesKeys(plot.series ? series : [], mark), ...keyed.map(lineKey)], left, right);
  const isSlanted = (widestOf(across) + 2) * across.ticks.filter(({ label }) => label).length > right - left;
  const under = isSlanted ? 0.71 * widestOf(across) + 12 : LINE + 2;
  const box = { left, right, top: 6 + legend.height, bottom: HEIGHT - LINE - 4 - under };
  const frame: Frame = {
    x: (value) => left + across.share(value) * (right - left),
    y: (value) => box.bottom - up.share(value) * (box.bottom - box.top),
  };
  const labelled = referenceLines.filter((line) => line.label && !keyed.includes(line));
  const points = data.map((datum): [number, number] => [frame.x(datum.x), frame.y(datum.y)]);
  const places = labelPlaces(labelled, frame, box, { bars: barsOf(mark, series, frame), points });
  const unplaced = labelled.filter((line) => !places.has(line));
  // A taller legend shrinks the frame, so the other labels are placed again.
  if (unplaced.length) return drawWithKeys(rows, plot, [...keyed, ...unplaced]);
  const yLabel = plot.yLabel ?? plot.y ?? "Count";
  return framed(
    ...series.map((each, index) => marksOf(mark, each.data, index, series.length, frame)),
    ...referenceLines.map((line) => referenceLine(line, frame, box, places.get(line))),
    tag("rect", { x: left, y: box.top, width: right - left, height: box.bottom - box.top, fill: "none", ...HAIRLINE }),
    ...across.ticks.map(({ value, label }) => tickAcross(frame.x(value), box.bottom, label, isSlanted)),
    ...up.ticks.map(({ value, label }) => tickUp(left, frame.y(value), label)),
    title(plot.xLabel ?? plot.x, (left + right) / 2, WIDTH, HEIGHT - 5),
    tag(
      "g",
      { transform: `translate(0 ${HEIGHT}) rotate(-90)` },
      title(yLabel, HEIGHT - (box.top + box.bottom) / 2, HEIGHT, 12),
    ),
    legend.drawn,
  );
}

/** With nothing inside, it holds the place of a figure that has not landed. */
export function framed(...inside: string[]): string {
  const [width, height] = [WIDTH, HEIGHT].map((units) => `${Math.round(units * POINTS_PER_UNIT)}pt`);
  return tag(
    "svg",
    {
      ...{ xmlns: "http://www.w3.org/2000/svg", width: width ?? "", height: height ?? "" },
      ...{ viewBox: `0 0 ${WIDTH} ${HEIGHT}`, fill: INK, "font-size": FONT_SIZE },
      "font-family": "DejaVu Sans, Verdana, Libertinus Serif, sans-serif",
    },
    tag("rect", { width: WIDTH, height: HEIGHT, fill: "#fff" }),
    ...inside,
  );
}

function namesAxis(names: string[]): Axis {
  return {
    share: (index) => (index + 0.5) / names.length,
    ticks: names.map((name, value) => ({ value, label: shortened(name, 18) })),
  };
}

function widestOf({ ticks }: Axis): number {
  return Math.max(0, ...ticks.map(({ label }) => widthOf(label)));
}

function tickAcross(x: number, y: number, label: string, isSlanted: boolean): string {
  const mark = tag("path", { d: `M${x.toFixed(2)} ${y.toFixed(2)}v${label ? 4 : 2}`, ...HAIRLINE });
  if (!isSlanted) return mark + text(label, Math.min(x, WIDTH - widthOf(label) / 2), y + LINE, "middle");
  const transform = `translate(${(x + 3).toFixed(2)} ${(y + 10).toFixed(2)}) rotate(-45)`;
  return mark + text(label, 0, 0, "end", { transform, "font-size": 9 });
}

function tickUp(x: number, y: number, label: string): string {
  const mark = tag("path", { d: `M${x.toFixed(2)} ${y.toFixed(2)}h${label ? -4 : -2}`, ...HAIRLINE });
  return mark + text(label, x - 6, y + 4, "end");
}

/** A long one is moved, and then made smaller, so that it stays in the drawing. */
function title(words: string, middle: number, room: number, y: number): string {
  const half = Math.min(room, widthOf(words)) / 2;
  const size = FONT_SIZE * Math.min(1, room / widthOf(words));
  return text(words, Math.max(half, Math.min(room - half, middle)), y, "middle", { "font-size": size });
}

/** Above the frame, where it hides no data. */
function legendOf(keys: Key[], left: number, right: number): { drawn: string; height: number } {
  let [x, height, drawn] = [right, 0, ""];
  for (const { words, sample } of keys) {
    const width = 32 + widthOf(words, 10);
    if (x + width > right) [x, height] = [left, height + LINE];
    const frame: Frame = { x: (share) => x + 18 * share, y: (share) => height - 8 * share };
    drawn += sample(frame) + text(words, x + 22, height, "start", { "font-size": 10 });
    x += width;
  }
  return { drawn, height };
}

/** Each is a small drawing of its series' own mark. */
function seriesKeys(series: Series[], mark: Plot["mark"]): Key[] {
  const absent = { low: Number.NaN, high: Number.NaN, left: Number.NaN, right: Number.NaN, curve: Number.NaN };
  return series.map(({ name }, index) => {
    const samples = {
      line: [0, 1].map((at) => ({ ...absent, x: at, y: 0.5 })),
      points: [{ ...absent, x: 0.7, y: 0.5 }],
      bars: [{ ...absent, x: 0.7 - index * 0.38 + 0.19, y: 1 }],
      histogram: [{ ...absent, x: 0, y: 1, left: 0.4, right: 1 }],
    };
    return {
      words: shortened(name, series.length > 4 ? 18 : 40),
      sample: (frame) => marksOf(mark, samples[mark], index, 2, frame),
    };
  });
}

/** Reference lines all look alike, so the key says where this one is. */
function lineKey({ x, y = 0, label = "" }: ReferenceLine): Key {
  return {
    words: `${shortened(label, 36)} (at ${String(x ?? y).replace("-", "−")})`,
    sample: (frame) =>
      path(
        [0, 1].map((at) => [frame.x(at), frame.y(0.5)]),
        DASHED,
      ),
  };
}
