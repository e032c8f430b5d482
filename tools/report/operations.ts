// How the conveyor has been run, as series that a chart can take.
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { own } from "../core/json.ts";
import { policyOf } from "../core/state.ts";
import type { Attempt, Lane } from "../core/work.ts";
import { engineName, stopsEngine } from "../core/work.ts";
import { entriesOf, type State } from "../ledger/state.ts";
import { kOf } from "../planner/capacity.ts";
import { loggedRun, loggedWork } from "../planner/logged-work.ts";
import { expire, type Rest, type RunState } from "../planner/run-state.ts";
import { heavyBudget, quotaRatio } from "../planner/spending.ts";

export interface EngineStatus {
  name: string;
  agent: string;
  quotaRatio: number | null;
  rest: Rest | null;
  /** A stopped engine waits for its owner. A resting one comes back by itself. */
  state?: "ready" | "resting" | "stopped";
}

export interface Operations {
  /** A bar of a Gantt chart each. */
  attempts: (Attempt & { subject: string; role: string; lane: Lane; slot: number })[];
  /** Each is a step series: a point for every change. */
  kOverTime: { at: string; k: number }[];
  readyOverTime: { at: string; proposalReady: number }[];
  k: number;
  /** This week's, in hours. */
  heavy: { hours: number; used: number };
  engines: EngineStatus[];
}

/** Without a run state, the present is what the log shows of it. */
export function operationsOf(state: State, now: string, leased: RunState = loggedRun(state)): Operations {
  const policy = policyOf(state);
  const run = expire(leased, now);
  const cells = loggedWork(state);
  const ks = cells
    .flatMap(({ attempts: [first], k }) => (first ? { at: first.start, k } : []))
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  return {
    attempts: cells.flatMap(({ subject, role, lane, slot, attempts }) =>
      attempts.map((attempt) => ({ subject, role, lane, slot, ...attempt })),
    ),
    kOverTime: ks.filter(({ k }, index) => k !== ks[index - 1]?.k),
    readyOverTime: readyOverTime(state),
    k: kOf(run.capacity, policy),
    heavy: heavyBudget(run, policy, now),
    engines: engineStatuses(state, run, now),
  };
}

export function engineStatuses(state: State, leased: RunState, now: string): EngineStatus[] {
  const run = expire(leased, now);
  return policyOf(state).engines.map((engine) => {
    const name = engineName(engine);
    const ratio = engine.weekly ? quotaRatio(run, name, engine.weekly, now) : null;
    const rest = own(run.rests, name) ?? null;
    const idle = stopsEngine(rest?.failure) ? "stopped" : "resting";
    return { name, agent: engine.agent, quotaRatio: ratio, rest, state: rest ? idle : "ready" };
  });
}

function readyOverTime(state: State): Operations["readyOverTime"] {
  const series = [{ at: entriesOf(state, LEDGER_SUBJECT)[0]?.at ?? state.at, proposalReady: 0 }];
  const entries = state.ideas.values().flatMap(({ id }) => entriesOf(state, id));
  let count = 0;
  for (const { at, effects } of entries.sort((a, b) => a.seq - b.seq)) {
    for (const effect of effects) {
      if (effect.type !== "lifecycle" || ![effect.from, effect.to].includes("proposal-ready")) continue;
      count += effect.to === "proposal-ready" ? 1 : -1;
      series.push({ at, proposalReady: count });
    }
  }
  return series;
}
