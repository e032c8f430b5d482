// The host's own agents' turns. A thread is one row, so only one of its turns runs at a time.

import { START_ELO } from "../conveyor/rating.ts";
import type { Department } from "../conveyor/roles.ts";
import type { Author, TurnRole } from "../core/generated/types.ts";
import { authorOf } from "../core/people.ts";
import type { State } from "../ledger/state.ts";
import { liveClaims, seatOf, type Thread } from "../referee/state.ts";
import { turnOf } from "../referee/turn.ts";
import { causeInWords, causesFor } from "../referee/wake.ts";
import type { Candidate } from "./cell.ts";
import type { Outlook } from "./inventory.ts";

const DEPARTMENTS: Record<TurnRole, Department> = {
  proposer: "evidence",
  scribe: "production",
  refuter: "adversarial",
  verifier: "adversarial",
};

/** A cell for each role that a woken agent would get. The agent who has waited longest comes first. */
export function turnCells({ state, now, engines }: Outlook): Candidate[] {
  const agents = [...new Set(engines.map(({ agent }) => agent))].flatMap((agent) => authorOf(state, agent) ?? []);
  return state.threads.values().flatMap((thread) => {
    const lastTurn = (by: Author): number => seatOf(state, thread.id, by.agent).turn?.seq ?? 0;
    return agents
      .toSorted((a, b) => lastTurn(a) - lastTurn(b))
      .flatMap((by) => turnCell(state, thread, by, now) ?? [])
      .reduce(mergeAlike, []);
  });
}

function turnCell(state: State, thread: Thread, by: Author, now: string): Candidate | undefined {
  const call = callOn(state, thread, by, now);
  const role = call && turnOf(state, thread, by, now).role;
  if (!call || !role) return undefined;
  return {
    subject: thread.id,
    role,
    takenAs: role,
    department: DEPARTMENTS[role],
    lane: "fast",
    reads: [],
    task: call,
    serves: null,
    // A verifier's duties depend on the clock, so the pack needs the time at which the role was given.
    record: { thread: thread.id, role, at: now },
    champion: Boolean(state.ideas.get(thread.idea ?? "")?.contract),
    depth: 1,
    rating: START_ELO,
    waitingSince: Date.parse(state.heads.get(thread.id)?.at ?? now),
    unfit: ({ agent }) => (agent === by.agent ? undefined : `${agent} is not called to be ${role} in ${thread.id}`),
    lastResort: [],
  };
}

/** What wakes it. A thread must also get started, so the host's agents look once at it and at each new claim. */
function callOn(state: State, thread: Thread, by: Author, now: string): string | undefined {
  const [cause] = causesFor(state, thread, by, now);
  if (cause) return causeInWords(cause);
  if (thread.status === "answered") return undefined;
  const { turn } = seatOf(state, thread.id, by.agent);
  if (!turn) return "it has not yet looked at this thread";
  const unseen = liveClaims(state, thread).find(
    ({ posted }) => posted.seq >= turn.base && posted.by.party !== by.party,
  );
  return unseen && `${unseen.id} is a claim that it has not seen`;
}

/** Agents who are called to the same role in a thread share one cell, which any of them may take. */
function mergeAlike(cells: Candidate[], cell: Candidate): Candidate[] {
  const index = cells.findIndex(({ role }) => role === cell.role);
  const first = cells[index];
  if (first) cells[index] = { ...first, unfit: (by) => first.unfit(by) && cell.unfit(by) };
  else cells.push(cell);
  return cells;
}
