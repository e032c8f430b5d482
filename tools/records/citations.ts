// Citations in a draft, as pandoc writes them: `[@key]`, `[see @one, p. 3; @other]` and `@key`.
import { blankOut, outlineOf } from "./outline.ts";

export interface Citation {
  key: string;
  /** From the `@` to the key's end, as offsets into the Markdown. */
  start: number;
  end: number;
}

/** An `@` after a letter is an address's, and one after a slash is a link's. */
const CITATION = /(?<![\p{L}\p{N}_\\/@.])@([\p{L}\p{N}_](?:[:.&+/-]{0,9}[\p{L}\p{N}_]){0,99})/gu;
/** These name a part of the draft itself. */
const CROSS_REFERENCE = /^(?:fig|tbl|tab|eq|sec):/;

/** Rules 2 measures a draft with this, so it must keep its answers once those rules are released. */
export function citationsIn(markdown: string): Citation[] {
  if (!markdown.includes("@")) return [];
  const { literals, comments } = outlineOf(markdown);
  const prose = blankOut(blankOut(markdown, literals, "\0"), comments, "\0");
  return [...prose.matchAll(CITATION)].flatMap(({ index, 0: whole, 1: key = "" }) =>
    CROSS_REFERENCE.test(key) ? [] : { key, start: index, end: index + whole.length },
  );
}

export function keysCited(markdown: string): string[] {
  return [...new Set(citationsIn(markdown).map(({ key }) => key))];
}
