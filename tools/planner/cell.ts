import { cellName, type Department } from "../conveyor/roles.ts";
import type { Author, Policy, Role, TurnRole } from "../core/generated/types.ts";
import type { JsonObject } from "../core/json.ts";
import type { Lane } from "../core/work.ts";

/** What independence and the shares need to know of a cell, whether it is running or only thought of. */
export interface Footprint {
  /** The row that it writes: an idea, `ledger` for coverage, or `portfolio`. */
  subject: string;
  /** Also the name of its brief. */
  role: string;
  department: Department;
  lane: Lane;
  /** The other rows that it reads. */
  reads: string[];
}

/** One engine of a cell's route. */
export interface Leg {
  engine: string;
  agent: string;
  /** How long one attempt may run. */
  minutes: number;
}

/** One bounded task, ready to be handed to a worker. */
export interface Cell extends Footprint {
  /** Null, as is `engine`, when no engine can take it and it is listed for people. */
  agent: string | null;
  engine: string | null;
  /** The engines to try, in order. The first is `engine`. */
  route: Leg[];
  /** Counted from 1 within its lane. */
  slot: number;
  /** What the subject needs from this cell. It may quote untrusted text. */
  task: string;
  /** The champion's milestone that it works towards. */
  serves: string | null;
  /** The front matter that the worker's record starts with, `agent` aside. */
  record: JsonObject;
  /** What all its attempts together may spend. Missing where no cap is set. */
  dollars?: number;
  /** Why it was taken. */
  why: string;
}

/** A cell that the rules would admit. Each source of cells gives these, and the planner chooses among them. */
export interface Candidate extends Footprint, Pick<Cell, "task" | "serves" | "record"> {
  /** The role that an engine's `roles` must include, if it names any. */
  takenAs: Role | TurnRole;
  champion: boolean;
  depth: number;
  rating: number;
  /** When its subject was last worked on, in milliseconds. */
  waitingSince: number;
  /** The roles on the same subject that go first, when they can be taken too. */
  after?: string[];
  /** How long it may run, in place of its engine's limit. */
  minutes?: number;
  /** Why it is not to be planned at present, though the rules would admit it. */
  held?: string;
  /** Why this agent may not take it. */
  unfit(by: Author): string | undefined;
  /** The families that take it only when no other can. */
  lastResort: string[];
}

export function cellKey({ subject, role, lane }: Pick<Footprint, "subject" | "role" | "lane">): string {
  return lane === "heavy" ? `${subject} ${role} heavy` : `${subject} ${role}`;
}

/** As people read it: `I001 literature check (L)`. */
export function cellInWords(policy: Policy, { subject, role }: Pick<Footprint, "subject" | "role">): string {
  return `${subject} ${cellName(policy, role)}`;
}

/** Why a cell cannot run beside another, if it cannot. Portfolio work reads only frozen designs, which no cell writes. */
export function clash(cell: Footprint, other: Footprint): string | undefined {
  if (cell.subject === other.subject) return `${other.role} has ${other.subject}`;
  if (cell.lane === "portfolio" || other.lane === "portfolio") return undefined;
  if (cell.reads.includes(other.subject)) return `it reads what ${cellKey(other)} writes`;
  return other.reads.includes(cell.subject) ? `${cellKey(other)} reads what it writes` : undefined;
}
