import { quotedValue } from "../conveyor/readiness.ts";
import { type Idea, rowOf } from "../conveyor/state.ts";
import type { State } from "../ledger/state.ts";
import { fillQuotes } from "../records/draft.ts";
import { valueInWords } from "./anchors.ts";
import { plain } from "./markdown.ts";

/** A draft with each quoted number in its place, as a link to the anchor that gave it. */
export function linkedDraft(state: State, idea: Idea, markdown: string): string {
  return fillQuotes(markdown, (quote) => {
    const value = quotedValue(state, idea, quote);
    const name = quote.slice(0, quote.lastIndexOf(".")).trim();
    const anchor = (rowOf(idea, name) ?? state.findings.get(name.toUpperCase()))?.anchor;
    return value === undefined ? undefined : `[${plain(valueInWords(value))}](#${anchor})`;
  });
}
