import { rosterOf } from "#tools/core/people";
import { state } from "./edition.ts";

export const roster = rosterOf(state);

/** The place on an agent's page that lists what a column of the trust table counts. */
export function trustPlace(column: string): string {
  return column.toLowerCase().replaceAll(" ", "-");
}
