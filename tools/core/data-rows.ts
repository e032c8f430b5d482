// Splits a data file into rows and cells, by position, so that a cell can be replaced and every other byte kept.

/** A space stands for any run of spaces and tabs. */
export type Separator = "\t" | ";" | "," | "|" | " ";

/** A cell with its quotes, and without the space around it. */
export interface Cell {
  start: number;
  end: number;
  /** What it says: no quotes, and no space at either end. */
  value: string;
}

export interface Row {
  start: number;
  /** A comment, or a command of the plotting program QDP, has its text here, and no cells. */
  comment?: string;
  cells: Cell[];
  /** The count of cells up to the last that is not empty. */
  filled: number;
}

/** A file with one character for each byte (each pair of bytes in UTF-16), so that any encoding survives a change. */
export interface DataText {
  text: string;
  encoding: "bytes" | "utf-16le" | "utf-16be";
}

const CHUNK = 8192;
/** Later cells of a row are not read, so that a file of nothing but commas cannot fill the memory. */
const MOST_CELLS = 100_000;
const COMMENT = /[ \t]*(?:[!%]|#(?!N\/A|DIV\/0!|VALUE!|REF!|NUM!|NAME\?)|[-=+|:][-=+|: \t]{5,}(?![^\r\n]))/y;
const QDP_COMMAND = /[ \t]*(?!(?:no|nan|inf)\s)[a-z@]/iy;
const LINE_END = /[\r\n]|$/g;

export function textOf(bytes: Uint8Array): DataText {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const mark = bytes.length > 0 && bytes.length % 2 === 0 ? view.getUint16(0) : 0;
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "bytes";
  const units =
    encoding === "bytes"
      ? bytes
      : new Uint16Array(bytes.length / 2).map((_, at) => view.getUint16(2 * at, encoding === "utf-16le"));
  const pieces: string[] = [];
  for (let at = 0; at < units.length; at += CHUNK)
    pieces.push(Reflect.apply(String.fromCharCode, null, units.subarray(at, at + CHUNK)));
  return { text: pieces.join(""), encoding };
}

export function bytesOf({ text, encoding }: DataText): Uint8Array {
  const bytes = new Uint8Array(encoding === "bytes" ? text.length : 2 * text.length);
  const view = new DataView(bytes.buffer);
  for (let at = 0; at < text.length; at++) {
    if (encoding === "bytes") bytes[at] = text.charCodeAt(at);
    else view.setUint16(2 * at, text.charCodeAt(at), encoding === "utf-16le");
  }
  return bytes;
}

/** A part of the file as a person reads it: UTF-8 where it is that, and otherwise Latin-1. */
export function readable(text: string, { encoding }: DataText): string {
  if (encoding !== "bytes") return text;
  const decoded = new TextDecoder().decode(bytesOf({ text, encoding }));
  return decoded.includes("\ufffd") ? text : decoded;
}

export function lineAt(text: string, position: number): number {
  return 1 + (text.slice(0, position).match(/\r\n?|\n/g)?.length ?? 0);
}

/** Every row from `from` on that is not empty. */
export function* rowsOf(text: string, from: number, separator: Separator, qdp = false): Generator<Row> {
  const matches = (pattern: RegExp, at: number): boolean => {
    pattern.lastIndex = at;
    return pattern.test(text);
  };
  for (let at = from; at < text.length; at++) {
    const start = at;
    if (endsLine(text[at])) continue;
    if (matches(COMMENT, at) || (qdp && matches(QDP_COMMAND, at))) {
      at = lineEnd(text, at);
      yield { start, comment: text.slice(start, at), cells: [], filled: 0 };
      continue;
    }
    const cells: Cell[] = [];
    at = readCells(text, at, separator, cells);
    const filled = cells.findLastIndex(({ value }) => value !== "") + 1;
    if (filled > 0) yield { start, cells, filled };
  }
}

/** Adds the cells of the row at `from` to `cells`, and gives the position of the row's end. */
export function readCells(text: string, from: number, separator: Separator, cells: Cell[]): number {
  const pads = (char: string | undefined): boolean => char === " " || (char === "\t" && separator !== "\t");
  const endsCell = (char: string | undefined): boolean =>
    char === separator || endsLine(char) || (separator === " " && char === "\t");
  const afterPadding = (position: number): number => {
    let next = position;
    while (pads(text[next])) next++;
    return next;
  };
  for (let at = from; ; at++) {
    if (cells.length === MOST_CELLS) return lineEnd(text, at);
    const start = afterPadding(at);
    if (separator === " " && endsLine(text[start])) return start;
    if (separator === " " && cells.length > 0 && /^[#!](?!N\/A)/.test(text.slice(start, start + 4)))
      return lineEnd(text, start);
    const closed = text[start] === '"' ? afterClosingQuote(text, start) : undefined;
    at = closed === undefined || separator === " " ? (closed ?? start) : afterPadding(closed);
    if (closed !== undefined && endsCell(text[at])) {
      const quoted = text.slice(start + 1, closed - 1);
      cells.push({ start, end: closed, value: quoted.replaceAll('""', '"').trim() });
    } else {
      for (at = start; !endsCell(text[at]); ) at++;
      let end = at;
      while (end > start && pads(text[end - 1])) end--;
      cells.push({ start, end, value: text.slice(start, end) });
    }
    if (endsLine(text[at])) return at;
  }
}

function afterClosingQuote(text: string, opening: number): number | undefined {
  let at = text.indexOf('"', opening + 1);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at < 0 ? undefined : at + 1;
}

function endsLine(char: string | undefined): boolean {
  return char === "\n" || char === "\r" || char === undefined;
}

function lineEnd(text: string, from: number): number {
  LINE_END.lastIndex = from;
  return LINE_END.exec(text)?.index ?? text.length;
}
