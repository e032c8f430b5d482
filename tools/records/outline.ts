import type { Nodes } from "mdast";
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

function outlineOnly(this: Processor): void {
  const data = this.data();
  data.micromarkExtensions?.push({ disable: { null: UNUSED_SYNTAX } });
  data.fromMarkdownExtensions = data.fromMarkdownExtensions?.flat().map((part) => ({ ...part, transforms: [] }));
}

const parser = unified().use(remarkParse).use(remarkGfm).use(remarkMath).use(outlineOnly);

export function outlineOf(markdown: string): Outline {
  const outline: Outline = { literals: [], comments: [], blockQuotes: [], headings: [] };
  const pending: Nodes[] = [parser.parse(withShallowNesting(markdown))];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const span = { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 };
    if (LITERALS.has(node.type)) outline.literals.push(span);
    if (node.type === "heading") outline.headings.push({ ...span, depth: node.depth });
    if (node.type === "blockquote" && span.start >= (outline.blockQuotes.at(-1)?.end ?? 0)) {
      outline.blockQuotes.push(span);
    }
    if ("children" in node) for (const child of node.children.toReversed()) pending.push(child);
  }
  outline.comments = commentsIn(blankOut(markdown, outline.literals));
  return outline;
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
    .replace(/^\uFEFF/, " ")
    .replaceAll(/^((?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t]|\[\^[^\]\s]{1,99}\]:)){16})./gm, "$1x");
}
