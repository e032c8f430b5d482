// The conveyor's cells: one for each eligible role of each live idea, and R0.

import { coverageEligibility, type Eligibility, openRoles } from "../conveyor/cells.ts";
import { milestoneServed, rolesTowards, unmetMilestones } from "../conveyor/milestones.ts";
import { authorMinds } from "../conveyor/mind.ts";
import { unfitness } from "../conveyor/minds.ts";
import { ratingOf, START_ELO } from "../conveyor/rating.ts";
import { IDEA_ROLES, type IdeaRole, ROLES } from "../conveyor/roles.ts";
import { type Idea, isLive } from "../conveyor/state.ts";
import type { Policy, Role } from "../core/generated/types.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { policyOf } from "../core/state.ts";
import { DAY } from "../core/time.ts";
import type { State } from "../ledger/state.ts";
import type { Candidate } from "./cell.ts";
import type { Outlook } from "./inventory.ts";

/**
 * Data helps a hypothesis, and the literature an attack. R4 brings results of its own, and R5 rules on results. R6 could only
 * repeat a table that awaits its ruling, and a draft would call it provisional.
 */
const GOES_AFTER: Partial<Record<Role, Role>> = {
  R2: "M0",
  R4: "L",
  "R4-lite": "R4",
  R5: "R4-lite",
  R6: "R5",
  R7: "R5",
};

function rolesBefore({ tests }: Idea, role: Role): Role[] | undefined {
  // A design that has missed a test may be killed or repaired, and its estimate would then be wasted.
  if (role === "R6-lite" && tests?.some(({ results }) => results.some(({ is }) => is === "missed")))
    return ["R4", "R5"];
  const before = GOES_AFTER[role];
  return before && [before];
}

export function ideaCells({ state, now }: Outlook): Candidate[] {
  return state.ideas
    .values()
    .filter(isLive)
    .flatMap((idea) =>
      openRoles(state, idea, rolesInTurn(state, idea), now).map(({ role, need }) => shiftCell(state, idea, role, need)),
    );
}

/** A champion's cells go in the order of the milestones that they serve. */
function rolesInTurn(state: State, idea: Idea): IdeaRole[] {
  const served = idea.contract ? unmetMilestones(state, idea).flatMap(rolesTowards) : [];
  const roles = [...new Set([...served, ...IDEA_ROLES])].filter((role) => role !== "R1");
  // No other role waits for R1, so it goes last unless an escalation waits for it.
  return state.requests.get(idea.id)?.length ? ["R1", ...roles] : [...roles, "R1"];
}

export function coverageCells({ state, now }: Outlook): Candidate[] {
  const need = coverageEligibility(state, now);
  if (!need.eligible && !need.restsUntil) return [];
  const cell = shiftCell(state, undefined, "R0", need);
  return [
    deadlineIsNear(policyOf(state), now) ? { ...cell, held: "no new seeds are made so near the deadline" } : cell,
  ];
}

export function deadlineIsNear({ deadline, planning }: Policy, now: string): boolean {
  const left = deadline ? Date.parse(deadline) - Date.parse(now) : -1;
  return left >= 0 && left <= planning.deadlineDays * DAY;
}

/** R2, the freeze, each passed gate and promotion count one each. */
export function depthOf(idea: Idea): number {
  const passed = Object.values(idea.gates).filter(({ status }) => status === "passed");
  return [idea.last.R2, idea.frozen, idea.promoted, ...passed].filter(Boolean).length;
}

export function shiftCell(state: State, idea: Idea | undefined, role: Role, need: Eligibility): Candidate {
  // R0 has waited since it last ran or, if it never has, since the ledger's first idea.
  const since = idea
    ? [idea.proposed, ...Object.values(idea.last), ...Object.values(idea.blocked)].reduce((a, b) =>
        a.seq > b.seq ? a : b,
      )
    : (state.coverage.get("delivered") ?? state.ideas.get("I001")?.proposed ?? state);
  const serves = (idea && milestoneServed(state, idea, role)?.name) ?? null;
  return {
    subject: idea?.id ?? LEDGER_SUBJECT,
    role,
    takenAs: role,
    department: ROLES[role].department,
    lane: "fast",
    // L is the one role whose brief reads the coverage file.
    reads: [...(idea?.dependsOn ?? []), ...(role === "L" ? [LEDGER_SUBJECT] : [])],
    task: need.why,
    serves,
    record: { kind: "shift", ...(idea && { idea: idea.id }), role, ...(serves && { serves }) },
    champion: Boolean(idea?.contract),
    depth: idea ? depthOf(idea) : 0,
    rating: idea ? ratingOf(state, idea).elo : START_ELO,
    waitingSince: Date.parse(since.at),
    after: idea && rolesBefore(idea, role),
    held: need.eligible ? undefined : need.why,
    unfit: (by) => unfitness(state, idea, role, by)?.message,
    lastResort: idea && role === "R5" ? authorMinds(state, idea) : [],
  };
}
