/**
 * The controls that change one column of a table. Comments, the header and all other cells keep their bytes.
 *
 * A replay must make the same bytes as the host did, so how a table is read and shuffled is part of the rules.
 */
import { sha256 } from "@noble/hashes/sha2.js";
import { hasDigit, isMissing, isNumber, isQdpBreak, type Layout, layoutOf } from "./data-layout.ts";
import { bytesOf, type Cell, type DataText, lineAt, type Row, readable, rowsOf, textOf } from "./data-rows.ts";

/** `shuffle` is the seed. */
export type ColumnChange = { shuffle: string } | { add: number } | { times: number };

/**
 * - `no-column`: `columns` are the headers, or the numbers from 1 where there is no header.
 * - `constant-column`: the change would change nothing: a shuffle of equal cells, or a multiple of zeros.
 * - `uneven-row`: the row on `line` has too many or too few cells to tell which of them is in the column.
 * - `unclear-number`: `cell`, on `line`, has digits but is not plainly one number: `1,234`, `<0.5`, `12%`.
 */
export type TableFault =
  | { code: "not-a-table" }
  | { code: "no-column"; column: string; columns: string[] }
  | { code: "ambiguous-column"; column: string }
  | { code: "no-numbers"; column: string }
  | { code: "constant-column"; column: string }
  | { code: "uneven-row"; column: string; line: number }
  | { code: "unclear-number"; column: string; line: number; cell: string };

interface Column {
  file: DataText;
  layout: Layout;
  cells: Cell[];
}

/** Why that column cannot be changed in that way, or null if it can. */
export function columnFault(
  bytes: Uint8Array,
  column: string | number,
  how: "shuffle" | "add" | "times",
): TableFault | null {
  const found = readColumn(bytes, column);
  if ("code" in found) return found;
  const { file, cells } = found;
  const name = String(column);
  const constant = { code: "constant-column", column: name } as const;
  if (how === "shuffle") return cells.every(({ value }) => value === cells[0]?.value) ? constant : null;
  if (!cells.some(({ value }) => isNumber(value))) return { code: "no-numbers", column: name };
  const unclear = unclearNumber(found);
  if (unclear) {
    const cell = readable(unclear.value.slice(0, 80), file);
    return { code: "unclear-number", column: name, line: lineAt(file.text, unclear.start), cell };
  }
  return how === "times" && cells.every(({ value }) => !isNumber(value) || numberIn(value) === 0) ? constant : null;
}

/** For a column in which `columnFault` finds no fault. */
export function withColumnChanged(bytes: Uint8Array, column: string | number, change: ColumnChange): Uint8Array {
  const found = readColumn(bytes, column);
  if ("code" in found) throw new Error(`The column ${column} cannot be changed: ${found.code}.`);
  const { file, cells } = found;
  const written =
    "shuffle" in change
      ? shuffled(cells, change.shuffle).map(({ start, end }) => file.text.slice(start, end))
      : recomputed(found, (value) => ("add" in change ? value + change.add : value * change.times));
  const pieces = cells.map(({ start }, at) => file.text.slice(cells[at - 1]?.end ?? 0, start) + written[at]);
  return bytesOf({ ...file, text: pieces.join("") + file.text.slice(cells.at(-1)?.end ?? 0) });
}

function readColumn(bytes: Uint8Array, column: string | number): Column | TableFault {
  const file = textOf(bytes);
  const layout = layoutOf(file.text);
  if (!layout) return { code: "not-a-table" };
  const index = indexOf(column, layout, file);
  if (typeof index !== "number") return index;
  const { separator, qdp, sample, width } = layout;
  const cells: Cell[] = [];
  let full = sample.find((row) => row.cells.length === width);
  for (const row of rowsOf(file.text, sample[0]?.start ?? 0, separator, qdp)) {
    if (!isData(row, layout)) continue;
    if (row.cells.length === width) full = row;
    else if (!linesUp(row, full, index, layout))
      return { code: "uneven-row", column: String(column), line: lineAt(file.text, row.start) };
    const cell = row.cells[index];
    if (cell) cells.push(cell);
  }
  return { file, layout, cells };
}

