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

export function dossiersOf(state: State): Record<"agent" | "family", Map<string, Dossier>> {
  const all = { agent: new Map<string, Dossier>(), family: new Map<string, Dossier>() };
  const dossiersFor = (by: Record<keyof typeof all, string>): Dossier[] =>
    (["agent", "family"] as const).map((per) => {
      const dossier = all[per].get(by[per]) ?? { entries: [], behind: {} };
      all[per].set(by[per], dossier);
      return dossier;
    });
  const add = (by: Record<keyof typeof all, string>, count: keyof Dossier["behind"], id: string | number): void => {
    for (const { behind } of dossiersFor(by)) {
      behind[count] ??= [];
      behind[count].push(id);
    }
  };
  const entries = subjectsEntries(state).sort((a, b) => a.seq - b.seq);
  for (const [by, count, id] of deedsOf(state, entries)) if (by) add(by, count, id);
  for (const entry of entries) {
    if (entry.by) for (const dossier of dossiersFor(entry.by)) dossier.entries.push(entry);
    for (const effect of entry.effects) {
      if (effect.type !== "reputation" && effect.type !== "score") continue;
      const { agent } = effect;
      const earned = effect.type === "score" ? [entry.subject] : refutationsAccepted(state, entry, agent);
      for (const id of earned) add({ agent, family: authorOf(state, agent)?.family ?? "" }, effect.type, id);
    }
  }
  return all;
}

function refutationsAccepted(state: State, { effects }: LedgerEntry, agent: string): string[] {
  const ids = effects.flatMap((effect) => (effect.type === "final" && effect.to === "accepted" ? effect.matter : []));
  return ids.filter((id) => state.matters.get(id)?.posted.by.agent === agent);
}
