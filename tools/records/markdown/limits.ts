// The parser's time grows with the square of some counts, so a text that passes one of these limits is not parsed. They
// are counts and not a timer, so that the build and a reader's browser draw the same page.
import type { Nodes, Root } from "mdast";

const MOST = {
  /** Outside fenced code. Each `>` or bullet after a line's first counts as another line. */
  lines: 5000,
  /** Lists, block quotes and underlined headings: at the end of each, the parser copies all that it has read. */
  openings: 1000,
  markersOnLine: 16,
  indent: 100,
  cells: 10_000,
  footnoteMarks: 2000,
  marksInParagraph: 2000,
  /** The sum, over paragraphs, of marks times length: from each mark the parser may search its whole paragraph. */
  searched: 20_000_000,
  depth: 100,
  /** Characters that are written out again at each use of a link's definition or of a footnote. */
  repeated: 1_000_000,
  formulaLength: 10_000,
  formulaDepth: 50,
};

export const TOO_DEEP = "is nested too deeply";
const TOO_MANY_CELLS = `has tables of more than ${MOST.cells} cells`;
const TOO_MANY_MARKS = "has too many stars, brackets or other marks in long paragraphs";

const PREFIX = /^(?:[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)])(?=[ \t]|$)|\[\^[^\]\s]{1,999}\]:)){0,17}/;
const MARKER = /[^\s>]+|>/g;
const RULE = /^ {0,3}([-*])(?:[ \t]*\1){2,99}[ \t]*$/;
const MARK = /[*~`[\]<]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const OPENING_FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
/** After one of these, only the parser can tell whether a fence opens code. */
const HIDES_FENCES = /^ {0,3}<|^ {1,3}(?:```|~~~)/;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

