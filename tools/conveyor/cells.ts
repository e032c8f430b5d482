import type { Stamp } from "../core/entry.ts";
import { policyOf, rulesOf, trueTime } from "../core/state.ts";
import { hoursAfter, isBefore } from "../core/time.ts";
import { listed } from "../core/wording.ts";
import { awaitsOwner, designWantsData } from "./owner-waits.ts";
import { draftLacks, panelHasRead, promotionLacks, rowsToWrite } from "./readiness.ts";
import { IDEA_ROLES, type IdeaRole } from "./roles.ts";
import { hasFactSchema } from "./source-requests.ts";
import { hasUnreadPacket } from "./sourced-facts.ts";
import {
  awaitsRuling,
  type ConveyorState,
  findingsOf,
  gateOf,
  type Idea,
  isLive,
  ranOnThisDesign,
  ranSince,
} from "./state.ts";
import { testsToRecompute } from "./tests/owed.ts";
import { testsOfGate } from "./tests/state.ts";
import { passLack } from "./tests/status.ts";

/** Whether a cell can be worked, and why or why not. A cell that only rests says until when. */
export interface Eligibility {
  eligible: boolean;
  why: string;
  restsUntil?: string;
}

const yes = (why: string): Eligibility => ({ eligible: true, why });
const no = (why: string): Eligibility => ({ eligible: false, why });
const NOT_FROZEN = no("the design is not frozen");
const BLOCKED = "its last shift was blocked";

type Need = (state: ConveyorState, idea: Idea) => Eligibility;

/** When each role has something to do on a live idea. */
const NEEDS: Record<IdeaRole, Need> = {
  M0(state, idea) {
    if (!state.evidence.get(idea.id)?.length) return yes("the idea has no evidence");
    if (rulesOf(state).tests && designWantsData(idea)) return yes("R3 was blocked, and may need data");
    if (idea.needsData) return yes("R5 asked for data");
    return idea.review.paused ? yes("review is paused until new evidence arrives") : no("the idea has its evidence");
  },
  R1(state, idea) {
    if (!hasFactSchema(state)) return no("the ledger has no fact schema");
    const escalated = state.requests.get(idea.id)?.map(({ decision }) => decision) ?? [];
    if (escalated.length) return yes(`another source is asked for by ${listed(escalated)}`);
    return hasUnreadPacket(idea) ? yes("M0 has run since the last R1") : no("M0 has not run since the last R1");
  },
  R2: (_, idea) => (idea.last.R2 ? no("the hypothesis is written") : yes("the idea has no hypothesis")),
  R3(state, idea) {
    if (!idea.last.R2) return no("R2 has not written the hypothesis");
    if (idea.frozen) return no("the design is frozen");
    const hasTests = rulesOf(state).tests;
    if (hasTests && designWantsData(idea)) return no("its last shift was blocked, so M0 goes first");
    if (idea.ownersDesign)
      return yes(hasTests ? "the design is to be frozen again, with its tests" : "an owner edited the design");
    return yes(idea.last.R3 ? "a repair was ordered" : "the design is not frozen");
  },
  L: (_, idea) => onceForEachDesign(idea, "L"),
  R4(state, idea) {
    if (!idea.frozen) return NOT_FROZEN;
    if (idea.promoted) return no("the idea is promoted");
    // A repaired design is attacked before its answers are ruled on, so that one ruling can resolve them and promote it.
    const isRepaired = rulesOf(state).tests && !ranOnThisDesign(idea, "R4");
    const owed = findingsOf(state, idea).filter(
      (each) => awaitsRuling(each) && !(isRepaired && each.status === "answered"),
    );
    if (owed.length || isUnruled(idea, "R4")) return no("a ruling is owed");
    return idea.review.paused ? no("review is paused until new evidence arrives") : yes("the design is open to attack");
  },
  "R4-lite"(state, idea) {
    if (!idea.frozen) return NOT_FROZEN;
    const tests = testsToRecompute(state, idea).map(({ name, status }) => `"${name}" is ${status}`);
    return tests.length ? yes(`the test ${listed(tests)}`) : no("no test waits for another result");
  },
  R5(state, idea) {
    const awaiting = findingsOf(state, idea).filter(awaitsRuling);
    // An answered finding is resolved by a test that has passed, so the new design's second results come first.
    const isEarly = awaiting.every(({ status }) => status === "answered") && testsToRecompute(state, idea).length > 0;
    if (awaiting.length && !isEarly) return yes(`a ruling is owed on ${listed(awaiting.map(({ id }) => id))}`);
    if (!idea.frozen) return NOT_FROZEN;
    const since = idea.last.R5?.seq ?? 0;
    if (isUnruled(idea, "R4")) return yes("R4 has attacked since the last ruling");
    if (isUnruled(idea, "R8")) return yes("a panel has met since the last ruling");
    if (Object.values(idea.blocked).some(({ seq }) => seq > since)) return yes("a shift was blocked");
    if (idea.tableAt > since) return yes("the feasibility table has changed");
    if (hasGateToMove(idea, since)) return yes("a gate's tests have been decided since the last ruling");
    if (!idea.promoted && idea.approvedAt > since && !promotionLacks(state, idea).length)
      return yes("an owner has approved the tests since the last ruling");
    // R1 may wait for ever for a source, and must not keep the idea from its ruling.
    const busy = IDEA_ROLES.some((role) => role !== "R5" && role !== "R1" && NEEDS[role](state, idea).eligible);
    return busy ? no("nothing awaits a ruling") : yes("the idea has no other cell");
  },
  "R6-lite": (_, idea) => onceForEachDesign(idea, "R6-lite"),
  R6: inProduction((state, idea) =>
    lacking([...rowsToWrite(state, idea), ...untestedGates(state, idea)], "the feasibility table is closed"),
  ),
  R7: inProduction((state, idea) => lacking(draftLacks(state, idea), "the draft is complete")),
  R8: inProduction((state, idea) => {
    if (draftLacks(state, idea).length) return no("the draft is not complete");
    return panelHasRead(idea) ? no("a panel has read this draft") : yes("no panel has read this draft");
  }),
};

