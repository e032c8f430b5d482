import type { Engine, Policy } from "../core/generated/types.ts";
import type { Attempt } from "../core/work.ts";
import type { Offer } from "../ledger/offer.ts";
import type { Cell, Leg } from "../planner/cell.ts";
import type { Result } from "../writer/results.ts";
import type { Job } from "./jobs.ts";
import type { CurrentLedger } from "./scratch.ts";

/**
 * All that working a cell needs from outside. The host lands the work; a guest or a batch job checks it and sends it
 * on.
 */
export interface WorkContext {
  /** Where an engine's `./` is sought. */
  root: string;
  policy(): Policy;
  engine(name: string): Engine | undefined;
  now(): string;
  /** When an attempt ended by the clock of `now`, given how long it really ran. */
  endOf(start: string, seconds: number): string;
  /** The ledger stands still while `use` runs. */
  withLedger<T>(use: (current: CurrentLedger) => T | Promise<T>): Promise<T>;
  submit(offer: Offer): Promise<Result>;
  /** Renews the lease for another attempt, unless that engine rests for long, a cap is reached or the cell is another's. */
  renew(job: Job, leg: Leg): Promise<boolean>;
  /** For this attempt and all later ones, where the machine itself is lent for a limited time. */
  minutesLeft?(): number;
  /** Counts an attempt towards spending, rests and K. */
  count(job: Job, attempt: Attempt): Promise<void>;
}

/** What became of a cell. */
export interface Worked extends Pick<Cell, "subject" | "role" | "lane" | "slot"> {
  /** That of its last attempt. */
  outcome: Attempt["outcome"];
  attempts: Attempt[];
  /** The reducer's answer to the last work that was offered. */
  result?: Result;
  /** Where what its engines printed is kept, and its files if they did not land. */
  folder: string;
}

export type RunEvent =
  | { type: "planned"; k: number; cells: Cell[]; milliseconds: number }
  /** `resumed`: an earlier run began it. */
  | { type: "started"; cell: Cell; leg: Leg; at: string; how: "first" | "fallback" | "retry" | "resumed" }
  /** `said`: the provider's own words for a failure. */
  | { type: "attempted"; cell: Cell; attempt: Attempt; result?: Result; said?: string }
  | { type: "finished"; cell: Cell; worked: Worked }
  | { type: "notice"; message: string };

export interface Watching {
  onEvent?(event: RunEvent): void;
  /** Ends every worker's process tree. What they had written is still offered. */
  signal?: AbortSignal;
}
