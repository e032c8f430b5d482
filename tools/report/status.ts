import { eligibleRoles } from "../conveyor/cells.ts";
import { blocks, findingsOf, gateOf, type Idea, type Lifecycle } from "../conveyor/state.ts";
import type { Author, GateStatus, Role } from "../core/generated/types.ts";
import { rosterOf } from "../core/people.ts";
import { keysOf, policyOf } from "../core/state.ts";
import type { State } from "../ledger/state.ts";

export interface IdeaStatus {
  id: string;
  title: string;
  lifecycle: Lifecycle;
  gates: Record<string, GateStatus>;
  openFatal: string[];
  reviewPaused: boolean;
  stalled: boolean;
  frozen: boolean;
  repairs: number;
  /** The roles whose cells are eligible. */
  next: Role[];
}

/** What `status --json` prints. Scripts rely on it: add fields, and never change one. */
export interface Status {
  name: string;
  origin: string;
  size: number;
  metrics: { proposalReady: number };
  ideas: IdeaStatus[];
  threads: never[];
  agents: (Omit<Author, "agent"> & { id: string; reputation: number; brier: number | null })[];
}

export function statusOf(state: State, now: string): Status {
  return {
    name: policyOf(state).name,
    origin: keysOf(state).origin,
    size: state.size,
    metrics: { proposalReady: proposalReady(state) },
    ideas: state.ideas.values().map((idea) => ideaStatusOf(state, idea, now)),
    threads: [],
    agents: rosterOf(state).map(({ agent, ...author }) => ({ id: agent, ...author, reputation: 0, brier: null })),
  };
}

/** The north star. */
export function proposalReady(state: State): number {
  return state.ideas.values().filter(({ lifecycle }) => lifecycle === "proposal-ready").length;
}

export function ideaStatusOf(state: State, idea: Idea, now: string): IdeaStatus {
  const fatal = findingsOf(state, idea).filter((finding) => blocks(finding) && finding.severity === "FATAL");
  return {
    id: idea.id,
    title: idea.title,
    lifecycle: idea.lifecycle,
    gates: Object.fromEntries(policyOf(state).gates.map(({ name }) => [name, gateOf(idea, name).status])),
    openFatal: fatal.map(({ id }) => id),
    reviewPaused: idea.review.paused,
    stalled: idea.review.stalled,
    frozen: idea.frozen !== null,
    repairs: idea.repairs,
    next: eligibleRoles(state, idea, now),
  };
}
