import { setTimeout as sleep } from "node:timers/promises";
import { isConsensusEffect } from "../consensus/apply.ts";
import { type ConsensusEvent, eventsOf } from "../consensus/events.ts";
import { hasCode } from "../core/diagnostic.ts";
import { CHECKPOINT, claimedSize } from "./log-files.ts";
import { type Ledger, openLedger } from "./open.ts";

export interface SubscribeOptions {
  /** The log's size from which to give events, such as 0 for all that it holds. Its present size, unless stated. */
  since?: number;
  /** Ends the subscription. */
  signal?: AbortSignal;
}

const LOOK_EVERY_MS = 200;
const MOST_TORN_READS = 25;

/** The signals and decisions that land in the ledger on disk, whichever process lands them. It fetches nothing. */
export function subscribe(dir: string, { since, signal }: SubscribeOptions = {}): AsyncGenerator<ConsensusEvent> {
  // Opened here, so that nothing is missed between this call and the first `next()`.
  const ledger = openLedger(dir);
  return follow(ledger, since ?? ledger.state.size, signal);
}

async function* follow(first: Ledger, since: number, signal?: AbortSignal): AsyncGenerator<ConsensusEvent> {
  let [ledger, told] = [first, since];
  while (!signal?.aborted) {
    const effects = ledger.entries.slice(told).flatMap((entry) => entry.effects);
    told = Math.max(told, ledger.state.size);
    yield* eventsOf(ledger.state, effects.filter(isConsensusEffect));
    await sleep(LOOK_EVERY_MS);
    if (claimedSize(ledger.read(CHECKPOINT)) !== ledger.state.size) ledger = await reopened(ledger.root);
  }
}

/** The log and its checkpoint are two files, and a reducer may have written one and not yet the other. */
async function reopened(root: string): Promise<Ledger> {
  for (let reads = 1; ; reads++) {
    try {
      return openLedger(root);
    } catch (error) {
      const isTorn = hasCode(error, "damaged-log");
      if (!isTorn || reads === MOST_TORN_READS) throw error;
    }
    await sleep(LOOK_EVERY_MS);
  }
}
