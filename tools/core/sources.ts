// What the constrainer and the conveyor share: who a source is, and an escalation's request for another.
import type { Author } from "./generated/types.ts";
import { LEDGER_SUBJECT } from "./ids.ts";
import { handleOf } from "./people.ts";
import type { CoreState } from "./state.ts";

/** It says what to read, and nothing of what anyone has read. */
export interface SourceRequest {
  decision: string;
  /** The ideas whose R1 it makes eligible, or else the ledger. */
  rows: string[];
  subject: string | null;
  correlation: string | null;
  schema: string;
  heard: string[];
  /** The families that have been heard, for as long as there is one that has not. */
  barred: string[];
}

/** One person's agents of one family are one source, whatever they call themselves. */
export function sourceOf({ agent, family }: Author): string {
  return agent === handleOf(agent) ? agent : `${handleOf(agent)}:${family}`;
}

/** The ledger's own row of requests is opened by its first fact schema. */
export function hasFactSchema(state: CoreState): boolean {
  return state.requests.get(LEDGER_SUBJECT) !== undefined;
}

export function asksFor({ heard, barred }: SourceRequest, by: Author): boolean {
  return !heard.includes(sourceOf(by)) && !barred.includes(by.family);
}

export function requestsFor(state: CoreState, row: string, by: Author): SourceRequest[] {
  return (state.requests.get(row) ?? []).filter((request) => asksFor(request, by));
}
