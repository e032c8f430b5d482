import { destinationsOf, keyVariableOfEmbedder, ofEmbedder } from "../core/destinations.ts";
import { GatebookError } from "../core/diagnostic.ts";
import type { Embedder } from "../core/generated/types.ts";
import { keysOf, policyOf } from "../core/state.ts";
import { isWithheld } from "../engines/environment.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import type { Offer } from "../ledger/offer.ts";
import { signCheckpoint } from "../log/checkpoint.ts";
import { identitiesOf } from "../observer/ballots.ts";
import type { RunState } from "../planner/run-state.ts";
import { subjectViews } from "../report/views.ts";
import { confirm, isConfirmed, TO_CONFIRM, wasCommittedHere } from "../store/confirmed.ts";
import { requireKeys } from "../store/keys.ts";
import { CHECKPOINT } from "../store/log-files.ts";
import { RunRef } from "../store/run-ref.ts";
import { signedHeads } from "../store/thread-heads.ts";
import { type Embed, embedding } from "../web/embed.ts";
import { Landing, type OfferOptions } from "./landing.ts";
import type { Result } from "./results.ts";

/** The landing of the key's holder. Each of its commits holds the log, the views and a signed checkpoint. */
export class SignedLanding extends Landing {
  protected readonly embed: Embed = embedding({
    keyFor: (embedder) => this.#keyFor(embedder),
    onFault: (message) => void this.notices.push(message),
  });

  /** What the host sets from their own working tree needs no confirming. */
  override async offer(offer: Offer, options: OfferOptions = {}): Promise<Result> {
    const before = destinationsOf(policyOf(this.state));
    const result = await super.offer(offer, options);
    const added = destinationsOf(policyOf(this.state)).filter((each) => !before.includes(each));
    if (added.length === 0) return result;
    const { repository } = this;
    const isOwn =
      offer.authority.via === "working-tree" || (options.commit && wasCommittedHere(repository, options.commit));
    if (isOwn) confirm(repository, added);
    else this.notices.push(`${offer.source} changes where keys go, so none goes there yet. ${TO_CONFIRM}`);
    return result;
  }

  protected ballotKeys(): string[] {
    return identitiesOf(this.state);
  }

  protected runState(): RunState {
    return new RunRef(this.repository, policyOf(this.state).branch).read().run;
  }

  protected generatedFiles(entries: LedgerEntry[]): Iterable<readonly [string, string]> {
    const { state, log, tree } = this.head;
    const { origin, key } = keysOf(state);
    return [
      ...subjectViews(state, entries),
      ...log.files(log.size - entries.length),
      ...signedHeads(state, entries),
      [CHECKPOINT, signCheckpoint({ origin, size: tree.size, root: tree.root() }, requireKeys(key).seed)],
    ];
  }

  revertNotice(source: string): string {
    return `${source} was reverted under ledger/.`;
  }

  #keyFor(embedder: Embedder): string | undefined {
    const variable = keyVariableOfEmbedder(embedder);
    if (!variable || !process.env[variable] || isWithheld(variable, process.env)) return undefined;
    if (isConfirmed(this.repository, ofEmbedder(embedder))) return process.env[variable];
    const message = `The embedder ${embedder.model} was not asked: a commit from elsewhere has changed where its key goes.`;
    throw new GatebookError({ rule: "unconfirmed", message, mend: TO_CONFIRM });
  }
}
