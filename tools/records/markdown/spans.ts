// Finds formulas and quotes before Markdown is parsed, so that a bar, a star or a line's leading minus inside one is no markup.
// Rules 2 measures a draft's quotes with this file.
import type { Span } from "../front-matter.ts";
import { blankOut, type Outline, outlineOf } from "../outline.ts";

export type FormulaSpan = Span & { kind: "formula"; tex: string; isDisplay: boolean };
/** `{{period.peak:2}}` has the name `period.peak`, and asks for two significant figures. */
export type QuoteSpan = Span & { kind: "quote"; name: string; figures: number | undefined };
/** A `reference` is `\eqref{…}` or `\ref{…}` in prose. A `sign` is a dollar that opens no formula, or an escaped `@`, `^` or `~`. */
export type TextSpan = FormulaSpan | QuoteSpan | (Span & { kind: "reference" | "sign" });

export const ENVIRONMENTS = "equation|align|alignat|flalign|gather|multline|eqnarray";

const MAY_HOLD_SPANS = /[$\\]|\{\{/;
const OPENING = new RegExp(
  String.raw`\\begin\{(?:${ENVIRONMENTS})\*?\}|\\(?:eq)?ref\{[^{}\s]{1,99}\}|\\.|\$\$?|\{\{(?!\{)|\]\([^\s()]*\)|https?://[^\s|]*`,
  "g",
);
const QUOTE = /\{\{([^{}\n\0]*)\}\}/y;
const SINGLE_DOLLARS = /\$((?:\\text\{[^{}\0]{0,200}\}|\\[^\0]|[^$\\\0]){1,2000}?)\$/y;
const BLANK_LINE = /\n[ \t>]*\r?\n/;
const NEW_BLOCK = /\n[ \t>]*(?:\r?\n|\||#{1,6} |[-*] |\d+[.)] )/;
const TEX_SIGN = /\\[a-zA-Z]|[\^_=]/;
const AMOUNT = /^ ?(?:\.?\d|\{\{)/;

/** In the order of the text. Code, comments and addresses hold none. */
export function spansIn(markdown: string): TextSpan[] {
  if (!MAY_HOLD_SPANS.test(markdown)) return [];
  const text = withoutCode(markdown);
  const spans: TextSpan[] = [];
  const opening = new RegExp(OPENING);
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const span = spanAt(text, match.index, match[0]);
    if (!span) continue;
    spans.push(span);
    opening.lastIndex = span.end;
  }
  return spans;
}

/** A draft is asked for its quotes, its citations and its figures in turn, and is parsed for them only once. */
let last = { markdown: "", blanked: "" };

/** The outline has its own idea of mathematics, which rules 1 fixed. Without dollars, its literals are only code. */
export function withoutCode(markdown: string): string {
  if (!/`|~~~|<!--| {4}|\t/.test(markdown)) return markdown;
  if (last.markdown !== markdown) {
    const { literals, comments } = outlineOf(markdown.replaceAll("$", "x"));
    last = { markdown, blanked: blankOut(blankOut(markdown, literals, "\0"), comments, "\0") };
  }
  return last.blanked;
}

/** An outline whose formulas are the reader's. In rules 1's, one that ends in `x$$` or `$$ {#eq:x}` hides all that follows. */
export function outlineAsRead(markdown: string): Outline {
  const formulas = spansIn(markdown).filter(({ kind }) => kind === "formula");
  const masked = replaceSpans(markdown, formulas, ({ start, end }) => "x".repeat(end - start));
  const outline = outlineOf(masked.replaceAll("$", "x"));
  return { ...outline, literals: [...outline.literals, ...formulas].sort((a, b) => a.start - b.start) };
}

function spanAt(text: string, start: number, opening: string): TextSpan | undefined {
  const whole = { start, end: start + opening.length };
  if (opening === "{{") return quoteAt(text, start);
  if (opening === "$") return dollarFormulaAt(text, start) ?? { kind: "sign", ...whole };
  if (opening === "$$") return displayAt(text, start);
  if (opening === "\\(") return enclosed(text, start, opening, "\\)", false);
  if (opening === "\\[") return bracketFormulaAt(text, start);
  if (opening.startsWith("\\begin")) {
    const formula = enclosed(text, start, opening, opening.replace("begin", "end"), true);
    return formula && { ...formula, tex: opening + formula.tex + opening.replace("begin", "end") };
  }
  if (opening.startsWith("\\") && opening.includes("ref{")) return { kind: "reference", ...whole };
  return /^\\[@^~]$/.test(opening) ? { kind: "sign", ...whole } : undefined;
}

function quoteAt(text: string, start: number): QuoteSpan | undefined {
  QUOTE.lastIndex = start;
  const [typed, inside = ""] = QUOTE.exec(text) ?? [];
  if (!typed || !inside.includes(".")) return undefined;
  const [asked = "", figures] = /: ?(1[0-7]|[1-9])$/.exec(inside.trim()) ?? [];
  const name = inside.trim().slice(0, inside.trim().length - asked.length);
  const end = start + typed.length;
  return { kind: "quote", start, end, name: name.trim(), figures: figures ? Number(figures) : undefined };
}

/** TeX doubles braces too, as in `x^{{1.5}}`. So in a formula a quote must look like a name. */
export function quotesInFormula(tex: string): QuoteSpan[] {
  return [...tex.matchAll(/\{\{(?!\{)/g)]
    .flatMap(({ index }) => quoteAt(tex, index) ?? [])
    .filter(({ name }) => !/[\\^=]|^[-+]?\d*\.\d|\.$/.test(name) && /\p{L}/u.test(name));
}

/** Every quote, in prose or in a formula, with its place in the text. */
export function quotesIn(markdown: string): QuoteSpan[] {
  return spansIn(markdown).flatMap((span) => {
    if (span.kind !== "formula") return span.kind === "quote" ? [span] : [];
    return quotesInFormula(markdown.slice(span.start, span.end)).map((quote) => ({
      ...quote,
      start: span.start + quote.start,
      end: span.start + quote.end,
    }));
  });
}

function dollarFormulaAt(text: string, start: number): FormulaSpan | undefined {
  SINGLE_DOLLARS.lastIndex = start;
  const [typed, tex = ""] = SINGLE_DOLLARS.exec(text) ?? [];
  if (!typed || NEW_BLOCK.test(tex)) return undefined;
  const end = start + typed.length;
  if (isMoney(tex, text.slice(end, end + 3))) return undefined;
  return { kind: "formula", start, end, tex: unquoted(text, start, tex), isDisplay: false };
}

/** Whether two dollars are signs of currency, by what stands between them and after the second. */
function isMoney(between: string, after: string): boolean {
  const hasTeX = TEX_SIGN.test(between.replace(/\{\{[^{}]*\}\}/g, ""));
  if (/^[),;/|]/.test(between) && !hasTeX && /^[)/]|\s/.test(between) && between.length > 1) return true;
  if (AMOUNT.test(between)) {
    if (/^(?:\.?\d|\{\{)/.test(after) || /[([~]$/.test(between)) return true;
    if (!hasTeX && /\s\p{L}{2,}\s|\s\|\s/u.test(between)) return true;
  }
  if (!/^\s|\s$/.test(between)) return !hasTeX && AMOUNT.test(after) && /\s\p{L}{2,}\s/u.test(between);
  if (/^[\p{L}\p{N}\\{]/u.test(after)) return true;
  return !hasTeX && !/^ \p{L}(?: ?[-+/<>] ?\w+)* $/u.test(between);
}

/** Only a formula whose `$$` stands on a line of its own may hold an empty line. */
function displayAt(text: string, start: number): FormulaSpan | undefined {
  const isFenced = /^[ \t]*\r?\n/.test(text.slice(start + 2, start + 40)) && /^[ \t>]*$/.test(lineBefore(text, start));
  return enclosed(text, start, "$$", "$$", true, isFenced);
}

/** `\[1\]` and `\[sic\]` are how Markdown escapes brackets. */
function bracketFormulaAt(text: string, start: number): FormulaSpan | undefined {
  const formula = enclosed(text, start, "\\[", "\\]", true);
  if (!formula) return undefined;
  const isAlone =
    !lineBefore(text, start).trim() && /^[ \t]*(?:\r?\n|$)/.test(text.slice(formula.end, formula.end + 40));
  return isAlone || TEX_SIGN.test(formula.tex) || /^\s|[+<>]|\b\w\/\w\b/.test(formula.tex) ? formula : undefined;
}

/** The search for the closing stops at the next opening, which keeps the time in proportion to the text. */
function enclosed(
  text: string,
  start: number,
  opening: string,
  closing: string,
  isDisplay: boolean,
  mayHoldBlankLines = false,
): FormulaSpan | undefined {
  const from = start + opening.length;
  for (let at = from; at < text.length && text[at] !== "\0"; at += text[at] === "\\" ? 2 : 1) {
    if (text.startsWith(closing, at)) {
      const tex = text.slice(from, at);
      if (!tex.trim() || (!mayHoldBlankLines && BLANK_LINE.test(tex))) return undefined;
      return { kind: "formula", start, end: at + closing.length, tex: unquoted(text, start, tex), isDisplay };
    }
    if (text.startsWith(opening, at)) return undefined;
  }
  return undefined;
}

export function lineBefore(text: string, offset: number): string {
  const near = text.slice(Math.max(0, offset - 2000), offset);
  return near.slice(near.lastIndexOf("\n") + 1);
}

/** Takes out the markers of a block quote that the formula stands in, and empty lines, which TeX refuses. */
function unquoted(text: string, start: number, tex: string): string {
  if (!tex.includes("\n")) return tex;
  const lines = tex.split(/\r?\n/);
  const isQuoted = /^\s*>/.test(lineBefore(text, start));
  return lines
    .map((line, index) => (isQuoted && index ? line.replace(/^[ \t>]+/, "") : line))
    .filter((line, index) => line.trim() || index === 0 || index === lines.length - 1)
    .join("\n");
}

/** The text with each span replaced. Where `replacement` gives nothing, the span stays as it was typed. */
export function replaceSpans<S extends Span>(
  text: string,
  spans: readonly S[],
  replacement: (span: S, index: number) => string | undefined,
): string {
  const parts = spans.map(
    (span, index) =>
      text.slice(spans[index - 1]?.end ?? 0, span.start) +
      (replacement(span, index) ?? text.slice(span.start, span.end)),
  );
  return parts.join("") + text.slice(spans.at(-1)?.end ?? 0);
}
