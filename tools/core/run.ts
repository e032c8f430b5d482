import type { SandboxLimits } from "./generated/types.ts";

/** One run of an anchor's code, as a sandbox is asked for it. */
export interface Program {
  /** The code's path under `ledger/`, for messages. */
  path: string;
  code: Uint8Array;
  /** Contents by path under `ledger/`, as the anchor's `inputs` names them. */
  inputs: ReadonlyMap<string, Uint8Array>;
  /**
   * Further code, by path under `ledger/`, which the code may import. Without this, even empty, JavaScript is always
   * a plain script, as rules 1 has it.
   */
  modules?: ReadonlyMap<string, Uint8Array>;
  limits: SandboxLimits;
}

/** What `sandbox.seconds` is held against: JavaScript's steps, which are the same everywhere, or a process's CPU time. */
export type TimeCount = "steps" | "cpu";

/** How a run ended. A fault of the harness is none of these: the sandbox throws, and the submission waits. */
export type RunResult =
  | { ended: "printed"; output: string; read: string[] }
  // With no `counted`, it is from an older log, and the wall clock ended it.
  | { ended: "time"; message: string; counted?: TimeCount }
  | { ended: "error" | "memory" | "output" | "processes"; message: string };
