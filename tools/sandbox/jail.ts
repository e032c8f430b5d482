// What bubblewrap and the container engines have in common.
import type { SpawnOptions } from "node:child_process";
import type { ContainedProgram } from "./contained.ts";
import type { Limit } from "./limits.ts";

/** How to start one run, and how to keep it within its limits. */
export interface Jail {
  argv: string[];
  spawning: Pick<SpawnOptions, "env" | "uid" | "gid" | "cwd">;
  /** The limit that the processes under `pid` are past, where the jail does not enforce it itself. */
  overrun?(pid: number): Limit | undefined;
  /** Ends what killing the first process would leave running. */
  end?(): void;
  /** What to add to the last words of a sandbox that did not start. */
  explain?(lastWords: string): string | undefined;
}

/** The code's current folder, in which `evidence/…` is what it is in the ledger. */
export const INSIDE = "/ledger";
export const NOBODY = 65534;
export const MIB = 2 ** 20;

/** Printed just before the code starts. Whatever fails before it is the harness's fault, and no mismatch. */
export const STARTED = "gatebook-sandbox-started\n";

/** The whole environment. One thread and a fixed hash seed keep results the same from run to run. */
export const VARIABLES = {
  HOME: "/tmp",
  LANG: "C.UTF-8",
  TZ: "UTC",
  PYTHONHASHSEED: "0",
  OMP_NUM_THREADS: "1",
  OPENBLAS_NUM_THREADS: "1",
};

/** Its arguments are a count, that many files, and the command. A mount that cannot be read is not the code's fault. */
const LAUNCH = [
  'count=$1; shift; while [ "$count" -gt 0 ]',
  'do { true <"$1"; } 2>/dev/null || { echo "it cannot read $1, which was mounted for it" >&2; exit 126; }',
  "count=$((count - 1)); shift; done",
  'command -v "$1" >/dev/null || { echo "it has no program $1" >&2; exit 127; }',
  `echo ${STARTED.trim()} >&2; exec "$@"`,
].join("; ");

/** Arguments for `sh`. */
export function launcher({ runtime, path, args }: ContainedProgram): string[] {
  const files = [path, ...args];
  return ["-c", LAUNCH, "sh", String(files.length), ...files, ...runtime.command, ...files];
}
