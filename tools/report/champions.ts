import { championsOf } from "../conveyor/champion.ts";
import { isMet } from "../conveyor/milestones.ts";
import type { Milestone } from "../conveyor/state.ts";
import { isBefore } from "../core/time.ts";
import type { State } from "../ledger/state.ts";

export interface ChampionStatus {
  idea: string;
  milestones: (Milestone & { status: "met" | "due" | "overdue" })[];
}

export function championStatuses(state: State, now: string): ChampionStatus[] {
  return championsOf(state).map((idea) => ({
    idea: idea.id,
    milestones: (idea.contract ?? []).map((milestone) => ({
      ...milestone,
      status: isMet(state, idea, milestone) ? "met" : isBefore(dueAt(milestone), now) ? "overdue" : "due",
    })),
  }));
}

/** A date with no time of day is read as its first instant, but whoever wrote it meant the whole day. */
function dueAt({ by }: Milestone): string {
  return by.replace("T00:00:00Z", "T23:59:59.999Z");
}

export function dueInWords({ by }: Milestone): string {
  return by.replace("T00:00:00Z", "");
}
