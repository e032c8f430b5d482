import matter from "gray-matter";
import type { Source } from "./source.ts";

/** A stretch of a source, as offsets. */
export interface Span {
  start: number;
  end: number;
}

/** gray-matter only splits. Left to itself it would evaluate `---js`, and guess the types of YAML's values. */
const unread = (): object => ({});
const NO_ENGINES = { engines: { yaml: unread, javascript: unread, json: unread } };

export function splitFrontMatter(source: Source): { yaml: Span; bodyStart: number } | undefined {
  const start = findOpening(source);
  if (start === undefined) return undefined;
  const end = start + matter(`---${withoutLongGaps(source.text.slice(start))}`, NO_ENGINES).matter.length;
  const closing = /^\n---[ \t]*(?:\n|$)/.exec(source.text.slice(end));
  if (closing) return { yaml: { start: start + 1, end: end + 1 }, bodyStart: end + closing[0].length };
  source.report(end < source.text.length ? end + 1 : start, {
    rule: "front-matter-unclosed",
    message: "The front matter is never closed.",
    mend: "Put a line that holds only `---` after the last key.",
  });
  return undefined;
}

/** The offset of the end of the opening `---` line. */
function findOpening(source: Source): number | undefined {
  const first = Math.max(source.text.search(/\S/), 0);
  const [line = ""] = source.text.slice(first).split("\n", 1);
  if (/^---\s*(?:ya?ml\s*)?$/i.test(line)) return first + line.length;
  const otherLanguage = /^(?:---\s*[a-z]+|\+\+\+)\s*$/i.test(line);
  source.report(
    first,
    otherLanguage
      ? {
          rule: "front-matter-language",
          message: "Front matter can only be YAML.",
          mend: "Open it with a bare `---`, and write `key: value` lines.",
        }
      : {
          rule: "front-matter-missing",
          message: "The file does not start with front matter.",
          mend: "Start it with a line `---`, then `kind:` and the other keys, then another `---`.",
        },
  );
  return undefined;
}

/** gray-matter takes quadratic time over a run of blank lines. Filling the run in moves no offset. */
function withoutLongGaps(text: string): string {
  return text.replaceAll(/\s{64,}/g, (gap) => gap[0] + "_".repeat(gap.length - 2) + gap.at(-1));
}
