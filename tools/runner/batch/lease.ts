// The batch's first job. It has a token that may push, and no key.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { wrongCall } from "../../core/diagnostic.ts";
import type { Engine } from "../../core/generated/types.ts";
import { policyOf } from "../../core/state.ts";
import { counted, listed } from "../../core/wording.ts";
import { engineName } from "../../core/work.ts";
import { fetchHead, upstreamOf } from "../../git/upstream.ts";
import type { State } from "../../ledger/state.ts";
import type { Leg } from "../../planner/cell.ts";
import { lease, type RunState } from "../../planner/run-state.ts";
import { slugOf } from "../../store/blank.ts";
import { openRepository, tipToRead } from "../../store/branch.ts";
import { now } from "../../store/clock.ts";
import { namedBranch } from "../../store/named-branch.ts";
import { RunRef } from "../../store/run-ref.ts";
import { dryRunOnSigned } from "../../writer/check.ts";
import type { Landing } from "../../writer/landing.ts";
import { leaseCells } from "../leasing.ts";
import { type MatrixRow, type Ticket, writeTicket } from "./ticket.ts";

export interface LeasedBatch {
  /** What the workers check out. */
  commit: string;
  matrix: { include: MatrixRow[] };
  notices: string[];
}

export interface BatchOptions {
  k?: number;
  engines: string[];
  /** The longest that a worker's job may last. */
  jobMinutes?: number;
}

/** GitHub cancels a job on a hosted runner then, whatever its `timeout-minutes`, and nothing is uploaded. */
const HOSTED_JOB_MINUTES = 360;
/** For a job to install its engine, and afterwards to check and upload the work. */
const OVERHEAD_MINUTES = 30;

export async function leaseBatch(dir: string, options: BatchOptions): Promise<LeasedBatch> {
  const { k, engines, jobMinutes = HOSTED_JOB_MINUTES } = options;
  const room = jobMinutes - OVERHEAD_MINUTES;
  if (room <= 0)
    throw wrongCall(
      `A job of ${counted(jobMinutes, "minute")} leaves an engine no time.`,
      `Give it more than ${OVERHEAD_MINUTES}.`,
    );
  const repository = openRepository(dir);
  const { branch } = namedBranch(repository);
  const upstream = upstreamOf(repository, branch);
  const runRef = new RunRef(repository, branch);
  let seen: Landing | undefined;
  const latest = async (): Promise<State> => {
    seen = dryRunOnSigned(repository, (upstream && fetchHead(repository, upstream)) ?? tipToRead(repository, branch));
    return seen.state;
  };
  const workFolder = mkdtempSync(join(tmpdir(), "gatebook-lease-"));
  const { jobs } = await leaseCells({
    runRef,
    workFolder,
    now,
    latest,
    options: (state) => ({
      k,
      engines: chosenEngines(state, engines),
      only: ({ lane, subject }) => lane !== "heavy" || pilotMinutes(state, subject) <= room,
    }),
  }).finally(() => rmSync(workFolder, { recursive: true }));

  const { state, tip } = seen as Landing;
  const tickets = jobs.map(({ id, cell, work }): Ticket => {
    const first = cell.route[0] as Leg;
    const leg = { ...first, minutes: Math.min(first.minutes, room) };
    // A refused record goes back to its engine once.
    const minutes = Math.min(Math.ceil(2 * leg.minutes), room);
    return { id, cell: { ...cell, route: [leg] }, work, base: state.size, since: now(), minutes };
  });
  if (tickets.length > 0) await runRef.update((run) => prolonged(run, tickets));
  return { commit: tip as string, matrix: { include: tickets.map(rowOf) }, notices: pilotsLeftOut(state, room) };
}

function pilotMinutes(state: State, idea: string): number {
  return (state.ideas.get(idea)?.pilot?.hours ?? 0) * 60;
}

/** A pilot that was cut short would use up its request, so it is left to a runner that has the time. */
function pilotsLeftOut(state: State, room: number): string[] {
  return state.ideas
    .values()
    .flatMap(({ id, pilot }) =>
      pilot && pilotMinutes(state, id) > room
        ? `The pilot of ${id} needs ${counted(pilot.hours, "hour")}, and a job has ${counted(room, "minute")} for its engine. ` +
          "Work it with `gatebook run`, or raise GATEBOOK_WORKER_MINUTES for runners of your own."
        : [],
    );
}

function chosenEngines(state: State, names: readonly string[]): Engine[] {
  const { engines } = policyOf(state);
  const unknown = names.find((name) => !engines.some((engine) => engineName(engine) === name));
  if (unknown === undefined)
    return engines.filter((engine) => names.length === 0 || names.includes(engineName(engine)));
  const mend = engines.length > 0 ? `Use ${listed(engines.map(engineName), "or")}.` : "Add it to ledger/ledger.yaml.";
  throw wrongCall(`This ledger has no engine ${unknown}.`, mend);
}

const legOf = ({ cell }: Ticket): Leg => cell.route[0] as Leg;
const minutesFor = ({ minutes }: Ticket): number => minutes + OVERHEAD_MINUTES;

/** A worker cannot renew its lease, and nothing lands before the slowest has ended. */
function prolonged(run: RunState, tickets: readonly Ticket[]): RunState {
  const minutes = Math.max(...tickets.map(minutesFor));
  return tickets.reduce(
    (before, ticket) => lease(before, ticket.cell, { ...legOf(ticket), minutes }, ticket.id, now()) ?? before,
    run,
  );
}

function rowOf(ticket: Ticket): MatrixRow {
  const { id, cell } = ticket;
  const name = `${cell.subject}-${cell.role}`.replace(/[^\w-]/g, "-");
  return {
    id,
    cell: name,
    engine: slugOf(legOf(ticket).engine),
    minutes: minutesFor(ticket),
    ticket: writeTicket(ticket),
  };
}
