// The marks that Obsidian and Logseq add to Markdown, written in the Markdown that the dashboard and a forge both read.
import { withoutCode } from "./private.ts";

const CALLOUT = String.raw`^(?<quote>[ \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?(?:>[ \t]*)+)\[!(?<type>[\w-]{1,40})(?:\|[^\]\n]{0,99})?\][-+]?(?<title>.*)`;
const BLOCK_ID = String.raw`(?<=^|[ \t]|\]\])\^(?<block>[A-Za-z\d-]{1,90})[ \t]*$`;
const HIGHLIGHT = String.raw`(?<![\w=])==(?=[^\s=])(?<marked>[^=\n]{1,999})(?<=\S)==(?![\w=])`;
const FOLDED = String.raw`^[ \t]*collapsed:: true\n`;
const MARK = new RegExp([CALLOUT, BLOCK_ID, HIGHLIGHT, FOLDED].join("|"), "gm");

/** The id of the place that `^name` marks, which a link gives as `#^name`. */
export function blockId(name: string): string {
  return `block-${name.toLowerCase()}`;
}

/** `linkedBlocks` tells a short id, such as `^1`, from an exponent at a line's end. */
export function inCommonMarkdown(body: string, linkedBlocks: ReadonlySet<string>): string {
  if (body.search(MARK) < 0) return body;
  const prose = withoutCode(body);
  return body.replace(MARK, (whole, ...rest) => {
    const { quote, type, title, block, marked } = rest.at(-1);
    if (prose[rest.at(-3) + whole.search(/\S/)] === "\0") return whole;
    if (marked) return `**${marked}**`;
    if (block) {
      const isId = linkedBlocks.has(block.toLowerCase()) || (block.length >= 4 && !/^-?\d{1,5}$/.test(block));
      return isId ? `<a id="${blockId(block)}"></a>` : whole;
    }
    if (!type) return "";
    const name = type.charAt(0).toUpperCase() + type.slice(1).toLowerCase();
    const heading = title.trim() ? `**${name}:** ${inCommonMarkdown(title.trim(), linkedBlocks)}` : `**${name}**`;
    return `${quote}${heading}\n${quote.replace(/[^\s>]/g, " ").trimEnd()}`;
  });
}

export function blocksLinkedIn(texts: string[]): Set<string> {
  return new Set(texts.flatMap((text) => text.toLowerCase().match(/(?<=#\^|#%5e)[a-z\d-]+/g) ?? []));
}
