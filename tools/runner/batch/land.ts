// The batch's last two jobs. The first replays the workers' anchors in a dry run. The second lands their work in one
// push.

import type { Policy } from "../../core/generated/types.ts";
import { policyOf } from "../../core/state.ts";
import type { Attempt } from "../../core/work.ts";
import { fetchHead, upstreamOf } from "../../git/upstream.ts";
import { charge, unreserve } from "../../planner/bills.ts";
import type { Leg } from "../../planner/cell.ts";
import { type RunState, recordAttempt, release } from "../../planner/run-state.ts";
import { openRepository } from "../../store/branch.ts";
import { now } from "../../store/clock.ts";
import { namedBranch } from "../../store/named-branch.ts";
import { RunRef } from "../../store/run-ref.ts";
import { startDryRun } from "../../writer/check.ts";
import type { Landing } from "../../writer/landing.ts";
import type { Reduction } from "../../writer/results.ts";
import { forgeOfUpstream, type Services } from "../../writer/services.ts";
import { Writer } from "../../writer/writer.ts";
import { LOGGED_AS_NOOP, noopOffer, offerHeaderOf } from "../worker-offer.ts";
import { readJobResult } from "./job-result.ts";
import type { Ticket } from "./ticket.ts";

export interface Batch extends Pick<Services, "replay"> {
  tickets: readonly Ticket[];
  /** The folder that holds the workers' job results. */
  folder: string;
}

export async function dryRunBatch(dir: string, batch: Batch): Promise<Reduction> {
  const repository = openRepository(dir);
  const upstream = upstreamOf(repository, namedBranch(repository).branch);
  if (upstream) fetchHead(repository, upstream);
  const landing = await startDryRun(dir, { replay: batch.replay, forge: () => forgeOfUpstream(repository, upstream) });
  await landing.passDeadlines();
  for (const ticket of batch.tickets) await offerJobResult(landing, ticket, batch.folder, false);
  return { submissions: landing.results, notices: landing.notices, size: landing.state.size };
}

/** A job that is run again lands what waited. It counts nothing twice, since the leases have been given up by then. */
export async function landBatch(
  dir: string,
  { tickets, folder, replay }: Batch,
): Promise<Reduction & { attempts: Attempt[] }> {
  const repository = openRepository(dir);
  const runRef = new RunRef(repository, namedBranch(repository).branch);
  const isLeased = (run: RunState, { id }: Ticket): boolean => run.leases.some(({ holder }) => holder === id);
  const { run: before } = runRef.read();
  const attempts = new Map<Ticket, Attempt[]>();
  let policy: Policy | undefined;
  const reduction = await new Writer(dir, undefined, { replay }).transact(async (landing) => {
    policy = policyOf(landing.state);
    for (const ticket of tickets)
      attempts.set(ticket, await offerJobResult(landing, ticket, folder, isLeased(before, ticket)));
  });
  await runRef.update((run) => {
    const leased = tickets.filter((ticket) => isLeased(run, ticket));
    const counted = leased
      .flatMap((ticket) => (attempts.get(ticket) ?? []).map((attempt) => ({ cell: ticket.cell, attempt })))
      .reduce((state, { cell, attempt }) => recordAttempt(state, cell, attempt, policy as Policy), run);
    const released = leased.reduce((state, { cell, id }) => release(state, cell, id), counted);
    const paid = tickets.reduce((state, ticket) => charged(state, ticket, attempts.get(ticket) ?? []), released);
    return paid === run ? undefined : paid;
  });
  return { ...reduction, attempts: [...attempts.values()].flat() };
}

/** A job that handed nothing back may have spent all of its allowance, which therefore stays set aside. */
function charged(run: RunState, ticket: Ticket, attempts: Attempt[]): RunState {
  return attempts.length > 0 ? unreserve(charge(run, ticket, attempts), ticket.id) : run;
}

/** Gives the job's attempts. The last one has the reducer's result in place of the one that the worker claimed. */
async function offerJobResult(landing: Landing, ticket: Ticket, folder: string, logsNoop: boolean): Promise<Attempt[]> {
  const worker = { ...ticket.cell, agent: (ticket.cell.route[0] as Leg).agent };
  const { source } = offerHeaderOf(worker);
  const { attempts = [], changes = [] } = readJobResult(folder, ticket, now()) ?? {};
  const last = attempts.at(-1);
  if (!last) {
    landing.notices.push(`${source}: its job handed back nothing that can be read.`);
    return [];
  }
  const ending = (outcome: Attempt["outcome"]): Attempt[] => [...attempts.slice(0, -1), { ...last, outcome }];

  if (changes.length > 0) {
    const header = offerHeaderOf(worker, { ...ticket.work, attempts: ending("landed") });
    const result = await landing.offer({ ...header, base: ticket.base, changes, outside: [] });
    landing.results.push(result);
    return ending(result.result);
  }
  const outcome = last.outcome === "landed" || last.outcome === "waiting" ? "noop" : last.outcome;
  landing.notices.push(`${source}: no work came back (${outcome}).`);
  if (logsNoop && LOGGED_AS_NOOP.includes(outcome))
    await landing.offer(noopOffer(landing.state, worker, { ...ticket.work, attempts: ending(outcome) }));
  return ending(outcome);
}
