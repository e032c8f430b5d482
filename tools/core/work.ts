// How a worker's cell was worked. The log keeps it for the metrics, and no rule reads it.
import type { Engine } from "./generated/types.ts";

/** FAST cells use the K slots. The other two lanes each run one cell at a time beside them. */
export type Lane = "fast" | "heavy" | "portfolio";

export type AttemptEnding =
  /** The reducer's three answers to a changed record. */
  | "landed"
  | "refused"
  | "waiting"
  /** The record is unchanged: the engine exited early, reported a usage limit, exited late, or ran out of time. */
  | "failed-fast"
  | "rate-limit"
  | "noop"
  | "timeout"
  /** Neither the engine's doing nor the cell's: the harness failed, or the user stopped the run. */
  | "fault"
  | "interrupted";

/** What an attempt used, by its engine's own report. */
export interface Usage {
  /** With those read from a cache or written to one. */
  inputTokens: number;
  outputTokens: number;
  /** Null where the model's price is unknown. */
  dollars: number | null;
  /** The dollars are a CLI's own reckoning, or a list price that a subscription may not pay. */
  estimated?: true;
}

export const FAILURE_KINDS = ["key", "balance", "setup", "quota", "busy"] as const;

/** Why a provider would not work. None of these counts against the cell. */
export interface Failure {
  /**
   * `key`, `balance` and `setup` (no such model, say) stop the engine until its owner acts. `quota` is a used-up
   * allowance, and rests it. `busy` is a passing 429, an overload or a broken connection.
   */
  kind: (typeof FAILURE_KINDS)[number];
  /** The wait that the provider named. */
  seconds?: number;
}

/** One run of one engine on one cell. */
export interface Attempt {
  engine: string;
  agent: string;
  outcome: AttemptEnding;
  start: string;
  end: string;
  /** Missing where the engine reported none: unknown, not zero. */
  usage?: Usage;
  failure?: Failure;
  /** It was stopped before it said that it had finished. */
  cutOff?: "time" | "money";
}

export interface Work {
  /** The runner's name for this working of the cell: the holder of its lease, and its folder on that machine. */
  job?: string;
  attempts: Attempt[];
  lane: Lane;
  /** Counted from 1 within its lane. */
  slot: number;
  /** The number of FAST slots when the cell began. */
  k: number;
  /** The time that planning this cell took. */
  planningMs: number;
}

export function durationOf({ start, end }: Pick<Attempt, "start" | "end">): number {
  return Math.max(0, Date.parse(end) - Date.parse(start));
}

export function cutOffInWords(cutOff: NonNullable<Attempt["cutOff"]>): string {
  return `cut off by its ${cutOff === "time" ? "time limit" : "allowance of money"}`;
}

/** Whether only its owner can get the engine going again. */
export function stopsEngine(kind: Failure["kind"] | undefined): boolean {
  return kind === "key" || kind === "balance" || kind === "setup";
}

export function engineName({ name, agent }: Engine): string {
  return name ?? agent;
}
