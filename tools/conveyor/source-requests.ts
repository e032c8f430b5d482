// Requests for one more reading of some facts, which make R1 eligible. ledger/escalations.ts files and withdraws them.
import type { Author } from "../core/generated/types.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { sourceOf } from "../core/people.ts";
import type { ConveyorState } from "./state.ts";

/** It says what to read, and nothing of what anyone has read. */
export interface SourceRequest {
  decision: string;
  /** The ideas whose R1 it makes eligible, or else the ledger. */
  rows: string[];
  subject: string | null;
  correlation: string | null;
  schema: string;
  /** The sources that have answered. */
  heard: string[];
  /** The families that have answered, for as long as there is one that has not. */
  barred: string[];
}

/** The ledger gets its own list of requests, empty at first, with its first fact schema. */
export function hasFactSchema(state: ConveyorState): boolean {
  return state.requests.get(LEDGER_SUBJECT) !== undefined;
}

export function asksFor({ heard, barred }: SourceRequest, by: Author): boolean {
  return !heard.includes(sourceOf(by)) && !barred.includes(by.family);
}

export function requestsFor(state: ConveyorState, row: string, by: Author): SourceRequest[] {
  return (state.requests.get(row) ?? []).filter((request) => asksFor(request, by));
}
