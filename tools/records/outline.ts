import type { Nodes, Root } from "mdast";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import remarkParse from "remark-parse";
import { type Processor, unified } from "unified";
import type { Span } from "./front-matter.ts";

/** Where the parts of a Markdown text lie. Each list is in the order of the text, with no overlaps. */
export interface Outline {
  /** Code and mathematics. */
  literals: Span[];
  comments: Span[];
  blockQuotes: Span[];
  headings: (Span & { depth: number })[];
}

/** Inline syntax that the outline has no use for, and on which the parser can take quadratic time. */
const UNUSED_SYNTAX = [
  ...["attention", "strikethrough", "htmlText", "autolink", "characterReference", "definition"],
  ...["labelStartImage", "labelStartLink", "labelEnd", "gfmFootnoteCall", "gfmPotentialFootnoteCall"],
  ...["emailAutolink", "protocolAutolink", "wwwAutolink"],
];
const LITERALS = new Set(["code", "inlineCode", "math", "inlineMath"]);
const OPENED_BY_A_LINE = new Set(["listItem", "code", "math", "html"]);

function outlineOnly(this: Processor): void {
  const data = this.data();
  data.micromarkExtensions?.push({ disable: { null: UNUSED_SYNTAX } });
  data.fromMarkdownExtensions = data.fromMarkdownExtensions?.flat().map((part) => ({ ...part, transforms: [] }));
}

const parser = unified().use(remarkParse).use(remarkGfm).use(remarkMath).use(outlineOnly);

/**
 * The parser's time grows with the square of the number of lists, underlined headings or lazy lines, so it is given
 * this many lines at a time.
 */
const WINDOW_LINES = 200;

export function outlineOf(markdown: string): Outline {
  const outline: Outline = { literals: [], comments: [], blockQuotes: [], headings: [] };
  const text = withShallowNesting(markdown);
  const lines = new RegExp(`(?:[^\\n]*\\n|[^\\n]+$){1,${WINDOW_LINES}}`, "y");
  let lead = "";
  for (let from = 0; from < text.length; ) {
    lines.lastIndex = from;
    const window = lead + lines.exec(text)?.[0];
    const root = parser.parse(window);
    const isLast = lines.lastIndex === text.length;
    const next = isLast ? { cut: window.length, lead: "" } : whereToResume(root, window, lead.length);
    addNodes(outline, root, { start: lead.length, end: next.cut }, from - lead.length);
    from += next.cut - lead.length;
    lead = next.lead;
  }
  outline.comments = commentsIn(blankOut(markdown, outline.literals));
  return outline;
}

/**
 * The last block may go on, so the next window starts with it. If it fills the window, the next starts at its last
 * line, led by the opening lines of the list items and fences that are open there.
 */
function whereToResume(root: Root, window: string, leadLength: number): { cut: number; lead: string } {
  const lineStart = (offset: number): number => (offset === 0 ? 0 : window.lastIndexOf("\n", offset - 1) + 1);
  const lastBlock = lineStart(spanOf(root.children.at(-1) ?? root).start);
  if (lastBlock > leadLength) return { cut: lastBlock, lead: "" };
  const cut = lineStart(window.length - 1);
  const openings = new Set<number>();
  for (let node: Nodes | undefined = root; node; node = "children" in node ? node.children.at(-1) : undefined) {
    const { start, end } = spanOf(node);
    if (OPENED_BY_A_LINE.has(node.type) && start < cut && end >= cut) openings.add(lineStart(start));
  }
  const lead = [...openings].map((start) => `${window.slice(start, start + 200).split("\n", 1)[0]}\n`);
  return { cut, lead: lead.join("") };
}

/** Adds what lies in the `kept` part of a window, whose offsets are `shift` less than those of the whole text. */
function addNodes(outline: Outline, root: Root, kept: Span, shift: number): void {
  const pending: Nodes[] = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const { start, end } = spanOf(node);
    const span = { start: Math.max(start, kept.start) + shift, end: Math.min(end, kept.end) + shift };
    if (span.start >= span.end) continue;
    if (LITERALS.has(node.type)) outline.literals.push(span);
    if (node.type === "heading") outline.headings.push({ ...span, depth: node.depth });
    if (node.type === "blockquote" && span.start >= (outline.blockQuotes.at(-1)?.end ?? 0)) {
      outline.blockQuotes.push(span);
    }
    if ("children" in node) for (const child of node.children.toReversed()) pending.push(child);
  }
}

function spanOf({ position }: Nodes): Span {
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 };
}

/** The text with these spans filled in, so that offsets and lines stay where they were. */
export function blankOut(text: string, spans: readonly Span[], filler = " "): string {
  let result = "";
  for (const { start, end } of spans) {
    result += text.slice(result.length, start) + text.slice(start, end).replaceAll(/[^\n]/g, filler);
  }
  return result + text.slice(result.length);
}

/** A comment that is never closed hides the rest only when it starts a line, as it does on the page. */
function commentsIn(text: string): Span[] {
  const closed = text.slice(0, text.includes("-->") ? text.lastIndexOf("-->") + 3 : 0);
  const spans = [...closed.matchAll(/<!(?=--).*?-->/gs)].map(({ index, 0: { length } }) => ({
    start: index,
    end: index + length,
  }));
  const open = text.slice(closed.length).search(/^ {0,3}<!--/m);
  return open < 0 ? spans : [...spans, { start: closed.length + open, end: text.length }];
}

/** Lists and block quotes cost the parser the square of their depth. Past 16 markers on a line, the rest is text. */
function withShallowNesting(markdown: string): string {
  return markdown
    .replaceAll(/^\uFEFF/gm, " ")
    .replaceAll(/^((?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t]|\[\^[^\]\s]{1,99}\]:)){16})./gm, "$1x");
}
