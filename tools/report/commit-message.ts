import { shortened } from "../core/wording.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";
import { newsOf, withSubject } from "./news.ts";

const MOST_LINES = 100;

/** Says what a transaction changed in the research. `state` has its entries applied. */
export function commitMessage(state: State, entries: LedgerEntry[]): string {
  const news = entries.flatMap((entry) => newsOf(state, entry));
  const weight = news.reduce((most, item) => Math.max(most, item.weight), 0);
  const [first, ...peers] = news.filter((item) => item.weight === weight);
  const more = peers.length ? ` (and ${peers.length} more)` : "";
  const headline = first
    ? withSubject(first).replace(/, (on anchor|for F\d|for the failed).*/, "")
    : "Record a submission";
  const lines = news.slice(0, MOST_LINES).map((item) => `- ${withSubject(item)}`);
  if (news.length > MOST_LINES) lines.push(`- and ${news.length - MOST_LINES} more`);
  const range = `Log entries ${entries[0]?.seq} to ${entries.at(-1)?.seq}.`;
  return `${[shortened(headline, 72 - more.length) + more, "", ...lines, "", range].map(inert).join("\n")}\n`;
}

/** A commit's message for a terminal or a script, where the marks of `inert` would spoil a copied address or a search. */
export function asNews(message: string): string {
  return message.replaceAll("\u2060", "");
}

/** A forge obeys commit messages: it closes issues, notifies people and skips workflows. A title must do none of it. */
export function inert(line: string): string {
  return line
    .replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, " ")
    .replace(/@|#(?=\d)|\bGH-(?=\d)|:(?=\/\/)|\[(?=(skip|ci|no|actions)\b)/gi, "$&\u2060");
}
