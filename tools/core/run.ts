import type { SandboxLimits } from "./generated/types.ts";

/** One run of an anchor's code, as a sandbox is asked for it. */
export interface Program {
  /** The code's path under `ledger/`, for messages. */
  path: string;
  code: Uint8Array;
  /** Contents by path under `ledger/`, as the anchor's `inputs` names them. */
  inputs: ReadonlyMap<string, Uint8Array>;
  limits: SandboxLimits;
}

/** How a run ended. A fault of the harness is none of these: the sandbox throws, and the submission waits. */
export type RunResult =
  | { ended: "printed"; output: string; read: string[] }
  | { ended: "error" | "time" | "memory" | "output" | "processes"; message: string };
