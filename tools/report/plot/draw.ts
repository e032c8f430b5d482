// The one drawing of a figure, as SVG, for the page and for every export.
import { namesIn, type PlotRow } from "../../core/figure-rows.ts";
import type { Plot } from "../../core/generated/types.ts";
import { shortened } from "../../core/wording.ts";
import { type Axis, axisFor } from "./axis.ts";
import { type Frame, marksOf } from "./marks.ts";
import { type Datum, type Series, seriesOf } from "./series.ts";
import { FONT_SIZE, INK, path, tag, text, widthOf } from "./svg.ts";

/** Its type is of 9 points at its own size, and of 7 in a journal's column. */
export const [WIDTH, HEIGHT] = [380, 230];
const POINTS_PER_UNIT = 0.82;
const LINE = 15;
const HAIRLINE = { stroke: INK, "stroke-width": 0.7 };

interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export function drawFigure(rows: PlotRow[], plot: Plot): string {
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
  const legend = legendOf(plot.series ? series : [], mark, left, right);
  const isSlanted = (widestOf(across) + 2) * across.ticks.filter(({ label }) => label).length > right - left;
  const under = isSlanted ? 0.71 * widestOf(across) + 12 : LINE + 2;
  const box = { left, right, top: 6 + legend.height, bottom: HEIGHT - LINE - 4 - under };
  const frame: Frame = {
    x: (value) => left + across.share(value) * (right - left),
    y: (value) => box.bottom - up.share(value) * (box.bottom - box.top),
  };
  const yLabel = plot.yLabel ?? plot.y ?? "Count";
  return framed(
    ...series.map((each, index) => marksOf(mark, each.data, index, series.length, frame)),
    ...referenceLines.map((line) => referenceLine(line, frame, box, data)),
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

function referenceLine(
  { x, y = 0, label = "" }: NonNullable<Plot["referenceLines"]>[number],
  frame: Frame,
  box: Box,
  data: Datum[],
): string {
  const style = { stroke: "#555", "stroke-width": 0.9, "stroke-dasharray": "4 3" };
  const [at, width] = [x === undefined ? frame.y(y) : frame.x(x), widthOf(label, 10)];
  const ends =
    x === undefined
      ? [
          [box.left, at],
          [box.right, at],
        ]
      : [
          [at, box.top],
          [at, box.bottom],
        ];
  const [lefts, baselines] =
    x === undefined
      ? [
          [box.right - 5 - width, box.left + 5],
          [at - 4, at + 12],
        ]
      : [
          [at + 5, at - 5 - width],
          [box.top + 13, box.bottom - 5],
        ];
  const places = lefts.flatMap((left) =>
    baselines.map((baseline): Box => ({ left, right: left + width, top: baseline - 9, bottom: baseline })),
  );
  const { left, bottom } = clearestOf(
    places,
    box,
    data.map((datum) => [frame.x(datum.x), frame.y(datum.y)]),
  );
  // The label is drawn twice, first as a white edge that keeps it readable over the data.
  const edge = { stroke: "#fff", "stroke-width": 3, "stroke-linejoin": "round" };
  const labels = [edge, {}].map((more) =>
    text(label, left + width / 2, bottom, "middle", { "font-size": 10, ...more }),
  );
  return path(ends, style) + labels.join("");
}

/** The first of the places inside the frame that have the fewest points near them. */
function clearestOf(places: Box[], box: Box, points: [number, number][]): Box {
  const cost = ({ left, right, top, bottom }: Box): number =>
    left < box.left || right > box.right || top < box.top || bottom > box.bottom
      ? Infinity
      : points.filter(([x, y]) => x > left - 4 && x < right + 4 && y > top - 4 && y < bottom + 4).length;
  return places.reduce((best, place) => (cost(place) < cost(best) ? place : best));
}

/** Above the frame, where it hides no data. Each key is a small drawing of its series' own mark. */
function legendOf(
  series: Series[],
  mark: Plot["mark"],
  left: number,
  right: number,
): { drawn: string; height: number } {
  let [x, height, drawn] = [right, 0, ""];
  for (const [index, { name }] of series.entries()) {
    const words = shortened(name, series.length > 4 ? 18 : 40);
    const width = 32 + widthOf(words, 10);
    if (x + width > right) [x, height] = [left, height + LINE];
    const frame: Frame = { x: (share) => x + 18 * share, y: (share) => height - 8 * share };
    const absent = { low: Number.NaN, high: Number.NaN, left: Number.NaN, right: Number.NaN, curve: Number.NaN };
    const samples = {
      line: [0, 1].map((at) => ({ ...absent, x: at, y: 0.5 })),
      points: [{ ...absent, x: 0.7, y: 0.5 }],
      bars: [{ ...absent, x: 0.7 - index * 0.38 + 0.19, y: 1 }],
      histogram: [{ ...absent, x: 0, y: 1, left: 0.4, right: 1 }],
    };
    drawn += marksOf(mark, samples[mark], index, 2, frame) + text(words, x + 22, height, "start", { "font-size": 10 });
    x += width;
  }
  return { drawn, height };
}
