// What a note says of itself that keeps it from being published, and the comments in it that no reader is shown.
// A ledger is published and never forgets, so every doubt is settled by leaving out.
import { blankOut, outlineOf } from "../records/outline.ts";
import type { Withheld } from "./vault.ts";

/** YAML or TOML between its fences, or else to the first empty line; Hugo's JSON; or Logseq's `key:: value` lines. */
const HEAD =
  /^\s*(?:(---|\+\+\+).*\n(?:(?:.*\n)*?(?:\1|\.\.\.)[ \t]*$|(?:.+\n?)*)|\{\s*"(?:(?:.*\n)+?\}|.*\})|(?:[- \t]*[\w-]+:: .*\n?)+)/m;

function headOf(text: string): string {
  return new RegExp(HEAD, "my").exec(text)?.[0] ?? "";
}

/** A value may stand on the next line, or alone in a list, as Obsidian writes a property whose type is "list". */
const BEFORE_VALUE = String.raw`[^\S\n]*(?:\n[ \t]*- +|\n[ \t]+|\[ *)?`;

/** One pattern for every spelling of a key, so that front matter which no parser can read is still obeyed. */
function setting(keys: string, values: string): RegExp {
  return new RegExp(
    String.raw`(?:^[- \t]*|[{,][ \t]*)["']?(${keys})["']?[^\S\n]*(?:::|[:=])${BEFORE_VALUE}["']?(${values})["']?[^\S\n]*(?:$|[,}\]#])`,
    "im",
  );
}

const [YES, NO] = ["true|yes|on|1", "false|no|off|0"];
const PUBLISH = "publish|published|public|dg-publish|share";
const PRIVATE = [
  setting(PUBLISH, NO),
  setting("draft|private|unlisted", YES),
  setting("visibility|access", "private"),
  setting("password", String.raw`[^\s"'].*`),
];
const PRIVATE_TAG = /^tags?[ \t]*(?:::|[:=])(?:.*|(?:.*\n[ \t]*-)+.*)(?<![\w/-])private(?![\w-]| \w)/im;
/** Jekyll parts tags at spaces, where they are not in a list. */
const PRIVATE_AMONG_WORDS = /^tags?:(?: +[\w/#-]+)* +private(?: +[\w/#-]+)+ *$/im;
const PRIVATE_IN_TEXT = /(?<!\S)#private(?![\p{L}\d_-])/iu;
const EMBARGO = setting("publishdate|pubdate", String.raw`\d{4}-\d\d-\d\d[^"'\n]*`);
const TEMPLATE = /^foam_template:|^[- \t]*template:: |\{\{ ?(?:title|date|time)\b|<%/im;

/** `now` is an ISO time. With `isOptIn`, a note is private unless it says that it is published. */
export function withheldByItself(text: string, now: string, isOptIn: boolean): Withheld | undefined {
  const head = headOf(text);
  const because = (why: string): Withheld => ({ kind: "private", why });
  const key = PRIVATE.map((pattern) => pattern.exec(head)).find(Boolean);
  if (key) return because(/password/i.test(key[1] ?? "") ? "it has a password" : `it says ${key[1]}: ${key[2]}`);
  if (isTaggedPrivate(text, head)) return because("it is tagged private");
  if ((EMBARGO.exec(head)?.[2] ?? "") > now) return because("its date of publishing has not come");
  if (TEMPLATE.test(head) || (text.includes("<%") && /<%[-_*+]{0,2}\s[^%]{0,200}\btp\./.test(withoutCode(text))))
    return { kind: "template", why: "it has a template's blanks" };
  return isOptIn && !isMarkedPublic(text)
    ? because("Quartz is set to publish only what says publish: true")
    : undefined;
}

function isTaggedPrivate(text: string, head: string): boolean {
  if (PRIVATE_TAG.test(head) || PRIVATE_AMONG_WORDS.test(head)) return true;
  return PRIVATE_IN_TEXT.test(text) && PRIVATE_IN_TEXT.test(withoutCode(text));
}

export function isMarkedPublic(text: string): boolean {
  return setting(PUBLISH, YES).test(headOf(text));
}

/** Hugo hands the keys under a section's `cascade` down to every page of that section. */
export function hidesItsFolder(path: string, text: string): boolean {
  const [, cascade = ""] = headOf(text).split(/\bcascade\b/);
  return /(^|\/)_index\.md$/.test(path) && setting("draft", YES).test(cascade);
}

/** Obsidian's, HTML's, Liquid's, Logseq's, and a link definition that leads nowhere. One that is never closed hides the rest. */
const COMMENTS: [opening: RegExp, closing: RegExp][] = [
  [/%%/, /%%/g],
  [/<!--/, /-->/g],
  [/\{%-?\s*comment\s*-?%\}/, /\{%-?\s*endcomment\s*-?%\}/g],
  [/#\+BEGIN_COMMENT/, /#\+END_COMMENT/gi],
  [/^ {0,3}\[(?:\/\/|comment)\]: *(?:#|<>)(?!\S)/, /$/gm],
];
const OPENING = new RegExp(COMMENTS.map(([{ source }]) => `(${source})`).join("|"), "gim");
const MOST_REREADINGS = 20;

/** The text without its comments, the line of each, and that of one which is never closed. */
export function withoutComments(text: string): { text: string; lines: number[]; unclosed?: number } {
  if (text.search(OPENING) < 0) return { text, lines: [] };
  const [opening, headEnd] = [new RegExp(OPENING), headOf(text).length];
  let prose = text.slice(0, headEnd) + withoutCode(text.slice(headEnd));
  let [kept, from, line, rereadings] = ["", 0, 1, 0];
  const lines: number[] = [];
  for (let match = opening.exec(prose); match; match = opening.exec(prose)) {
    const [, closing = /$/g] = COMMENTS[match.slice(1).findIndex(Boolean)] ?? [];
    closing.lastIndex = opening.lastIndex;
    const isClosed = closing.test(text);
    // A comment in the front matter must not take the fence with it.
    const limit = match.index < headEnd ? text.lastIndexOf("\n", headEnd - 1) : text.length;
    const end = Math.max(opening.lastIndex, Math.min(isClosed ? closing.lastIndex : text.length, limit));
    const [before, comment] = [text.slice(from, match.index), text.slice(match.index, end)];
    line += before.split("\n").length - 1;
    lines.push(line);
    kept += before;
    if (!isClosed && end === text.length) return { text: kept, lines, unclosed: line };
    line += comment.split("\n").length - 1;
    from = opening.lastIndex = end;
    // A backtick in a comment opens no code, so what was taken for code after it may hold more comments.
    if (/`|~~~/.test(comment))
      prose = ++rereadings > MOST_REREADINGS ? text : text.slice(0, end) + withoutCode(text.slice(end));
  }
  return { text: kept + text.slice(from), lines };
}

/** Blanks code between backticks or fences. What is only indented, or stands between two prices, may be an outline's prose. */
export function withoutCode(text: string): string {
  if (!/`|~~~/.test(text)) return text;
  const { literals } = outlineOf(text.replaceAll("$", "x"));
  const isMarked = ({ start }: { start: number }): boolean => !/^(?: {4}|\t)/.test(text.slice(start, start + 4));
  return blankOut(text, literals.filter(isMarked), "\0");
}