export function eligibilityOf(state: ConveyorState, idea: Idea, role: IdeaRole, now: string): Eligibility {
  return idleness(state, idea) ?? needFor(state, idea, role, now);
}

/** Those of these roles that have a cell on the idea, now or after a rest. */
export function openRoles(
  state: ConveyorState,
  idea: Idea,
  roles: readonly IdeaRole[],
  now: string,
): { role: IdeaRole; need: Eligibility }[] {
  if (idleness(state, idea)) return [];
  return roles
    .map((role) => ({ role, need: needFor(state, idea, role, now) }))
    .filter(({ need }) => need.eligible || need.restsUntil);
}

/** For an idea that is not idle. */
function needFor(state: ConveyorState, idea: Idea, role: IdeaRole, now: string): Eligibility {
  // A blocked R3 does not rest: it waits for M0, and then for an owner.
  const blocked = role === "R3" && rulesOf(state).tests ? undefined : standingBlock(idea, role);
  return rested(state, NEEDS[role](state, idea), blocked, BLOCKED, now);
}

/** A role's last blocked shift, unless an owner has answered or guided the idea since. */
export function standingBlock({ blocked, steeredAt }: Idea, role: IdeaRole): Stamp | undefined {
  return (blocked[role]?.seq ?? 0) > steeredAt ? blocked[role] : undefined;
}

/** A pilot is an M0 that was asked for, so it may run on an idea that has its evidence. */
export function pilotEligibility(state: ConveyorState, idea: Idea, now: string): Eligibility {
  const need = idea.pilot
    ? yes(`${idea.pilot.request} asks for a pilot: ${idea.pilot.task}`)
    : no("no pilot is asked for");
  return idleness(state, idea) ?? rested(state, need, standingBlock(idea, "M0"), BLOCKED, now);
}

export function idleness(state: ConveyorState, idea: Idea): Eligibility | undefined {
  if (!isLive(idea)) return no(`the idea is ${idea.lifecycle}`);
  if (idea.review.stalled) return no("the idea is stalled until an owner acts");
  const wait = awaitsOwner(state, idea);
  return wait && wait.on !== "finding" ? no(`the idea awaits its owner: ${wait.why}`) : undefined;
}

function hasGateToMove(idea: Idea, since: number): boolean {
  return (idea.tests ?? []).some(({ gate, status, statusAt }) => {
    const due = status === "failed" ? "failed" : passLack(idea, gate) ? undefined : "passed";
    return statusAt > since && due !== undefined && gateOf(idea, gate).status !== due;
  });
}

function untestedGates(state: ConveyorState, idea: Idea): string[] {
  const late = idea.tests ? policyOf(state).gates.filter(({ afterPromotion }) => afterPromotion) : [];
  return late.flatMap(({ name }) => (testsOfGate(idea, name).length ? [] : `${name} has no test`));
}

export function eligibleRoles(state: ConveyorState, idea: Idea, now: string): IdeaRole[] {
  return idleness(state, idea) ? [] : IDEA_ROLES.filter((role) => needFor(state, idea, role, now).eligible);
}

/** R0 works on the whole ledger. */
export function coverageEligibility(state: ConveyorState, now: string): Eligibility {
  const { seedCap } = policyOf(state).conveyor;
  const seeds = liveSeeds(state);
  if (seeds >= seedCap) return no(`the ledger has ${seeds} live seeds, and its cap is ${seedCap}`);
  const due = yes(`there is room for ${seedCap - seeds} more seeds`);
  const afterRun = rested(state, due, state.coverage.get("delivered"), "R0 has run lately", now);
  return rested(state, afterRun, state.coverage.get("blocked"), BLOCKED, now);
}

export function liveSeeds(state: ConveyorState): number {
  return state.ideas.values().filter(({ lifecycle }) => lifecycle === "seed").length;
}

/** An attack on this design that no R5 has followed, even one that found nothing. */
export function isUnruled(idea: Idea, role: "R4" | "R8"): boolean {
  return ranOnThisDesign(idea, role) && ranSince(idea, role, idea.last.R5?.seq ?? 0);
}

function rested(
  state: ConveyorState,
  need: Eligibility,
  last: Stamp | undefined,
  why: string,
  now: string,
): Eligibility {
  if (!need.eligible || !last) return need;
  const restsUntil = hoursAfter(trueTime(state, last.at), policyOf(state).conveyor.restHours);
  return isBefore(now, restsUntil) ? { ...no(`${why}, so it rests until ${restsUntil}`), restsUntil } : need;
}

function onceForEachDesign(idea: Idea, role: IdeaRole): Eligibility {
  if (!idea.frozen) return NOT_FROZEN;
  return ranOnThisDesign(idea, role) ? no(`this design has had its ${role}`) : yes(`this design has had no ${role}`);
}

function inProduction(need: Need): Need {
  return (state, idea) => {
    if (!idea.frozen) return NOT_FROZEN;
    return idea.promoted || idea.contract ? need(state, idea) : no("the idea is not promoted");
  };
}

function lacking(lacks: string[], otherwise: string): Eligibility {
  return lacks.length ? yes(lacks.join("; ")) : no(otherwise);
}
