// The rows of a figure, read from what its code printed. Rules 2 files these bytes, and `verify --replay` makes them again.
import type { Plot } from "./generated/types.ts";
import { isObject, type JsonObject, own, printedJson } from "./json.ts";
import { counted, listed, shortened } from "./wording.ts";

/** A null leaves a gap. Only the name of a series or of a bar is text. */
export type PlotRow = Record<string, number | string | null>;

export const MOST_ROWS = 5000;
const MOST_SERIES = 8;
const MOST_BARS = 40;
const LONGEST_NAME = 40;
/** Beyond this, an axis's own arithmetic would overflow. */
const LARGEST = 1e150;

const COLUMN_FIELDS = ["x", "y", "series", "error", "low", "high", "xError", "curve"] as const;
type Field = (typeof COLUMN_FIELDS)[number];

/** The columns that the plot names, or why it cannot be drawn. */
export function rowsIn(output: string, plot: Plot): PlotRow[] | string {
  const printed = printedRows(output);
  if (!printed)
    return `its code must print one JSON object, { "rows": [{ … }] }, and printed: ${shortened(output, 99)}`;
  if (!printed.length || printed.length > MOST_ROWS)
    return `its code prints ${counted(printed.length, "row")}, and a figure takes from 1 to ${MOST_ROWS}`;
  const named = COLUMN_FIELDS.flatMap((field) => (plot[field] ? [{ field, column: plot[field] }] : []));
  const columns = new Set(printed.flatMap(Object.keys));
  const missing = named.filter(({ column }) => !columns.has(column)).map(({ field, column }) => `${column} (${field})`);
  if (missing.length)
    return `its rows have no column ${listed(missing, "or")}, only ${shortened(listed([...columns]), 200) || "empty rows"}`;
  for (const [index, row] of printed.entries()) {
    for (const { field, column } of named) {
      const value = own(row, column) ?? null;
      const need = unmetNeed(value, field, plot);
      if (need) return `in row ${index + 1}, ${column} is ${shortened(JSON.stringify(value), 50)}, and ${need}`;
    }
  }
  const rows = printed.map((row) => Object.fromEntries(named.map(({ column }) => [column, own(row, column) ?? null])));
  return faultOfAll(rows as PlotRow[], plot) ?? (rows as PlotRow[]);
}

/** One row to a line. */
export function rowsText(rows: PlotRow[]): string {
  return `{"rows":[\n${rows.map((row) => JSON.stringify(row)).join(",\n")}\n]}\n`;
}

/** The names in a column, in the order in which they first come. */
export function namesIn(rows: PlotRow[], column: string | undefined): string[] {
  return column ? [...new Set(rows.map((row) => String(row[column])))] : [""];
}

function printedRows(output: string): JsonObject[] | undefined {
  const printed = printedJson(output);
  return isObject(printed) && Array.isArray(printed.rows) && printed.rows.every(isObject) ? printed.rows : undefined;
}

function unmetNeed(value: unknown, field: Field, { mark, xLog, yLog }: Plot): string | undefined {
  if (field === "series" || (field === "x" && mark === "bars")) {
    const isName = Number.isFinite(value) || (typeof value === "string" && value.length <= LONGEST_NAME);
    return isName ? undefined : `must be a number, or a name of at most ${LONGEST_NAME} characters`;
  }
  if (value === null) return undefined;
  if (typeof value !== "number" || Math.abs(value) > LARGEST) return `must be null or a number within ±${LARGEST}`;
  if ((field === "error" || field === "xError") && value < 0) return "an error cannot be negative";
  const isLog = field === "x" ? xLog : (field === "y" || field === "curve") && yLog;
  return isLog && value < 1 / LARGEST ? "a log axis takes only numbers above 0" : undefined;
}

function faultOfAll(rows: PlotRow[], { mark, x, y = x, series }: Plot): string | undefined {
  if (!rows.some((row) => row[x] !== null && row[y] !== null)) return "no row has numbers to draw (NaN prints as null)";
  if (namesIn(rows, series).length > MOST_SERIES) return `it has over ${MOST_SERIES} series`;
  if (mark !== "bars") return undefined;
  if (namesIn(rows, x).length > MOST_BARS) return `it has bars for over ${MOST_BARS} values of ${x}`;
  const bars = new Set(rows.map((row) => JSON.stringify([String(row[x]), series && String(row[series])])));
  return bars.size < rows.length ? `two of its rows are for the same bar, and one would hide the other` : undefined;
}
