import { outlineAsRead, quotesIn } from "./markdown/spans.ts";
import { blankOut, type Outline, outlineOf } from "./outline.ts";

export interface Section {
  heading: string;
  /** It, or a section under it, holds more than headings and comments. */
  written: boolean;
  todo: boolean;
  /** The pictures that it shows from the ledger, by their paths from `evidence/` on. Rules 1 does not list them. */
  pictures?: string[];
}

const QUOTE = /\{\{([^{}\n\0]*)\}\}/g;
const TODO = /(?<![\p{L}\p{N}])todo(?![\p{L}\p{N}])/iu;

/** TODO in capitals, or in any case as a label, a command or a line of its own. The word in "a todo list" is none. */
const TODO_MARK =
  /(?<![\p{L}\p{N}])(?:TODO(?![\p{L}\p{N}])|[Tt]o[Dd]o[*_]{0,2}[ \t]{0,9}[:\]){])|^[ \t>*_-]{0,20}[Tt]o[Dd]o[ \t*_.]{0,20}$/mu;
/** What people and models leave where text is to come. A bracket with a link's target or a citation's `@` is none. */
const PLACEHOLDER =
  /\[[^[\]@\n]{0,200}\](?![([:])|<[^<>:@\n]{0,200}>|\{[^{}\n]{0,200}\}(?!\})|\b(?:tb[acd]|to ?do|xx+|fixme|wip|n\/a|placeholder|pending|coming soon|lorem ipsum[^\n]*|(?:yet )?to (?:be (?:added|announced|completed|confirmed|decided|determined|done|filled in|written)|come|follow)|(?:insert|add|write) [^\n.]{0,60}here)\b|^[ \t]*\d+[.)]/gim;
const PICTURE =
  /!\[(?:[^[\]]|\[[^[\]]{0,200}\]){0,2000}\]\(\s{0,9}(?:<([^<>\n]{1,500})>|((?:[^\s()]|\([^\s()]{0,99}\)){1,500}))/g;

/** How one section's own text is read. `whole` includes its heading, and `prose` has code and formulas blanked out. */
type ReadSection = (part: { whole: string; body: string; prose: string }) => Omit<Section, "heading">;

const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

/**
 * Rules 2's measure: a placeholder is no text, pictures are listed so that the rules can look for them, and the quotes
 * are those that the page fills in.
 */
export function measureDraftStrictly(markdown: string): { sections: Section[]; quotes: string[] } {
  const sections = sectionsOf(markdown, outlineAsRead(markdown), ({ whole, body, prose }) => ({
    written: hasWords(body.replace(PLACEHOLDER, "")),
    todo: TODO_MARK.test(whole),
    pictures: [...prose.matchAll(PICTURE)]
      .flatMap(([, bracketed, bare]) => pictureAt(bracketed ?? bare ?? ""))
      .slice(0, 100),
  }));
  return { sections, quotes: [...new Set(quotesIn(markdown).map(({ name }) => name))] };
}

function pictureAt(target: string): string[] {
  if (/^(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(target)) return [];
  const path = target
    .replace(/[?#].*/, "")
    .replace(/(?:%[\da-f]{2})+/gi, (escaped) => new URLSearchParams(`_=${escaped}`).get("_") ?? "");
  return [
    path
      .slice(Math.max(0, path.search(/(?<=^|\/)evidence\//)))
      .normalize()
      .slice(0, 255),
  ];
}

/** What the rules need from a draft: its sections, and the distinct facts that it quotes as `{{Exposure.ks}}`. */
export function measureDraft(markdown: string): { sections: Section[]; quotes: string[] } {
  const outline = outlineOf(markdown);
  const sections = sectionsOf(markdown, outline, ({ whole, body }) => ({
    written: hasWords(body),
    todo: TODO.test(whole),
  }));
  return { sections, quotes: [...new Set(quotesInProse(markdown, outline))] };
}

function quotesInProse(markdown: string, { literals, comments }: Outline): string[] {
  const prose = blankOut(blankOut(markdown, literals, "\0"), comments, "\0");
  return [...prose.matchAll(QUOTE)].map(([, inside = ""]) => inside.trim()).filter((quote) => quote.includes("."));
}

function sectionsOf(markdown: string, outline: Outline, read: ReadSection): Section[] {
  const text = blankOut(markdown, outline.comments);
  const headings = outline.headings.filter(({ start }) => text[start] === markdown[start]);
  const prose = blankOut(text, outline.literals);
  let open: { depth: number; section: Section }[] = [];
  return headings.map(({ start, end, depth }, index) => {
    const next = headings[index + 1]?.start;
    const own = read({ whole: text.slice(start, next), body: text.slice(end, next), prose: prose.slice(end, next) });
    const section = { heading: headingText(text.slice(start, end)), ...own };
    open = [...open.filter((parent) => parent.depth < depth), { depth, section }];
    for (const { section: holder } of open) {
      holder.written ||= own.written;
      holder.todo ||= own.todo;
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
