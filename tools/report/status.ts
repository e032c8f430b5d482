import type { Decision } from "../consensus/state.ts";
import { eligibleRoles } from "../conveyor/cells.ts";
import { awaitsOwner } from "../conveyor/owner-waits.ts";
import { ratingOf } from "../conveyor/rating.ts";
import { ROLE_NAMES, roleLabel } from "../conveyor/roles.ts";
import {
  blocks,
  doubtsOf,
  findingsOf,
  gateOf,
  type Idea,
  isLive,
  type Lifecycle,
  type Pilot,
} from "../conveyor/state.ts";
import type { TestStatus } from "../conveyor/tests/state.ts";
import type { Author, GateStatus, Role } from "../core/generated/types.ts";
import { rosterOf } from "../core/people.ts";
import { keysOf, policyOf, rulesOf } from "../core/state.ts";
import { totalOf } from "../ledger/counts.ts";
import type { State } from "../ledger/state.ts";
import { loggedRun } from "../planner/logged-work.ts";
import type { RunState } from "../planner/run-state.ts";
import { caveatsOf } from "./caveats.ts";
import { type ChampionStatus, championStatuses } from "./champions.ts";
import { type Metrics, metricsOf } from "./metrics.ts";
import { type EngineStatus, engineStatuses } from "./operations.ts";
import { wordToOwner } from "./owner-words.ts";
import { type AgentRecord, type CanarySummary, canariesOf, recordOf, rosterLimits } from "./referee.ts";
import { accountsOf, type LedgerSpend, type Spend } from "./spend.ts";
import { summaryOf, type ThreadSummary } from "./thread.ts";
import { type TrustTable, trustTableOf } from "./trust.ts";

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
  champion: boolean;
  rating: number;
  /** The portfolio record that advises the owners to park it. */
  proposedForParking: string | null;
  /** The HEAVY pilot that it waits for. */
  pilot: Pilot | null;
  /** The roles whose cells are eligible. */
  next: Role[];
  /** The present design's tests, by name. */
  tests: Record<string, TestStatus>;
  doubts: string[];
  awaitsOwner: boolean;
  /** What an owner must do before any engine can move it. */
  wordToOwner: string | null;
  /** What was waived in deciding it, such as a second family. */
  caveats: string[];
}

/** What `status --json` prints. Scripts rely on it: add fields, and never change one. */
export interface Status {
  name: string;
  origin: string;
  rules: number;
  size: number;
  metrics: Metrics;
  deadline: string | null;
  champions: ChampionStatus[];
  trust: TrustTable;
  spend: LedgerSpend;
  engines: EngineStatus[];
  /** What each role is called here, by its code. */
  roles: Record<string, string>;
  ideas: (IdeaStatus & { spend: Spend })[];
  threads: ThreadSummary[];
  /** How many of the decisions that stand have each result. */
  decisions: Record<Decision["result"], number>;
  /** What the present roster cannot reach, and the canary plans. */
  limits: string[];
  canaries: CanarySummary[];
  agents: (Omit<Author, "agent"> & { id: string; spend: Spend } & AgentRecord)[];
}

/** Without a run state, spend and rests are what the log shows of them. */
export function statusOf(state: State, now: string, run: RunState = loggedRun(state)): Status {
  const { whole, ofSubject, ofAgent } = accountsOf(state, run, now);
  return {
    name: policyOf(state).name,
    origin: keysOf(state).origin,
    rules: rulesOf(state).number,
    size: state.size,
    metrics: metricsOf(state),
    deadline: policyOf(state).deadline ?? null,
    champions: championStatuses(state, now),
    trust: trustTableOf(state),
    spend: whole,
    engines: engineStatuses(state, run, now),
    roles: Object.fromEntries(ROLE_NAMES.map((role) => [role, roleLabel(policyOf(state), role)])),
    ideas: state.ideas.values().map((idea) => ({ ...ideaStatusOf(state, idea, now), spend: ofSubject(idea.id) })),
    threads: state.threads.values().map((thread) => summaryOf(state, thread, now)),
    decisions: standingResults(state),
    limits: rosterLimits(state),
    canaries: canariesOf(state, now),
    agents: rosterOf(state).map(({ agent, ...author }) => ({
      id: agent,
      ...author,
      ...recordOf(state, agent),
      spend: ofAgent(agent),
    })),
  };
}

function standingResults(state: State): Status["decisions"] {
  const standing = (result: Decision["result"]): number => totalOf(state, `standing ${result}`);
  return { merged: standing("merged"), escalated: standing("escalated"), degraded: standing("degraded") };
}

export function ideaStatusOf(state: State, idea: Idea, now: string): IdeaStatus {
  const { elo, advice } = ratingOf(state, idea);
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
    champion: idea.contract !== null,
    rating: elo,
    proposedForParking: isLive(idea) && advice?.to === "park" ? advice.record : null,
    pilot: idea.pilot,
    next: eligibleRoles(state, idea, now),
    tests: Object.fromEntries((idea.tests ?? []).map(({ name, status }) => [name, status])),
    doubts: doubtsOf(state, idea).map(({ id }) => id),
    awaitsOwner: awaitsOwner(state, idea) !== undefined,
    wordToOwner: wordToOwner(state, idea, now),
    caveats: caveatsOf(state, idea),
  };
}
