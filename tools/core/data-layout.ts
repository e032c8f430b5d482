// Works out, from a data file's first rows, what splits its cells, what its columns are called and where its data start.
import { type Cell, type Row, readCells, rowsOf, type Separator } from "./data-rows.ts";

export interface Layout {
  separator: Separator;
  /** The file has QDP's commands, so a line that starts with a word is one of them. */
  qdp: boolean;
  width: number;
  /** The rows above the data that are as wide as the data: the header, and perhaps a row of units or a title. */
  headers: string[][];
  /** Where there is no such row, the comments that could be the header, the likeliest first. */
  commentHeaders: string[][];
  /** The first rows of data. There is at least one. */
  sample: Row[];
  /** For each column, whether it mostly holds numbers. */
  numeric: boolean[];
}

const SAMPLE_ROWS = 1000;
const SAMPLE_LENGTH = 2 ** 20;
const NUMBER = /^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[ed][+-]?\d+)?$/i;
const MISSING = /^(?:|[-.?*]+|#?n\/?a|[+-]?(?:nan|inf|infinity)|null|none|nil|no|indef|missing|#[a-z/0]+[!?])$/i;
const QDP = /(?:^|[\r\n])[ \t]*(?:READ +[ST]ERR? +\d|SKIP +(?:ON|OFF|SINGLE|DOUBLE)\b)/i;
/** The start of JSON, XML, HTML, PDF or FITS. */
const OTHER_FORMAT = /^\s*(?:\{\s*["}]|\[\s*[[{"]|\[[-+\d\s.,e]*\]\s*$|<[?!]|<html|<svg|%PDF-|SIMPLE {2}=)/i;

export const isNumber = (value: string): boolean => NUMBER.test(value);
export const isMissing = (value: string): boolean => MISSING.test(value);
/** Full-width digits count, as characters or as the bytes of UTF-8. */
export const hasDigit = (value: string): boolean => /[\d\uff10-\uff19]|\xef\xbc[\x90-\x99]/.test(value);
/** Under a header, `about 1.5` is a badly written number, and no unit. */
const isBadNumber = (value: string): boolean =>
  /^[a-z]+[.:]? [-+]?\d+(?:[.,]\d+)?$/i.test(value) || (hasDigit(value) && !/[\da-z]/i.test(value));
const isLabel = (value: string): boolean => !isNumber(value) && !isMissing(value) && !/^[<>~] ?[-+.\d]/.test(value);
const valuesOf = (cells: Cell[]): string[] => cells.map(({ value }) => value);

/** Undefined if the text is no table. */
export function layoutOf(text: string): Layout | undefined {
  const afterMark = /^(?:\xef\xbb\xbf|\ufeff)?/.exec(text)?.[0].length ?? 0;
  const opening = text.slice(afterMark, SAMPLE_LENGTH);
  if (text.includes("\0") || OTHER_FORMAT.test(opening)) return undefined;
  const qdp = QDP.test(opening);
  const declared = /^"?sep=([\t;,|])"?[\t;,|]*(?=[\r\n])/i.exec(opening);
  if (declared) return layoutWith(text, afterMark + declared[0].length, declared[1] as Separator, qdp);

  const [marked] = (["\t", ";", ",", "|"] as const)
    .flatMap((separator) => layoutWith(text, afterMark, separator, qdp) ?? [])
    .filter(({ width, sample }) => width > 1 && share(sample, ({ cells }) => cells.length > 1) >= 0.5)
    .sort((a, b) => Number(isNamed(b)) - Number(isNamed(a)) || digitsIn(b) - digitsIn(a));
  const spaced = layoutWith(text, afterMark, " ", qdp);
  // Prose splits at spaces too, into rows of any length.
  if (!spaced || evenness(spaced) < 0.5) return marked ?? oneColumn(text, afterMark);
  if (marked) return spacesFitBetter(spaced, marked) ? spaced : marked;
  return spaced;
}

/** Names with spaces in them, under a header of one word. */
function oneColumn(text: string, from: number): Layout | undefined {
  const layout = layoutWith(text, from, "\t", false);
  return layout?.width === 1 && /^\w+$/.test(layout.headers[0]?.[0] ?? "") ? layout : undefined;
}

function spacesFitBetter(spaced: Layout, marked: Layout): boolean {
  // In `1, 20, soft`, a cut at the spaces leaves `1,` and `20,`, which would pass for numbers with a decimal comma.
  const endsInSeparator = ({ cells }: Row): boolean => cells.some(({ value }) => value.endsWith(marked.separator));
  if (spaced.sample.every(endsInSeparator)) return false;
  if (digitsIn(spaced) < digitsIn(marked) || digitsIn(spaced) === 0) return false;
  if (spaced.width === 1) return spaced.headers.length > 0 && !isNamed(marked);
  if (isNamed(spaced) !== isNamed(marked)) return isNamed(spaced);
  // Tabs that only line the columns up, or separators that are all decimal commas or inside quotes.
  if (marked.separator === "\t")
    return evenness(spaced) > evenness(marked) || (spaced.width > marked.width && allNumbers(spaced));
  const isWhole = ({ start, end, value }: Cell): boolean =>
    isNumber(value) || !value.includes(marked.separator) || end - start > value.length;
  return spaced.sample.every(({ cells }) => cells.every(isWhole));
}

function isNamed({ headers, commentHeaders }: Layout): boolean {
  return headers.length + commentHeaders.length > 0;
}

function allNumbers({ numeric }: Layout): boolean {
  return numeric.every(Boolean);
}

function evenness({ sample, width }: Layout): number {
  return share(sample, ({ cells }) => cells.length === width);
}

/** How much of the sample reads as numbers. The wrong separator cuts numbers up, or leaves them joined. */
function digitsIn({ sample }: Layout): number {
  let length = 0;
  for (const { cells } of sample) for (const { value } of cells) if (isNumber(value)) length += value.length;
  return length;
}

function share(rows: Row[], holds: (row: Row) => boolean): number {
  return rows.filter(holds).length / rows.length;
}

function layoutWith(text: string, from: number, separator: Separator, qdp: boolean): Layout | undefined {
  const [rows, comments]: [Row[], Row[]] = [[], []];
  for (const row of rowsOf(text, from, separator, qdp)) {
    if (row.comment !== undefined) comments.push(row);
    else if (!isQdpBreak(row, separator)) rows.push(row);
    if (comments.length > 2 * SAMPLE_ROWS) comments.splice(0, SAMPLE_ROWS);
    if (rows.length >= SAMPLE_ROWS || (rows.length > 20 && row.start - (rows[0]?.start ?? 0) > SAMPLE_LENGTH)) break;
  }
  const withNumbers = rows.filter(({ cells }) => cells.some(({ value }) => isNumber(value)));
  const body = withNumbers.length * 2 >= rows.length || withNumbers.length > 2 ? withNumbers : rows;
  // Rows with numbers count twice, so that titles do not outvote them.
  const usual = commonest([...rows, ...body].map(({ filled }) => filled));
  const numeric = numericColumns(body);
  const isWide = (row: Row): boolean => (separator === " " ? row.cells.length === usual : row.filled >= usual);

  const headers: string[][] = [];
  const settings = numeric[0] ? settingsAbove(rows) : 0;
  let first = settings;
  for (const [at, row] of rows.entries()) {
    if (at < settings) continue;
    const counted = valuesOf(row.cells).filter((_, column) => numeric[column]);
    const [labels, numbers] = [counted.filter(isLabel).length, counted.filter(isNumber).length];
    const named = headers.length > 0;
    const names = named
      ? labels > numbers && !counted.some(isBadNumber)
      : labels > 0 || !numeric.includes(true) || namesYears(row, rows[at + 1]);
    if (isWide(row) && names) headers.push(valuesOf(row.cells));
    else if (!isRule(row) && (isWide(row) || (labels === 0 && (named || numbers === row.filled)))) break;
    first = at + 1;
  }
  const sample = rows.slice(first);
  const start = sample[0]?.start;
  if (start === undefined) return undefined;
  // A cut at spaces also splits the cells between tabs, and so can make the rows longer than their header.
  const cutsCells = separator === " " && text.slice(rows[first - 1]?.start, start).includes("\t");
  if (!headers.length && !cutsCells) headers.push(...besideRowNames(rows[first - 1], sample, usual, numeric));
  const width = headers.at(-1)?.length ?? commonest(sample.map(({ cells }) => cells.length));
  const above = headers.length > 0 ? [] : comments.filter((row) => row.start < start).slice(-SAMPLE_ROWS);
  return {
    separator,
    qdp,
    width,
    headers,
    commentHeaders: headersIn(above, separator, [usual, width]),
    sample,
    numeric,
  };
}

/** The dashes under a header, as VizieR writes them. */
function isRule({ cells, filled }: Row): boolean {
  return cells.slice(0, filled).every(({ value }) => /^-+$/.test(value)) && cells.some(({ value }) => value.length > 1);
}

/** How many rows such as `Gain,5` an instrument has written above the header of a first column of numbers. */
function settingsAbove(rows: Row[]): number {
  const data = rows.findIndex(({ cells }) => !isLabel(cells[0]?.value ?? ""));
  const above = rows.slice(0, Math.max(0, data));
  const isSetting = ({ cells, filled }: Row): boolean => filled === 2 && isNumber(cells[1]?.value ?? "");
  const count = above.findLastIndex(isSetting) + 1;
  return count > 1 && count < above.length ? count : 0;
}

/** R and pandas write no name over a first column that names or counts the rows, so their header is one cell short. */
function besideRowNames(header: Row | undefined, sample: Row[], width: number, numeric: boolean[]): string[][] {
  if (header?.cells.length !== width - 1 || !valuesOf(header.cells).every(isLabel)) return [];
  const names = sample.map(({ cells }) => cells[0]?.value ?? "");
  const areNames = numeric[0] ? names.every((name) => /^\d+$/.test(name)) && /^[01]$/.test(names[0] ?? "") : true;
  return areNames && width > 2 && new Set(names).size === names.length ? [["", ...valuesOf(header.cells)]] : [];
}

/** QDP parts one set of points from the next with a row of `NO`. */
export function isQdpBreak({ cells, filled }: Row, separator: Separator): boolean {
  return (
    (separator === " " || separator === "\t") &&
    cells.every(({ value }, at) => at >= filled || /^NO(?: +NO)*$/.test(value))
  );
}

/** A header such as `country,2019,2020`. */
function namesYears(row: Row, next: Row | undefined): boolean {
  const areYears = (cells: Cell[]): boolean => cells.every(({ value }) => /^(?:19|20)\d\d$/.test(value));
  const years = row.cells.filter(({ value }) => isNumber(value));
  const below = next?.cells.filter(({ value }) => isNumber(value)) ?? [];
  return years.length > 1 && years.length < row.filled && areYears(years) && !areYears(below);
}

function numericColumns(rows: Row[]): boolean[] {
  const balance: number[] = [];
  for (const { cells } of rows)
    for (const [column, { value }] of cells.entries())
      balance[column] = (balance[column] ?? 0) + (isNumber(value) ? 1 : isMissing(value) ? 0 : -1);
  return balance.map((surplus) => surplus > 0);
}

/** The last such comment is the likeliest, and any comment is likelier than a QDP command. */
function headersIn(comments: Row[], separator: Separator, widths: number[]): string[][] {
  const texts = comments.map(({ comment = "" }) => comment.trim()).reverse();
  const isMarked = (text: string): boolean => /^[#!%]/.test(text);
  return [...texts.filter(isMarked), ...texts.filter((text) => !isMarked(text))].flatMap((text) => {
    const bare = text.replace(/^[#!% ]+/, "");
    if (QDP.test(bare)) return [];
    const readings = (separator === "\t" ? (["\t", " "] as const) : [separator]).map((each) => {
      const cells: Cell[] = [];
      readCells(bare, 0, each, cells);
      return valuesOf(cells);
    });
    return readings.filter((names) => widths.includes(names.length) && names.some(isLabel)).slice(0, 1);
  });
}

/** Of two that are as common, the larger. */
function commonest(values: number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || b - a)[0]?.[0] ?? 0;
}
