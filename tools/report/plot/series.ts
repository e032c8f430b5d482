// A figure's rows as the things to draw.
import { namesIn, type PlotRow } from "../../core/figure-rows.ts";
import type { Plot } from "../../core/generated/types.ts";
import { extentOf, stepFor } from "./axis.ts";

/** NaN stands for what is absent. A bar's `x` is the index of its name. */
export interface Datum {
  x: number;
  y: number;
  /** The ends of its error bars, or across a histogram's bin. */
  left: number;
  right: number;
  low: number;
  high: number;
  curve: number;
}

export interface Series {
  name: string;
  data: Datum[];
}

export function seriesOf(rows: PlotRow[], plot: Plot): Series[] {
  const bars = plot.mark === "bars" ? namesIn(rows, plot.x) : undefined;
  const datumOf = (row: PlotRow): Datum => {
    const at = (column: string | undefined): number => Number((column && row[column]) ?? Number.NaN);
    const [x, y] = [bars ? bars.indexOf(String(row[plot.x])) : at(plot.x), at(plot.y)];
    const [low, high] = plot.error ? [y - at(plot.error), y + at(plot.error)] : [at(plot.low), at(plot.high)];
    return { x, y, low, high, left: x - at(plot.xError), right: x + at(plot.xError), curve: at(plot.curve) };
  };
  const all = namesIn(rows, plot.series).map((name) => ({
    name,
    data: rows.filter((row) => !plot.series || String(row[plot.series]) === name).map(datumOf),
  }));
  return plot.mark === "histogram" ? binned(all, plot) : all;
}

/** A bin holds its left edge, and the last one both. Every series has the same bins. */
function binned(all: Series[], { bins, xLog }: Plot): Series[] {
  const valuesOf = ({ data }: Series): number[] =>
    data.map(({ x }) => (xLog ? Math.log10(x) : x)).filter(Number.isFinite);
  const values = all.flatMap(valuesOf);
  const [least, most] = extentOf(values);
  const round = stepFor(most - least, Math.min(40, 2 * Math.cbrt(values.length)));
  const width = bins ? (most - least) / bins : round;
  const start = bins ? least : Math.floor(least / width + 1e-9) * width;
  const binOf = (value: number): number => Math.max(0, Math.floor((value - start) / width + 1e-9));
  const length = bins ?? binOf(most) + 1;
  const edge = (index: number): number => (xLog ? 10 ** (start + index * width) : start + index * width);
  return all.map((series) => {
    const places = valuesOf(series).map((value) => Math.min(length - 1, binOf(value)));
    const data = Array.from({ length }, (_, index) => ({
      ...{ x: edge(index), y: places.filter((place) => place === index).length },
      ...{ left: edge(index), right: edge(index + 1), low: Number.NaN, high: Number.NaN, curve: Number.NaN },
    }));
    return { name: series.name, data };
  });
}
