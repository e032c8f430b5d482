import type { GateStatus } from "../core/generated/types.ts";
import { blankOut, outlineOf } from "./outline.ts";

export interface GateStatement {
  gate: string;
  status: GateStatus;
  /** Counted from 1 in the Markdown that was given. */
  line: number;
  said: string;
}

const STATUS_WORDS: Record<GateStatus, string> = {
  passed: "passed|passes|resolved|cleared|clears|satisfied|met",
  failed: "failed|fails",
  open: "open|reopened|unresolved|pending",
};
const STATUS = `(?<status>${Object.values(STATUS_WORDS).join("|")})`;
const LINK = "(?:is|was|has|have|been|remains|stays|now|still|already|also|therefore|thus|fully|clearly|marked|as)";
const DIVIDER = "(?:[:=|→—–]|->|-(?= ))";
/** "Novelty: open questions remain" and "feasibility passes through three steps" give no status. */
const ENDING =
  "(?= ?(?:$|[^\\p{L}\\p{N} -]|- )| (?:and|but|as|because|since|on|by|in|at|with|after|for|so|now|too|again|per|given)\\b)";

const SUPPOSING =
  /\b(?:if|unless|whether|when|whenever|once|until|before|suppose|supposing|assum(?:e|ing)|provided|would|should|could|might|must)\b|\?/i;
const DENYING =
  /\b(?:not|no|never|neither|nor|none|nothing|nobody|cannot|false|untrue|wrong(?:ly)?|doubt|hope|may|will)\b|n['’]t\b/i;
const QUOTATION =
  /"[^"]{0,500}"|“[^“”]{0,500}”|«[^«»]{0,500}»|(?<![\p{L}\p{N}])['‘][^'‘’]{0,500}['’](?!\p{L})|~~[^~]{0,500}~~/gu;
/** A sentence runs over a line end, unless the next line is blank or starts a block or a `label:` of its own. */
const SENTENCE = /(?:[^.!?;\n]|\.(?=\S)|\n(?![ \t]*(?:\n|[-+*#|]|\d+[.)]|[\w *-]{1,40}:))){1,1000}[.!?;]?/g;

/** Prose that asserts a gate's status. Negations, questions, conditions, quotations and code assert nothing. */
export function gateStatements(markdown: string, gates: readonly string[]): GateStatement[] {
  const named = gates.filter((gate) => new RegExp(namePattern(gate), "iu").test(markdown));
  if (named.length === 0) return [];
  const forms = named.flatMap((gate) => formsOf(gate).map((form) => ({ gate, form })));
  const prose = proseOf(markdown);
  const statements: GateStatement[] = [];
  let line = 1;
  let counted = 0;
  for (const { index, 0: sentence } of prose.matchAll(SENTENCE)) {
    if (SUPPOSING.test(sentence)) continue;
    for (const { offset, ...statement } of assertionsIn(sentence, forms)) {
      line += prose.slice(counted, index + offset).split("\n").length - 1;
      counted = index + offset;
      statements.push({ ...statement, line });
    }
  }
  return statements;
}

function assertionsIn(
  sentence: string,
  forms: { gate: string; form: RegExp }[],
): (Omit<GateStatement, "line"> & { offset: number })[] {
  return forms
    .flatMap(({ gate, form }) => [...sentence.matchAll(form)].map((match) => ({ gate, match })))
    .filter(({ match }) => !DENYING.test(clauseBefore(sentence, match.index)))
    .map(({ gate, match }) => ({
      gate,
      status: statusOf(match.groups?.status ?? ""),
      said: match[0].replaceAll(/\s+/g, " "),
      offset: match.index,
    }))
    .sort((one, other) => one.offset - other.offset);
}

function clauseBefore(sentence: string, offset: number): string {
  return (
    sentence
      .slice(0, offset)
      .split(/\b(?:but|so|yet)\b|,\sand\b/i)
      .at(-1) ?? ""
  );
}

function statusOf(word: string): GateStatus {
  const isOne = (status: GateStatus): boolean => STATUS_WORDS[status].split("|").includes(word.toLowerCase());
  return isOne("passed") ? "passed" : isOne("failed") ? "failed" : "open";
}

function namePattern(gate: string): string {
  return gate.replaceAll(/[^\p{L}\p{N}]/gu, "[-_\\s]");
}

/** In these patterns a space stands for any white space. */
function formsOf(gate: string): RegExp[] {
  const name = namePattern(gate);
  const ending = ENDING.replace("\\p{N} -", "\\p{N}\\s-");
  return [
    `${name}(?: gate)?(?: status)?(?: ?${DIVIDER} ?| )(?:${LINK} ){0,4}${STATUS}(?:${ending}|(?=[\\t\\x20]*\\n))`,
    `(?<status>passed|passes|cleared|clears|failed|fails) (?:the )?${name}(?: gate\\b|${ending})`,
  ].map((form) => {
    const spaced = form.replaceAll(" ?", "\\s*").replaceAll(" ", "\\s+");
    return new RegExp(`(?<![\\p{L}\\p{N}-])${spaced}`, "giu");
  });
}

/** What the author says in their own voice. The rest becomes a filler that no statement can run across. */
function proseOf(markdown: string): string {
  const { literals, comments, blockQuotes } = outlineOf(markdown);
  return [literals, comments, blockQuotes]
    .reduce((text, spans) => blankOut(text, spans, "¤"), markdown)
    .replaceAll(QUOTATION, (quoted) => quoted.replaceAll(/[^\n]/g, "¤"))
    .replaceAll(/\*(?! )|(?<=\S)\*|_/g, " ");
}
