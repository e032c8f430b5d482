// What a pull request is told, in a comment or in a check's summary. All that a submitter wrote stays text.

import type { Diagnostic } from "../core/diagnostic.ts";
import { asClause, placeOf } from "../core/diagnostic-text.ts";
import { listed, shortened } from "../core/wording.ts";
import { bullets, page, plain } from "./markdown.ts";

export interface Answer {
  result: "landed" | "refused" | "waiting";
  ids: string[];
  diagnostics: Diagnostic[];
  /** The messages of its commits. */
  news?: string;
  repeat?: true;
  /** The commit that merged it, which has been undone. */
  reverted?: string;
}

interface Occasion {
  /** It is a check's forecast. */
  isEarly?: boolean;
  /** The commit that was judged. */
  head?: string;
}

/** For each of two lists. GitHub takes 65,536 characters in a comment. */
const ROOM = 25_000;
const MOST_IDS = 12;
const HEADINGS = {
  landed: ["Landed", "Would land"],
  refused: ["Refused", "Would be refused"],
  waiting: ["Waiting", "Would wait"],
};

export function answerText(answer: Answer, occasion: Occasion = {}): string {
  const { result, ids, diagnostics, news = "", repeat } = answer;
  const heading = repeat ? "Had landed before" : HEADINGS[result][occasion.isEarly ? 1 : 0];
  const named = ids.length > MOST_IDS ? [...ids.slice(0, MOST_IDS), `${ids.length - MOST_IDS} more`] : ids;
  const changes = news.split("\n").flatMap((line) => (line.startsWith("- ") ? plain(line.slice(2)) : []));
  return page(
    `### ${heading}${ids.length > 0 ? ` as ${listed(named)}` : ""}`,
    within(changes),
    within(diagnostics.map(itemOf)),
    nextStep(answer, occasion),
  );
}

function itemOf(diagnostic: Diagnostic): string {
  const { level, message, mend, rule } = diagnostic;
  const place = placeOf(diagnostic);
  const label = level === "warning" ? "Warning: " : "";
  return `${label}${place ? `${code(shortened(place, 300))}: ` : ""}${prose(asClause(message))} (${rule})<br>${prose(mend)}`;
}

function nextStep({ result, diagnostics, reverted }: Answer, { isEarly, head }: Occasion): string {
  if (reverted) {
    return `It was merged by hand, and has been reverted under \`ledger/\`. The work is still in commit ${reverted}, and can come again in another pull request.`;
  }
  if (isEarly) return "This is early feedback. The reducer decides, on the ledger as it stands by then.";
  if (result === "landed") return "";
  if (result === "refused")
    return "Nothing has landed. Push the mended files to this branch, and it is looked at again.";
  const waits = "Nothing is wrong with it, and it is looked at again on every run.";
  if (!head || !diagnostics.some(({ rule }) => rule === "new-person")) return waits;
  return `${waits}\n\nAn owner who has read all of it admits it by running the workflow "Gatebook write" with \`${head}\` as *admit*, or \`gatebook reduce --pulls --admit ${head}\`. The merge button admits nobody.`;
}

const code = (text: string): string => `<code>${plain(text)}</code>`;

/** A diagnostic sets commands and fields between backticks. */
function prose(text: string): string {
  const parts = shortened(text, 1000).split(/`([^`]+)`/);
  return parts.map((part, index) => (index % 2 ? code(part) : plain(part))).join("");
}

export function within(lines: string[]): string {
  let room = ROOM;
  const shown = lines.filter((line) => {
    room -= line.length + 3;
    return room >= 0;
  });
  return bullets(shown.length < lines.length ? [...shown, `and ${lines.length - shown.length} more`] : shown);
}
