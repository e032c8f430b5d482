import type { LedgerEntry } from "../ledger/changes.ts";
import { entriesOf, type State } from "../ledger/state.ts";
import { isPending, type Matter, type Thread } from "../referee/state.ts";
import { matterNeeds } from "./claim-needs.ts";
import { newsOf } from "./news.ts";
import { FINAL_BY } from "./thread-news.ts";

export interface Exchange {
  /** A post, or with no id what a deadline or another thread brought about. */
  entry: LedgerEntry;
  /** For a refutation or a resolution: the rulings on it, and where it stands. */
  rulings: LedgerEntry[];
  standing: string | null;
}

/** A thread in reading order: its present digest apart, and each ruling beside what it rules on. */
export function conversationOf(
  state: State,
  thread: Thread,
  now: string,
): { digest: LedgerEntry | undefined; exchanges: Exchange[] } {
  const [, ...entries] = entriesOf(state, thread.id);
  const digest = entries.find(({ id }) => id === thread.digest?.post.id);
  const exchanges = new Map<string | number, Exchange>();
  for (const entry of entries) {
    if (entry === digest || (!entry.id && !newsOf(state, entry).length)) continue;
    const matter = state.matters.get(entry.id ?? "");
    const ruledOn = entry.kind === "ruling" ? exchanges.get(entry.data.about) : undefined;
    if (ruledOn?.standing) ruledOn.rulings.push(entry);
    else
      exchanges.set(entry.id ?? entry.seq, {
        entry,
        rulings: [],
        standing: matter ? standingOf(state, matter, now) : null,
      });
  }
  return { digest, exchanges: [...exchanges.values()] };
}

function standingOf(state: State, matter: Matter, now: string): string {
  const { id, stage, finalBy } = matter;
  if (isPending(matter)) return `${id} is ${stage}, and needs ${matterNeeds(state, matter, now)}.`;
  return `${id} is ${stage}${finalBy ? `, ${FINAL_BY[finalBy]}` : ""}.`;
}
