import { quoted } from "../conveyor/readiness.ts";
import type { Idea } from "../conveyor/state.ts";
import type { State } from "../ledger/state.ts";
import { fillQuotes } from "../records/draft.ts";
import { valueInWords } from "./anchors.ts";
import { plain } from "./markdown.ts";

/** A draft with each quoted number in its place, as a link to the anchor that gave it. */
export function linkedDraft(state: State, idea: Idea, markdown: string): string {
  return fillQuotes(markdown, (quote) => {
    const found = quoted(state, idea, quote);
    if (!found) return undefined;
    const link = `[${plain(valueInWords(found.value))}](#${found.anchor.id})`;
    return found.isTested ? link : `${link} (computed, not tested)`;
  });
}
