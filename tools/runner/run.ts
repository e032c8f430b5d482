import { GatebookError } from "../core/diagnostic.ts";
import type { Engine } from "../core/generated/types.ts";
import { keysOf, policyOf } from "../core/state.ts";
import { counted } from "../core/wording.ts";
import { engineName } from "../core/work.ts";
import { missingProgram } from "../engines/launch.ts";
import type { State } from "../ledger/state.ts";
import { cellKey } from "../planner/cell.ts";
import type { PlanOptions } from "../planner/plan.ts";
import { expire } from "../planner/run-state.ts";
import { HostContext } from "./host-context.ts";
import { workFolderOf } from "./jobs.ts";
import type { LeasingContext } from "./leasing-context.ts";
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
  /** Ends every engine's rest first. */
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
  const state = await context.withSnapshot((snapshot) => snapshot.state);
  for (const engine of context.engines()) {
    const program = missingProgram(engine, context.root);
    const message = `${engineName(engine)} is left out: this machine has no program ${program}.`;
    if (program !== undefined) onEvent?.({ type: "notice", message });
  }
  if (options.wake) await context.runRef.update((before) => ({ ...before, rests: {} }));
  const workFolder = options.workFolder ?? workFolderOf(context.repository.commonDir, keysOf(state).origin);
  const planning = (latest: State): PlanOptions => planOptions(latest, context.root, options, context.engines());
  const pool = new Pool(context, { onEvent, signal, once, most: shifts, workFolder, planning });
  const cells = await pool.drain();
  const { rests } = expire(context.runRef.lastSeen(), context.now());
  const resting = Object.entries(rests).map(([name, { until }]) => ` ${name} rests until ${until}, or \`--wake\`.`);
  return { cells, ended: signal?.aborted ? "It was interrupted." : whyEnded(pool, once) + resting.join("") };
}

export function planOptions(
  state: State,
  root: string,
  { k, only = [] }: RunOptions,
  listed: Engine[] = policyOf(state).engines,
): PlanOptions {
  const engines = listed.filter((engine) => missingProgram(engine, root) === undefined);
  if (engines.length > 0) return { k, engines, only: onlyFilter(state, only) };
  const mend = "Add one under `engines` in ledger/ledger.yaml and reduce. `gatebook doctor` says what is missing.";
  throw new GatebookError({ rule: "no-engine", message: "This ledger has no engine that can run here.", mend });
}

function whyEnded({ batch, room, hasStarted }: Pool, once: boolean): string {
  if (!batch || (room <= 0 && hasStarted)) return once ? "One batch was asked for." : "No more shifts were asked for.";
  if (batch.stopped) return `Spending stops: ${batch.stopped}.`;
  const left = batch.left();
  const lines = [
    ...batch.cells.map((cell) => `${cellKey(cell)}: no engine can take it`),
    ...left.map((cell) => `${cellKey(cell)}: ${cell.why}`),
  ];
  if (lines.length === 0) return "No cell is left.";
  const rest = "`gatebook plan --explain` gives every reason.";
  return `No cell can start (${counted(lines.length, "cell")} left). ${lines[0]}. ${rest}`;
}
