// Citations, as pandoc writes them: `[@key]`, `[see @one, p. 3; @other]` and `@key`. Rules 2 measures a draft with this file.
import { blankOut } from "../outline.ts";
import { spansIn, withoutCode } from "./spans.ts";

/** From the `@` to the key's end, as offsets into the Markdown. */
export interface CitedKey {
  key: string;
  start: number;
  end: number;
}

/** An `@` after a letter is an address's, and one after a slash is a link's. ADS pads its keys with dots. */
export const KEY = String.raw`(?<![\p{L}\p{N}_/@.])@([\p{L}\p{N}_](?:[:.&+/-]{0,9}[\p{L}\p{N}_]){0,99})`;
/** These name a part of the draft itself. */
export const CROSS_REFERENCE = /^(fig|tbl|tab|eq|sec):/i;

export function citationsIn(markdown: string): CitedKey[] {
  if (!markdown.includes("@")) return [];
  const prose = blankOut(withoutCode(markdown), spansIn(markdown), "\0");
  return [...prose.matchAll(new RegExp(KEY, "gu"))].flatMap(({ index, 0: whole, 1: key = "" }) =>
    CROSS_REFERENCE.test(key) ? [] : { key, start: index, end: index + whole.length },
  );
}

export function keysCited(markdown: string): string[] {
  return [...new Set(citationsIn(markdown).map(({ key }) => key))];
}
