// What bubblewrap and the container engines have in common.
import type { SpawnOptions } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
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

/** Arguments for `sh`. */
export function launcher({ runtime, path, args }: ContainedProgram): string[] {
  const script = `command -v "$1" >/dev/null || { echo "it has no program $1" >&2; exit 127; }; echo ${STARTED.trim()} >&2; exec "$@"`;
  return ["-c", script, "sh", ...runtime.command, path, ...args];
}

export function onPath(program: string): string | undefined {
  const isExecutable = (file: string): boolean => {
    try {
      accessSync(file, constants.X_OK);
      return true;
    } catch {
      return false;
    }
  };
  return (process.env.PATH ?? "")
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, program))
    .find(isExecutable);
}
