import type { Program, RunResult } from "../core/run.ts";

const LIMITS = {
  time: { key: "seconds", unit: "s", passed: "ran for longer than" },
  memory: { key: "memoryMiB", unit: "MiB", passed: "needed more memory than" },
  output: { key: "outputKiB", unit: "KiB", passed: "printed more than" },
  processes: { key: "processes", unit: "processes and threads", passed: "started more than" },
} as const;

export type Limit = keyof typeof LIMITS;

/** The result of a run that reached a limit. It says nothing of how far the run got, which differs between machines. */
export function pastLimit(ended: Limit, { path, limits }: Program): RunResult {
  const { key, unit, passed } = LIMITS[ended];
  const mend = `An owner can raise sandbox.${key} in ledger.yaml.`;
  return { ended, message: `${path} ${passed} the limit of ${limits[key]} ${unit}. ${mend}` };
}
