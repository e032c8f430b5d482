import type { MilestoneCondition, Role } from "../core/generated/types.ts";
import { draftLacks, feasibilityLacks, panelHasRead } from "./readiness.ts";
import type { IdeaRole } from "./roles.ts";
import { type ConveyorState, gateOf, type Idea, type Milestone } from "./state.ts";

interface Condition {
  holds(state: ConveyorState, idea: Idea, milestone: Milestone): boolean;
  /** The roles that bring it nearer, in the order in which a champion takes them. */
  roles: IdeaRole[];
}

const DESIGN: IdeaRole[] = ["M0", "R1", "R2", "R3"];
const REVIEW: IdeaRole[] = [...DESIGN, "L", "R5", "R4", "R4-lite"];

const CONDITIONS: Record<MilestoneCondition, Condition> = {
  frozen: { holds: (_, idea) => idea.frozen !== null, roles: DESIGN },
  "gate-passed": { holds: (_, idea, { gate = "" }) => gateOf(idea, gate).status === "passed", roles: REVIEW },
  promoted: { holds: (_, idea) => idea.promoted, roles: REVIEW },
  "feasibility-closed": {
    holds: (state, idea) => !feasibilityLacks(state, idea).length,
    roles: [...DESIGN, "R6-lite", "R6"],
  },
  "draft-complete": { holds: (state, idea) => !draftLacks(state, idea).length, roles: [...DESIGN, "R7"] },
  "panel-read": { holds: (_, idea) => panelHasRead(idea), roles: [...DESIGN, "R7", "R8"] },
  "proposal-ready": {
    holds: (_, idea) => idea.lifecycle === "proposal-ready",
    roles: [...REVIEW, "R6-lite", "R6", "R7", "R8"],
  },
};

/** Like readiness, a milestone is computed and can be lost again. */
export function isMet(state: ConveyorState, idea: Idea, milestone: Milestone): boolean {
  return CONDITIONS[milestone.condition].holds(state, idea, milestone);
}

export function unmetMilestones(state: ConveyorState, idea: Idea): Milestone[] {
  return (idea.contract ?? []).filter((milestone) => !isMet(state, idea, milestone));
}

export function rolesTowards({ condition }: Milestone): IdeaRole[] {
  return CONDITIONS[condition].roles;
}

/** The soonest unmet milestone that this role brings nearer; else the soonest unmet; else the last. */
export function milestoneServed(state: ConveyorState, idea: Idea, role: Role): Milestone | undefined {
  const unmet = unmetMilestones(state, idea);
  return unmet.find((each) => role !== "R0" && rolesTowards(each).includes(role)) ?? unmet[0] ?? idea.contract?.at(-1);
}
