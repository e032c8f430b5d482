import { shortened } from "../core/wording.ts";
import { entryOf, type State } from "../ledger/state.ts";
import { titleOf } from "../report/decision.ts";
import { newsOf } from "../report/news.ts";
import { addressOf } from "./addresses.ts";

/** Where the thing with an id is, and a line about it. */
export type IdTarget = [address: string, title: string];

/** Every id in the ledger, for a search: most are on pages that the word index leaves out, or cannot tell apart. */
export function idTargets(state: State): Map<string, IdTarget> {
  const tables = [state.records, state.findings, state.questions, state.polls, state.decisions, state.anchors];
  const ids = tables.flatMap((table) => table.entries().map(([id]) => id));
  return new Map(
    ids.flatMap((id) => {
      const address = addressOf(state, id);
      return address ? [[id, [address, shortened(titleFor(state, id), 160)]]] : [];
    }),
  );
}

function titleFor(state: State, id: string): string {
  const [decision, entry] = [state.decisions.get(id), entryOf(state, id)];
  if (decision) return titleOf(decision) + (decision.supersededBy ? `, superseded by ${decision.supersededBy}` : "");
  const named = state.ideas.get(id) ?? state.threads.get(id) ?? state.claims.get(id);
  const home = state.anchors.get(id)?.subject ?? state.polls.get(id)?.thread ?? state.questions.get(id)?.subject;
  return named?.title ?? state.findings.get(id)?.summary ?? (entry && newsOf(state, entry)[0]?.text) ?? `in ${home}`;
}
