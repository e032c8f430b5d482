import type { Program, RunResult } from "../core/run.ts";

const LIMITS = {
  time: { key: "seconds", unit: "s", passed: "ran for longer than" },
  memory: { key: "memoryMiB", unit: "MiB", passed: "needed more memory than" },
  output: { key: "outputKiB", unit: "KiB", passed: "printed more than" },
} as const;

/** The result of a run that reached a limit. It says nothing of how far the run got, which differs between machines. */
export function pastLimit(ended: keyof typeof LIMITS, { path, limits }: Program): RunResult {
  const { key, unit, passed } = LIMITS[ended];
  const mend = `An owner can raise sandbox.${key} in ledger.yaml.`;
  return { ended, message: `${path} ${passed} the limit of ${limits[key]} ${unit}. ${mend}` };
}
