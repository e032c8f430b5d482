import type { Problem } from "../core/diagnostic.ts";
import type { Stamp } from "../core/entry.ts";
import type { Author, Role } from "../core/generated/types.ts";
import { tierOf } from "../core/people.ts";
import { policyOf } from "../core/state.ts";
import { isUnruled } from "./cells.ts";
import { authorMinds, countsAgents, mindOf } from "./mind.ts";
import { alreadyAnswered } from "./sourced-facts.ts";
import { awaitsRuling, type ConveyorState, findingsOf, type Idea } from "./state.ts";
import { testsOwed } from "./tests/owed.ts";

/** The mind (a model family, or under `minds: agent` an agent) that may not take a cell, because it would be checking its own work. */
export function barredFamily(
  state: ConveyorState,
  idea: Idea,
  role: Role,
): { family: string; why: string } | undefined {
  if (role === "L" || role === "R4") return barring(state, idea.frozen, "wrote the design");
  if (role === "R8") return barring(state, idea.draft?.written, "wrote the draft");
  return role === "R5"
    ? barring(state, oldestAttack(state, idea), "made the oldest attack that awaits a ruling")
    : undefined;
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
  if (barred?.family !== mindOf(state, by)) return idea && nothingToDo(state, idea, role, by);
  return {
    rule: "different-minds",
    message: `${by.agent} cannot take ${role}: ${countsAgents(state) ? "it" : `its family, ${barred.family},`} ${barred.why}`,
    mend: giveToAnother(state),
  };
}

function giveToAnother(state: ConveyorState): string {
  return `Give the cell to ${countsAgents(state) ? "another agent" : "an agent of another model family"}, or to another person.`;
}

/** A cell can be eligible for the work that it holds for other minds. */
function nothingToDo(state: ConveyorState, idea: Idea, role: Role, by: Author): Problem | undefined {
  const problem = (why: string): Problem => ({
    rule: "different-minds",
    message: `${by.agent} cannot take ${role}: ${why}`,
    mend: giveToAnother(state),
  });
  if (role === "R4-lite")
    return testsOwed(state, idea, role, by).length ? undefined : problem("it is not its turn to recompute any test");
  const awaiting = role === "R5" ? findingsOf(state, idea).filter(awaitsRuling) : [];
  const isContested = awaiting.length > 0 && awaiting.every(({ isReferred }) => isReferred);
  return isContested && authorMinds(state, idea).includes(mindOf(state, by))
    ? problem("it is on the author's side, and the findings wait for a third")
    : undefined;
}

function oldestAttack(state: ConveyorState, idea: Idea): Stamp | undefined {
  const shifts = (["R4", "R8"] as const).flatMap((role) => (isUnruled(idea, role) ? (idea.last[role] ?? []) : []));
  const findings = findingsOf(state, idea).filter(awaitsRuling);
  return [...shifts, ...findings.map(({ raised }) => raised)].sort((a, b) => a.seq - b.seq)[0];
}

function barring(
  state: ConveyorState,
  work: Stamp | null | undefined,
  did: string,
): { family: string; why: string } | undefined {
  return work?.by ? { family: mindOf(state, work.by), why: `${did} (${work.id})` } : undefined;
}