/** Why the text must not be parsed, in words that follow "it". `masked` is what the parser would be given. */
export function excessInText(markdown: string, masked: string): string | undefined {
  if (sum((markdown.match(/\s{100,}/g) ?? []).map(({ length }) => length ** 2)) > MOST.searched)
    return "has very long runs of white space";
  const lines = outsideFences(masked.split(/\r\n?|\n/));
  const prefixes = lines.flatMap((line) =>
    isBlank(line) ? [] : RULE.test(line) ? "" : (PREFIX.exec(line)?.[0] ?? ""),
  );
  const markers = prefixes.map((prefix) => count(prefix, MARKER));
  const isDeep = (prefix: string, at: number): boolean =>
    (markers[at] ?? 0) > MOST.markersOnLine || prefix.replaceAll("\t", "    ").length > MOST.indent;
  if (prefixes.some(isDeep)) return TOO_DEEP;
  const prose = lines.join("\n");
  if (count(prose, /\[\^/g) > MOST.footnoteMarks) return `has more than ${MOST.footnoteMarks / 2} footnotes`;
  if (sum(markers.map((each) => Math.max(1, each))) > MOST.lines)
    return `has more than ${MOST.lines} lines outside fenced code`;
  if (openingsAmong(lines) > MOST.openings)
    return `has more than ${MOST.openings} lists, block quotes and underlined headings`;
  if (count(prose, /(?<=.)\|/g) > MOST.cells) return TOO_MANY_CELLS;

  const paragraphs = paragraphsOf(lines).map((text) => ({ marks: count(text, MARK), length: text.length }));
  if (paragraphs.some(({ marks }) => marks > MOST.marksInParagraph)) return TOO_MANY_MARKS;
  if (sum(paragraphs.map(({ marks, length }) => marks * length)) > MOST.searched) return TOO_MANY_MARKS;
  // At each sign in a bare address, the parser looks ahead for the address's end.
  const addresses = (prose.match(/[^ \t\n]{100,}/g) ?? []).filter((word) => /www\.|:\/\/|@/i.test(word));
  if (sum(addresses.map((word) => count(word, /[^\p{L}\p{N}]/gu) * word.length)) > MOST.searched / 10)
    return "has very long addresses";
  return undefined;
}

/** The same for a parsed text, which may still make a page out of all proportion to it. */
export function excessInTree(root: Root): string | undefined {
  const [sizes, uses] = [new Map<string, number>(), [] as string[]];
  let cells = 0;
  let level: Nodes[] = [root];
  for (let depth = 0; level.length; depth++) {
    if (depth > MOST.depth) return TOO_DEEP;
    for (const node of level) {
      // A short row is filled out to the header's width.
      if (node.type === "table") cells += node.children.length * (node.align?.length ?? 0);
      if (!("identifier" in node)) continue;
      const name = `${node.type.startsWith("footnote")} ${node.identifier}`;
      const size = (node.position?.end.offset ?? 0) - (node.position?.start.offset ?? 0);
      if (node.type.endsWith("Reference")) uses.push(name);
      else sizes.set(name, Math.max(size, sizes.get(name) ?? 0));
    }
    level = level.flatMap((node): Nodes[] => ("children" in node ? node.children : []));
  }
  if (cells > MOST.cells) return TOO_MANY_CELLS;
  if (sum(uses.map((name) => sizes.get(name) ?? 0)) > MOST.repeated) return "uses long footnotes or links very often";
  return undefined;
}

/** A few characters that define a command, or that ask for columns, can stand for millions. */
const EXPANDS =
  /\\(?:[gex]?def|let|futurelet|(?:re)?newcommand|providecommand)(?![a-zA-Z])|\\begin\s*\{align(?:ed)?at\*?\}(?!\s*(?:\{\d\d?\}|\d))/;

/** A formula that is past these limits is shown as it was typed. */
export function isFormulaInBounds(tex: string): boolean {
  if (tex.length > MOST.formulaLength || EXPANDS.test(tex)) return false;
  let depth = 0;
  for (const [token] of tex.matchAll(/\\(?:left|right|begin|end)(?![a-zA-Z])|\\.|[{}]/gs)) {
    if (["{", "\\left", "\\begin"].includes(token)) depth += 1;
    if (["}", "\\right", "\\end"].includes(token)) depth -= 1;
    if (depth > MOST.formulaDepth) return false;
  }
  return true;
}

/** About how many lists, block quotes and underlined headings there are. A list's later items start as its first does. */
function openingsAmong(lines: string[]): number {
  let [openings, last] = [0, ""];
  for (const line of lines) {
    if (isBlank(line)) {
      if (last.includes(">")) last = "";
      continue;
    }
    const prefix = (PREFIX.exec(line)?.[0] ?? "").replace(/\d+|\[\^.*?\]/g, "1");
    const isOpening = prefix !== "" && prefix !== last && prefix.length >= last.length;
    if (isOpening || /^[\s>]*(?:=+|-+)[ \t]*$/.test(line)) openings += 1;
    if (prefix || !line.startsWith("  ")) last = prefix;
  }
  return openings;
}

function isBlank(line: string): boolean {
  return !/[^ \t]/.test(line);
}

/** Code costs the parser little. Whatever is not certainly code is kept, so that no text can hide from the limits. */
function outsideFences(lines: string[]): string[] {
  let [fence, isCertain] = ["", true];
  return lines.flatMap((line) => {
    if (fence) {
      if (/^ {0,3}(`+|~+)[ \t]*$/.exec(line)?.[1]?.startsWith(fence)) fence = "";
      return [];
    }
    isCertain &&= !HIDES_FENCES.test(line);
    fence = (isCertain && OPENING_FENCE.exec(line)?.[0]) || "";
    return fence ? [fence, ""] : line;
  });
}

/** Cuts only where a paragraph certainly ends: at an empty line, a heading, an outermost list item or a table's row. */
function paragraphsOf(lines: string[]): string[] {
  const paragraphs = [""];
  let repeats: RegExp | undefined;
  for (const [at, line] of lines.entries()) {
    const isFirst = isBlank(lines[at - 1] ?? "");
    if (!repeats?.test(line)) repeats = isFirst ? kindOfRun(line, lines[at + 1] ?? "") : undefined;
    if (isFirst || repeats || /^ {0,3}(?:[-+*]|#{1,6}) +\S/.test(line)) paragraphs.push("");
    paragraphs[paragraphs.length - 1] += `${line}\n`;
  }
  return paragraphs;
}

/** If these lines open a numbered list or a table, the pattern of its further items or rows. */
function kindOfRun(first: string, second: string): RegExp | undefined {
  const item = /^\d{1,9}\. +\S/;
  if (item.test(first)) return item;
  const isRow = /^\|[^\\]*\|$/.test(first) && /^\|(?: *:?-+:? *\|)+$/.test(second);
  return isRow && count(first, /\|/g) === count(second, /\|/g) ? /^\|/ : undefined;
}
