// What lies behind each number of an agent's row in the trust table.
import type { LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";
import { subjectsEntries } from "./metrics.ts";
import { deedsOf, type TrackRecord } from "./trust.ts";

export interface Dossier {
  /** Its entries, oldest first. */
  entries: LedgerEntry[];
  /** The id of each thing that was counted, or of the idea or thread where it happened. */
  behind: Partial<Record<keyof TrackRecord | "reputation" | "score", string[]>>;
}

/** By agent. */
export function dossiersOf(state: State): Map<string, Dossier> {
  const dossiers = new Map<string, Dossier>();
  const dossierOf = (agent: string): Dossier => {
    const dossier = dossiers.get(agent) ?? { entries: [], behind: {} };
    dossiers.set(agent, dossier);
    return dossier;
  };
  const add = (agent: string, count: keyof Dossier["behind"], id: string): void => {
    const { behind } = dossierOf(agent);
    behind[count] ??= [];
    behind[count].push(id);
  };
  for (const [by, count, id] of deedsOf(state)) if (by) add(by.agent, count, id);
  for (const entry of subjectsEntries(state).sort((a, b) => a.seq - b.seq)) {
    if (entry.by) dossierOf(entry.by.agent).entries.push(entry);
    for (const effect of entry.effects) {
      if (effect.type === "reputation" || effect.type === "score") add(effect.agent, effect.type, entry.subject);
    }
  }
  return dossiers;
}
