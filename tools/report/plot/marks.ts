// One series, drawn. Series differ in dashes or shape as well as in colour, for print and for colour-blind readers.
import type { Plot } from "../../core/generated/types.ts";
import type { Datum, Series } from "./series.ts";
import { INK, path, tag } from "./svg.ts";

/** Where values are in the drawing. */
export interface Frame {
  x(value: number): number;
  y(value: number): number;
}

export type Box = Record<"left" | "right" | "top" | "bottom", number>;

const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555", "#882255"];
const DASHES = ["none", "6 3", "1 3", "7 3 1 3"];
const SHAPES = [
  (r: number) => `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`,
  (r: number) => `m${-r} ${-r}h${2 * r}v${2 * r}h${-2 * r}z`,
  (r: number) => `m0 ${-1.25 * r}l${1.25 * r} ${2.25 * r}h${-2.5 * r}z`,
  (r: number) => `m0 ${-1.25 * r}l${1.25 * r} ${1.25 * r}l${-1.25 * r} ${1.25 * r}l${-1.25 * r} ${-1.25 * r}z`,
];
/** Of the room for a name's bars. */
const BARS_SHARE = 0.76;

export function marksOf(mark: Plot["mark"], data: Datum[], index: number, count: number, frame: Frame): string {
  const colour = COLOURS[index] ?? INK;
  const width = BARS_SHARE / count;
  const placed = mark === "bars" ? sideBySide(data, index, count) : data;
  const drawn = placed.filter(({ x, y }) => Number.isFinite(x + y));
  const stroke = { stroke: colour, "stroke-width": 1.5, "stroke-linecap": "round", "stroke-linejoin": "round" };
  const dashed = { ...stroke, "stroke-dasharray": DASHES[index % DASHES.length] ?? "none" };
  const box = (left: number, right: number, top: number): string => {
    const [x, y, base] = [frame.x(left), frame.y(top), frame.y(0)];
    return tag("rect", { x, y: Math.min(y, base), width: frame.x(right) - x, height: Math.abs(base - y) });
  };
  if (mark === "histogram") {
    const steps = drawn.flatMap(({ left, right, y }) => [left, right].map((x) => [frame.x(x), frame.y(y)]));
    const foot = (step: number[] = []): number[] => [step[0] ?? 0, frame.y(0)];
    const outline = [foot(steps[0]), ...steps, foot(steps.at(-1))];
    return path(outline, { ...dashed, "stroke-width": 1.2, fill: colour, "fill-opacity": count > 1 ? 0.1 : 0.35 });
  }
  const errors = errorBars(drawn, frame, mark === "bars" ? INK : colour);
  if (mark === "bars")
    return tag("g", { fill: colour }, ...drawn.map(({ x, y }) => box(x - width / 2, x + width / 2, y))) + errors;
  const through = (some: Datum[], of: "y" | "curve"): number[][] =>
    some.map((each) => [frame.x(each.x), frame.y(each[of])]);
  const onCurve = placed.filter(({ x, curve }) => Number.isFinite(x + curve)).sort((a, b) => a.x - b.x);
  const curve = path(through(onCurve, "curve"), { ...stroke, stroke: count > 1 ? colour : INK, "stroke-width": 1.2 });
  if (mark === "line") return errors + path(through(placed, "y"), dashed) + curve;
  const shape = SHAPES[index % SHAPES.length]?.(drawn.length > 1000 ? 1 : drawn.length > 100 ? 1.5 : 2.5);
  const dots = drawn.map(({ x, y }) => `M${frame.x(x).toFixed(2)} ${frame.y(y).toFixed(2)}${shape}`);
  return errors + (dots.length ? tag("path", { d: dots.join(""), fill: colour }) : "") + curve;
}

/** What each bar or bin covers, with its error bar. Lines and points have none. */
export function barsOf(mark: Plot["mark"], series: Series[], frame: Frame): Box[] {
  const covered = ({ y, low, high }: Datum, from: number, to: number): Box[] => {
    if (!Number.isFinite(y)) return [];
    const levels = [0, y, low, high].filter(Number.isFinite).map(frame.y);
    return [{ left: frame.x(from), right: frame.x(to), top: Math.min(...levels), bottom: Math.max(...levels) }];
  };
  const half = BARS_SHARE / series.length / 2;
  return series.flatMap(({ data }, index) => {
    if (mark === "histogram") return data.flatMap((bin) => covered(bin, bin.left, bin.right));
    if (mark !== "bars") return [];
    return sideBySide(data, index, series.length).flatMap((bar) => covered(bar, bar.x - half, bar.x + half));
  });
}

/** One series' bars, moved to their place among each name's. */
function sideBySide(data: Datum[], index: number, count: number): Datum[] {
  return data.map((each) => ({ ...each, x: each.x + (index + 0.5) * (BARS_SHARE / count) - BARS_SHARE / 2 }));
}

function errorBars(data: Datum[], { x: across, y: up }: Frame, stroke: string): string {
  const gap = [Number.NaN, Number.NaN];
  const ends = data.flatMap(({ x, y, low, high, left, right }) => [
    ...(Number.isFinite(low + high) ? [[across(x), up(low)], [across(x), up(high)], gap] : []),
    ...(Number.isFinite(left + right) ? [[across(left), up(y)], [across(right), up(y)], gap] : []),
  ]);
  const isCrowded = data.length > 100;
  return path(ends, { stroke, "stroke-width": isCrowded ? 0.6 : 1, "stroke-opacity": isCrowded ? 0.5 : 1 });
}
