import { keysOf, policyOf } from "../core/state.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { signCheckpoint } from "../log/checkpoint.ts";
import { identitiesOf } from "../observer/ballots.ts";
import type { RunState } from "../planner/run-state.ts";
import { subjectViews } from "../report/views.ts";
import { requireKeys } from "../store/keys.ts";
import { CHECKPOINT, logFilesOf } from "../store/log-files.ts";
import { RunRef } from "../store/run-ref.ts";
import { signedHeads } from "../store/thread-heads.ts";
import { type Embed, embedding } from "../web/embed.ts";
import { Landing } from "./landing.ts";

/** The landing of the key's holder. Each of its commits holds the log, the views and a signed checkpoint. */
export class SignedLanding extends Landing {
  protected readonly embed: Embed = embedding();

  protected ballotKeys(): string[] {
    return identitiesOf(this.state);
  }

  protected runState(): RunState {
    return new RunRef(this.repository, policyOf(this.state).branch).read().run;
  }

  protected generatedFiles(entries: LedgerEntry[]): Iterable<readonly [string, string]> {
    const { state, lines, tree } = this.head;
    const { origin, key } = keysOf(state);
    return [
      ...subjectViews(state, entries),
      ...logFilesOf(lines, lines.length - entries.length),
      ...signedHeads(state, entries),
      [CHECKPOINT, signCheckpoint({ origin, size: tree.size, root: tree.root() }, requireKeys(key).seed)],
    ];
  }

  revertNotice(source: string): string {
    return `${source} was reverted under ledger/.`;
  }
}
