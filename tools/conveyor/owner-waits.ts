import { policyOf, rulesOf } from "../core/state.ts";
import { listed } from "../core/wording.ts";
import { heldBackBy, heldBackInWords } from "./doubts.ts";
import { authorMinds, awaitedMinds, mindOf } from "./mind.ts";
import { isOtherwiseReady, promotionLacks } from "./readiness.ts";
import {
  awaitsRuling,
  type ConveyorState,
  type Finding,
  findingsOf,
  type Idea,
  isLive,
  undoneRequests,
} from "./state.ts";

export interface OwnerWait {
  on: "held-back" | "blocked-design" | "approval" | "finding" | "request";
  why: string;
  /** The findings that it is about. */
  findings: string[];
}

/** Why a live idea awaits its owner, if it does. It then has no cells, except that anyone may still rule on a finding. */
export function awaitsOwner(state: ConveyorState, idea: Idea): OwnerWait | undefined {
  if (!isLive(idea) || !rulesOf(state).tests) return undefined;
  const held = idea.hadSecondChance && heldBackBy(state, idea);
  if (held && isOtherwiseReady(state, idea))
    return { on: "held-back", why: listed(heldBackInWords(state, held)), findings: held.doubts };
  const undone = undoneRequests(idea);
  if (undone.length && isOtherwiseReady(state, { ...idea, answers: [] }))
    return { on: "request", why: `the drafter did not do ${listed(undone)}`, findings: [] };
  if (designIsBlocked(idea))
    return {
      on: "blocked-design",
      why: "R3 could not design its tests, and M0 has not brought what it needs",
      findings: [],
    };
  if (
    policyOf(state).conveyor.approve &&
    idea.tests &&
    !idea.approvedAt &&
    !idea.promoted &&
    promotionLacks(state, idea).length === 1
  ) {
    return {
      on: "approval",
      why: "its tests have passed, and promotion waits for an owner to approve them",
      findings: [],
    };
  }
  const findings = findingsOf(state, idea)
    .filter((finding) => hasNoJudge(state, idea, finding))
    .map(({ id }) => id);
  if (!findings.length) return undefined;
  return {
    on: "finding",
    why: `the author's side contests ${listed(findings)}, and there is no third family to rule`,
    findings,
  };
}

/** After R3's first block, M0 has one shift in which to bring the data. */
export function designWantsData({ blockedDesigns: [first], last, blocked }: Idea): boolean {
  return first !== undefined && Math.max(last.M0?.seq ?? 0, blocked.M0?.seq ?? 0) < first;
}

function designIsBlocked({ blockedDesigns: [first, second], last, blocked }: Idea): boolean {
  if (first === undefined) return false;
  return second !== undefined || ((blocked.M0?.seq ?? 0) > first && (last.M0?.seq ?? 0) < first);
}

function hasNoJudge(state: ConveyorState, idea: Idea, finding: Finding): boolean {
  if (!awaitsRuling(finding) || !finding.isReferred) return false;
  const parties = [...authorMinds(state, idea), mindOf(state, finding.raised.by)];
  return awaitedMinds(state).every((mind) => parties.includes(mind));
}
