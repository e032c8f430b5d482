import type { Program, RunResult, TimeCount } from "../core/run.ts";

/**
 * A step is a branch or a call in QuickJS. The rate is meant to be above that of any core, so that code which once
 * finished by the wall clock still finishes. Logs hold its outcomes, so it can never change.
 */
export const STEPS_PER_SECOND = 250_000_000;

const LIMITS = {
  steps: { key: "seconds", unit: "s", passed: "took more steps than fit in" },
  cpu: { key: "seconds", unit: "s", passed: "used more CPU time than" },
  memory: { key: "memoryMiB", unit: "MiB", passed: "needed more memory than" },
  output: { key: "outputKiB", unit: "KiB", passed: "printed more than" },
  processes: { key: "processes", unit: "processes and threads", passed: "started more than" },
} as const;

export type Limit = keyof typeof LIMITS;

/** The result of a run that reached a limit. It says nothing of how far the run got, which differs between machines. */
export function pastLimit(limit: Limit, { path, limits }: Program): RunResult {
  const { key, unit, passed } = LIMITS[limit];
  const message = `${path} ${passed} the limit of ${limits[key]} ${unit}. An owner can raise sandbox.${key} in ledger.yaml.`;
  return isTime(limit) ? { ended: "time", counted: limit, message } : { ended: limit, message };
}

function isTime(limit: Limit): limit is TimeCount {
  return LIMITS[limit].key === "seconds";
}
