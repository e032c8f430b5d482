import type { Problem } from "../core/diagnostic.ts";
import type { Stamp } from "../core/entry.ts";
import type { Author, Role } from "../core/generated/types.ts";
import { tierOf } from "../core/people.ts";
import { policyOf } from "../core/state.ts";
import { isUnruled } from "./cells.ts";
import { alreadyAnswered } from "./sourced-facts.ts";
import { awaitsRuling, type ConveyorState, findingsOf, type Idea } from "./state.ts";

/** The model family that may not take a cell, because it would be checking its own work. */
export function barredFamily(
  state: ConveyorState,
  idea: Idea,
  role: Role,
): { family: string; why: string } | undefined {
  if (role === "L" || role === "R4") return barring(idea.frozen, "wrote the design");
  if (role === "R8") return barring(idea.draft?.written, "wrote the draft");
  return role === "R5" ? barring(oldestAttack(state, idea), "made the oldest attack that awaits a ruling") : undefined;
}

/** Why an agent may not take a cell that is eligible. R0 has no idea. */
export function unfitness(state: ConveyorState, idea: Idea | undefined, role: Role, by: Author): Problem | undefined {
  const tier = policyOf(state).roles[role]?.tier ?? 0;
  if (tierOf(state, by.agent) < tier) {
    return {
      rule: "tier",
      message: `${role} needs an agent of tier ${tier} or higher, and ${by.agent} is of tier ${tierOf(state, by.agent)}`,
      mend: "Give the cell to another agent, or ask an owner to raise this one's `tier`.",
    };
  }
  if (idea && role === "R1") return alreadyAnswered(state, idea, by);
  const barred = idea && barredFamily(state, idea, role);
  if (barred?.family !== by.family) return undefined;
  return {
    rule: "different-minds",
    message: `${by.agent} cannot take ${role}: its family, ${barred.family}, ${barred.why}`,
    mend: "Give the cell to an agent of another model family, or to another person.",
  };
}

/** The families whose work a ruling is about. A ruling by one of them is allowed, and marked. */
export function authorFamilies(idea: Idea): string[] {
  return [idea.frozen?.by?.family, idea.panels.length ? idea.draft?.written.by?.family : undefined].filter(
    (family) => family !== undefined,
  );
}

function oldestAttack(state: ConveyorState, idea: Idea): Stamp | undefined {
  const shifts = (["R4", "R8"] as const).flatMap((role) => (isUnruled(idea, role) ? (idea.last[role] ?? []) : []));
  const findings = findingsOf(state, idea).filter(awaitsRuling);
  return [...shifts, ...findings.map(({ raised }) => raised)].sort((a, b) => a.seq - b.seq)[0];
}

function barring(work: Stamp | null | undefined, did: string): { family: string; why: string } | undefined {
  return work?.by ? { family: work.by.family, why: `${did} (${work.id})` } : undefined;
}
