// What lies behind each number of an agent's row in the trust table.
import { authorOf } from "../core/people.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";
import { subjectsEntries } from "./metrics.ts";
import { deedsOf, type TrackRecord } from "./trust.ts";

export interface Dossier {
  /** Its entries, oldest first. */
  entries: LedgerEntry[];
  /** The id of each thing that was counted, or for one that has none the number of its entry. */
  behind: Partial<Record<keyof TrackRecord | "reputation" | "score", (string | number)[]>>;
}

export function dossiersOf(state: State, per: "agent" | "family" = "agent"): Map<string, Dossier> {
  const dossiers = new Map<string, Dossier>();
  const dossierOf = (agent: string): Dossier => {
    const dossier = dossiers.get(agent) ?? { entries: [], behind: {} };
    dossiers.set(agent, dossier);
    return dossier;
  };
  const add = (agent: string, count: keyof Dossier["behind"], id: string | number): void => {
    const { behind } = dossierOf(agent);
    behind[count] ??= [];
    behind[count].push(id);
  };
  for (const [by, count, id] of deedsOf(state)) if (by) add(by[per], count, id);
  for (const entry of subjectsEntries(state).sort((a, b) => a.seq - b.seq)) {
    if (entry.by) dossierOf(entry.by[per]).entries.push(entry);
    for (const effect of entry.effects) {
      if (effect.type !== "reputation" && effect.type !== "score") continue;
      const whose = per === "agent" ? effect.agent : (authorOf(state, effect.agent)?.family ?? "");
      const earned = effect.type === "score" ? [entry.subject] : refutationsAccepted(state, entry, effect.agent);
      for (const id of earned) add(whose, effect.type, id);
    }
  }
  return dossiers;
}

function refutationsAccepted(state: State, { effects }: LedgerEntry, agent: string): string[] {
  const ids = effects.flatMap((effect) => (effect.type === "final" && effect.to === "accepted" ? effect.matter : []));
  return ids.filter((id) => state.matters.get(id)?.posted.by.agent === agent);
}
