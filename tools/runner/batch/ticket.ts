// A leased cell, as it travels in the job matrix. The matrix is an output of the job that leased, which no worker can
// change, so the reducer takes a worker's agent, role and idea from here and never from what the worker hands back.
import { wrongCall } from "../../core/diagnostic.ts";
import type { Work } from "../../core/work.ts";
import type { Cell } from "../../planner/cell.ts";

export interface Ticket {
  /** The holder of its lease. */
  id: string;
  /** Its route has one engine, since its job has one engine's secrets. */
  cell: Cell;
  work: Work;
  /** The log's size when it was leased. */
  base: number;
  since: string;
  /** For all its attempts together, so that its job ends in time to hand the work back. */
  minutes: number;
}

/** Besides the ticket, only names made of letters, digits and dashes: a workflow shows them and builds paths of them. */
export interface MatrixRow {
  id: string;
  cell: string;
  engine: string;
  /** The job's time limit. */
  minutes: number;
  ticket: string;
}

/** A cell's task quotes submissions. In base64 none of that can be read as an expression or a command. */
export function writeTicket(ticket: Ticket): string {
  return Buffer.from(JSON.stringify(ticket)).toString("base64url");
}

export function readTicket(text: string): Ticket {
  return orWrongCall("--ticket", () => {
    const ticket: Ticket = JSON.parse(Buffer.from(text, "base64url").toString());
    return /^[\w-]+$/.test(ticket.id) && ticket.cell.route.length === 1 ? ticket : undefined;
  });
}

export function ticketsIn(matrix: string): Ticket[] {
  return orWrongCall("--matrix", () => JSON.parse(matrix).include.map(({ ticket }: MatrixRow) => readTicket(ticket)));
}

function orWrongCall<T>(flag: string, read: () => T | undefined): T {
  try {
    const found = read();
    if (found) return found;
  } catch {
    // Whatever is wrong with it, the mend is the same.
  }
  throw wrongCall(`${flag} cannot be read.`, "Pass it on just as `gatebook job lease` gave it.");
}
