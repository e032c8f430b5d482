import { withRoleNames } from "../conveyor/roles.ts";
import { GatebookError } from "../core/diagnostic.ts";
import type { Engine, Policy } from "../core/generated/types.ts";
import { keysOf, policyOf } from "../core/state.ts";
import { counted, listed } from "../core/wording.ts";
import { engineName } from "../core/work.ts";
import type { State } from "../ledger/state.ts";
import { unreserve } from "../planner/bills.ts";
import { cellInWords } from "../planner/cell.ts";
import { hasDollarCap } from "../planner/money.ts";
import type { PlanOptions } from "../planner/plan.ts";
import { mendOfRest, restInWords } from "../planner/rest-words.ts";
import { expire, type RunState } from "../planner/run-state.ts";
import { HostContext } from "./host-context.ts";
import { hasJob, workFolderOf } from "./jobs.ts";
import type { LeasingContext } from "./leasing-context.ts";
import { type Machine, whyLeftOut } from "./left-out.ts";
import { onlyFilter } from "./only.ts";
import { Pool } from "./pool.ts";
import type { Watching, Worked } from "./work-context.ts";

export interface RunOptions extends Watching {
  /** Ideas, roles, departments or lanes, as `--only` takes them. */
  only?: readonly string[];
  /** Works one batch, and fills no slot again. */
  once?: boolean;
  /** The most cells to start. */
  shifts?: number;
  /** A fixed number of FAST slots, in place of the adaptive one. */
  k?: number;
  /** First ends every engine's rest or stop, and frees the money that is set aside for lost shifts. */
  wake?: boolean;
  /** Gives the time, in UTC, for plans, leases and the log. Time limits are always real. */
  clock?: () => string;
  /** Where scratch copies and engines' output are kept, in place of the user's state folder. */
  workFolder?: string;
}

export interface RunReport {
  cells: Worked[];
  /** Why it ended, in words. */
  ended: string;
}

/** Works the conveyor until no cell is left that an engine may take. */
export async function run(dir = ".", options: RunOptions = {}): Promise<RunReport> {
  return runAt(new HostContext(dir, options.clock), options);
}

export async function runAt(context: LeasingContext, options: RunOptions): Promise<RunReport> {
  const { onEvent, signal, once = false, shifts = Number.POSITIVE_INFINITY } = options;
  const state = await context.withLedger((current) => current.state);
  for (const message of noticesOfEngines(context.engines(), context, policyOf(state)))
    onEvent?.({ type: "notice", message });
  const workFolder = options.workFolder ?? workFolderOf(context.repository.commonDir, keysOf(state).origin);
  if (options.wake) await context.runRef.update((before) => woken(before, workFolder, context.now()));
  const planning = (latest: State): PlanOptions => planOptions(latest, context, options, context.engines());
  const pool = new Pool(context, { onEvent, signal, once, most: shifts, workFolder, planning });
  const cells = await pool.drain();
  const rests = Object.entries(expire(context.runRef.lastSeen(), context.now()).rests);
  const resting = rests.map(([name, rest]) => ` ${name} ${restInWords(rest)}. ${mendOfRest(rest)}`);
  return {
    cells,
    ended: signal?.aborted ? "It was interrupted." : whyEnded(pool, once, context.policy()) + resting.join(""),
  };
}

export function planOptions(
  state: State,
  machine: Machine,
  { k, only = [] }: RunOptions,
  all: Engine[] = policyOf(state).engines,
): PlanOptions {
  const engines = all.filter((engine) => !whyLeftOut(engine, machine));
  if (engines.length > 0) return { k, engines, only: onlyFilter(state, only) };
  const [first] = all.map((engine) => ({ name: engineName(engine), ...whyLeftOut(engine, machine) }));
  const message = `This ledger has no engine that can run here${first ? `: for ${first.name}, ${first.message}` : ""}.`;
  const mend =
    first?.mend ?? "Add one with `gatebook start --engine <name>`, or under `engines` in ledger/ledger.yaml.";
  throw new GatebookError({ rule: "no-engine", message, mend: `${mend} \`gatebook doctor\` says what is missing.` });
}

function noticesOfEngines(engines: Engine[], machine: Machine, policy: Policy): string[] {
  const unheld = engines.filter(({ api }) => !api && hasDollarCap(policy)).map(engineName);
  return [
    ...engines.flatMap((engine) => {
      const why = whyLeftOut(engine, machine);
      return why ? `${engineName(engine)} is left out: ${why.message}. ${why.mend}` : [];
    }),
    ...(unheld.length > 0
      ? [
          `Only the built-in engine stops before a call that could pass a cap. A shift of ${listed(unheld, "or")} may pass one.`,
        ]
      : []),
  ];
}

/** No engine rests, and no money is set aside for a job that nobody is working and this machine cannot finish. */
function woken(run: RunState, workFolder: string, now: string): RunState {
  const holders = expire(run, now).leases.map(({ holder }) => holder);
  const lost = Object.keys(run.bills ?? {}).filter((id) => !holders.includes(id) && !hasJob(workFolder, id));
  return { ...lost.reduce(unreserve, run), rests: {} };
}

function whyEnded({ batch, room, hasStarted }: Pool, once: boolean, policy: Policy): string {
  if (!batch || (room <= 0 && hasStarted)) return once ? "One batch was asked for." : "No more shifts were asked for.";
  if (batch.stopped) return `Spending stops: ${batch.stopped}.`;
  const left = batch.left();
  const lines = [
    ...batch.cells.map((cell) => `${cellInWords(policy, cell)}: no engine can take it`),
    ...left.map((cell) => `${cellInWords(policy, cell)}: ${withRoleNames(policy, cell.why)}`),
  ];
  if (lines.length === 0) return "No cell is left.";
  const rest = "`gatebook plan --explain` gives every reason.";
  return `No cell can start (${counted(lines.length, "cell")} left). ${lines[0]}. ${rest}`;
}
