import { blankOut, type Outline, outlineOf } from "./outline.ts";

export interface Section {
  heading: string;
  /** It, or a section under it, holds more than headings and comments. */
  written: boolean;
  todo: boolean;
}

const QUOTE = /\{\{([^{}\n\0]*)\}\}/g;
const TODO = /(?<![\p{L}\p{N}])todo(?![\p{L}\p{N}])/iu;

/** What the rules need from a draft: its sections, and the distinct facts that it quotes as `{{Exposure.ks}}`. */
export function measureDraft(markdown: string): { sections: Section[]; quotes: string[] } {
  const outline = outlineOf(markdown);
  const quotes = new Set(quotesIn(markdown, outline).map(({ quote }) => quote));
  return { sections: sectionsOf(markdown, outline), quotes: [...quotes] };
}

/** Puts values in place of quotes, as they are given. A quote without a value stays as it was typed. */
export function fillQuotes(markdown: string, valueFor: (quote: string) => string | undefined): string {
  if (!markdown.includes("{{")) return markdown;
  const quotes = new Map(quotesIn(markdown, outlineOf(markdown)).map(({ offset, quote }) => [offset, quote]));
  return markdown.replaceAll(QUOTE, (typed: string, _inside: string, offset: number) => {
    const quote = quotes.get(offset);
    return (quote && valueFor(quote)) ?? typed;
  });
}

function quotesIn(markdown: string, { literals, comments }: Outline): { offset: number; quote: string }[] {
  const prose = blankOut(blankOut(markdown, literals, "\0"), comments, "\0");
  return [...prose.matchAll(QUOTE)]
    .map(({ index, 1: inside = "" }) => ({ offset: index, quote: inside.trim() }))
    .filter(({ quote }) => quote.includes("."));
}

function sectionsOf(markdown: string, outline: Outline): Section[] {
  const text = blankOut(markdown, outline.comments);
  const headings = outline.headings.filter(({ start }) => text[start] === markdown[start]);
  let open: { depth: number; section: Section }[] = [];
  return headings.map(({ start, end, depth }, index) => {
    const section = { heading: headingText(text.slice(start, end)), written: false, todo: false };
    const next = headings[index + 1]?.start;
    const written = /[\p{L}\p{N}]/u.test(text.slice(end, next));
    const todo = TODO.test(text.slice(start, next));
    open = [...open.filter((parent) => parent.depth < depth), { depth, section }];
    for (const { section: holder } of open) {
      holder.written ||= written;
      holder.todo ||= todo;
    }
    return section;
  });
}

/** A heading's words, without its markers, emphasis, link targets, numbering and closing colon. */
function headingText(source: string): string {
  const words = source
    .replaceAll(/\[([^[\]]*)\]\([^()]*\)/g, "$1")
    .replaceAll(/<\/?[a-z][^<>]*>|\{#[\w-]+\}|[*`]|(?<![\p{L}\p{N}_])_+|(?<!_)_+(?![\p{L}\p{N}_])/giu, "")
    .split(/\s+/)
    .filter((word) => !/^(?:#*|=+|--+)$/.test(word));
  if (words.length > 1 && /^(?:\d{1,2}(?:\.\d+)*[.):]?|(?:[IVX]+|[A-Z])[.)])$/.test(words[0] ?? "")) words.shift();
  return words.join(" ").replace(/ ?:$/, "").normalize();
}
