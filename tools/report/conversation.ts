import type { LedgerEntry } from "../ledger/changes.ts";
import { entriesOf, type State } from "../ledger/state.ts";
import type { Matter, Thread } from "../referee/state.ts";
import { changesInThread } from "./thread-news.ts";

export interface Exchange {
  /** A post, or with no id what a deadline or another thread brought about. */
  entry: LedgerEntry;
  /** For a refutation or a resolution: where it stands, and the rulings on it. */
  matter: Matter | undefined;
  rulings: LedgerEntry[];
}

/** A thread in reading order: its present digest apart, and each ruling beside what it rules on. */
export function conversationOf(
  state: State,
  thread: Thread,
): { digest: LedgerEntry | undefined; exchanges: Exchange[] } {
  const [, ...entries] = entriesOf(state, thread.id);
  const digest = entries.find(({ id }) => id === thread.digest?.post.id);
  const exchanges = new Map<string | number, Exchange>();
  for (const entry of entries) {
    if (entry === digest || (!entry.id && !changesInThread(state, entry).length)) continue;
    const ruledOn = entry.kind === "ruling" ? exchanges.get(entry.data.about) : undefined;
    if (ruledOn?.matter) ruledOn.rulings.push(entry);
    else exchanges.set(entry.id ?? entry.seq, { entry, matter: state.matters.get(entry.id ?? ""), rulings: [] });
  }
  return { digest, exchanges: [...exchanges.values()] };
}