function indexOf(column: string | number, layout: Layout, file: DataText): number | TableFault {
  const name = String(column);
  const shown = (rows: string[][]): string[][] => rows.map((row) => row.map((cell) => readable(cell, file)));
  const [headers, comments] = [shown(layout.headers), shown(layout.commentHeaders)];
  const ambiguous = { code: "ambiguous-column", column: name } as const;
  const plain = (text: string): string => text.replace(/["']/g, "").trim().normalize().toLowerCase();
  // A header such as `% change` starts as a comment does, and is held without its mark.
  const wanted = comments.length > 0 ? [name, name.replace(/^[#!% ]+/, "")] : [name];
  // YAML reads a header such as 2020 as a number.
  const mayBeHeader = typeof column === "string" || column > layout.width;
  for (const form of mayBeHeader ? [(text: string): string => text, plain] : []) {
    const forms = wanted.map(form);
    const placesIn = (row: string[]): number[] => row.flatMap((cell, at) => (forms.includes(form(cell)) ? [at] : []));
    const inComment = comments.map(placesIn).find((places) => places.length > 0);
    const [place, other] = new Set(inComment ?? headers.flatMap(placesIn));
    if (place !== undefined) return other === undefined ? place : ambiguous;
  }
  const number = /^\d+$/.test(name.trim()) ? Number(name) : 0;
  if (number < 1 || number > layout.width) {
    const numbers = Array.from({ length: layout.width }, (_, at) => String(at + 1));
    return { code: "no-column", column: name, columns: headers[0] ?? comments[0] ?? numbers };
  }
  // One column of decimal commas under its header is also two columns of whole numbers under a title.
  const couldBeTwo = layout.width === 1 && layout.sample.every(({ cells }) => cells[0]?.value.includes(","));
  return couldBeTwo ? ambiguous : number - 1;
}

/** Not a comment, a break, the header once more, or a remark among rows of numbers. */
function isData(row: Row, { separator, headers, numeric, width }: Layout): boolean {
  const { cells, comment, filled } = row;
  if (comment !== undefined) return false;
  if (cells.some(({ value }) => isNumber(value)) || !numeric.includes(true)) return true;
  if (isQdpBreak(row, separator)) return false;
  if (headers.some((names) => cells.every(({ value }, at) => value === names[at]))) return false;
  if (separator === " ") return cells.length === width;
  return filled > 1 || width === 1 || (cells.length === width && (!numeric[0] || isMissing(cells[0]?.value ?? "")));
}

/** Whether a row of another width has only lost cells from its end, or gained remarks there. */
function linesUp(row: Row, full: Row | undefined, index: number, { separator, width, numeric }: Layout): boolean {
  const { cells } = row;
  if (row.filled > width) {
    const fits = ({ value }: Cell, at: number): boolean =>
      at >= width ? !isNumber(value) : at > index || isMissing(value) || isNumber(value) === numeric[at];
    return separator === " " || separator === "," ? cells.every(fits) : true;
  }
  if (separator !== " ") return true;
  // Between spaces a blank cell leaves no mark but a wider gap.
  const upTo = cells.slice(0, index + 1);
  if (upTo.every(({ start }, at) => start === (upTo[at - 1]?.end ?? row.start - 1) + 1)) return true;
  const [cell, above] = [upTo.at(-1), full?.cells[upTo.length - 1]];
  if (!cell || !above || !full) return false;
  return cell.start - row.start === above.start - full.start || cell.end - row.start === above.end - full.start;
}

function unclearNumber({ cells, layout }: Column): Cell | undefined {
  const odd = cells.find(({ value }) => !isNumber(value) && hasDigit(value) && !isMissing(value));
  if (odd) return odd;
  const having = (mark: string): Cell[] => cells.filter(({ value }) => value.includes(mark) && isNumber(value));
  const [commas, points] = [having(","), having(".")];
  const couldBeThousands = ({ value }: Cell): boolean => /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(value);
  if (commas.length > 0 && points.length > 0) return commas.length < points.length ? commas[0] : points[0];
  if (layout.separator !== ";" && commas.every(couldBeThousands) && commas[0]) return commas[0];
  return hasDecimalCommas(layout) && points.every(couldBeThousands) ? points[0] : undefined;
}

function hasDecimalCommas({ sample, separator }: Layout): boolean {
  return (
    separator !== "," && sample.some(({ cells }) => cells.some(({ value }) => value.includes(",") && isNumber(value)))
  );
}

function numberIn(value: string): number {
  return Number(value.replace(/[,dD]/g, (char) => (char === "," ? "." : "e")));
}

/** Each number is written in the shortest form that reads back exactly, with the column's decimal mark and its quotes. */
function recomputed({ file, layout, cells }: Column, change: (value: number) => number): string[] {
  const has = (mark: string): boolean => cells.some(({ value }) => value.includes(mark) && isNumber(value));
  const mark = has(",") || (!has(".") && hasDecimalCommas(layout)) ? "," : ".";
  return cells.map(({ start, end, value }) => {
    if (!isNumber(value)) return file.text.slice(start, end);
    const number = String(change(numberIn(value))).replace(".", mark);
    return file.text[start] === '"' || number.includes(layout.separator) ? `"${number}"` : number;
  });
}

/** Fisher-Yates, from the last place down. A draw that would favour the low places is thrown away. */
function shuffled<T>(items: T[], seed: string): T[] {
  const result = [...items];
  const draw = randomWords(seed);
  for (let last = result.length - 1; last > 0; last--) {
    const fair = 2 ** 32 - (2 ** 32 % (last + 1));
    let word = draw();
    while (word >= fair) word = draw();
    const other = word % (last + 1);
    [result[last], result[other]] = [result[other] as T, result[last] as T];
  }
  return result;
}

/** The big-endian 32-bit words of SHA-256("0:<seed>"), then of SHA-256("1:<seed>"), and so on. */
function randomWords(seed: string): () => number {
  const encoder = new TextEncoder();
  let block: DataView = new DataView(new ArrayBuffer(0));
  let drawn = 0;
  return () => {
    if (drawn % 8 === 0) block = new DataView(sha256(encoder.encode(`${drawn / 8}:${seed}`)).buffer);
    return block.getUint32(4 * (drawn++ % 8));
  };
}
