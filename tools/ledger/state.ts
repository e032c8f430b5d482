import { type ConsensusState, emptyConsensusTables } from "../consensus/state.ts";
import { type ConveyorState, emptyConveyorTables } from "../conveyor/state.ts";
import { emptyCoreState } from "../core/state.ts";
import { emptyRefereeTables, type RefereeState } from "../referee/state.ts";
import { apply } from "./apply.ts";
import type { LedgerEntry } from "./changes.ts";
import { type Counts, emptyCounts } from "./counts.ts";

export type State = ConveyorState & RefereeState & ConsensusState & Counts;

export function emptyState(): State {
  return {
    ...emptyCoreState(),
    ...emptyConveyorTables(),
    ...emptyRefereeTables(),
    ...emptyConsensusTables(),
    ...emptyCounts(),
  };
}

/** The state that follows from a log. Nothing else is needed: no file, no snapshot and no git history. */
export function fold(entries: Iterable<LedgerEntry>): State {
  const state = emptyState();
  for (const entry of entries) apply(state, entry);
  return state;
}

/** A subject's chain, oldest first. */
export function entriesOf(state: State, subject: string): LedgerEntry[] {
  return state.heads.history(subject) as LedgerEntry[];
}

/** The entry that filed a record. */
export function entryOf(state: State, id: string): LedgerEntry | undefined {
  return state.records.get(id) as LedgerEntry | undefined;
}
