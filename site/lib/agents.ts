import { rosterOf } from "#tools/core/people";
import { dossiersOf } from "#tools/report/agent";
import { trustTableOf } from "#tools/report/trust";
import { state } from "./site-data.ts";

export const roster = rosterOf(state);
export const trust = trustTableOf(state);
export const dossiers = dossiersOf(state);

/** The place on an agent's page that lists what a column of the trust table counts. */
export function trustPlace(column: string): string {
  return column.toLowerCase().replaceAll(" ", "-");
}
