import { authorOf, rosterOf } from "#tools/core/people";
import { dossiersOf } from "#tools/report/agent";
import { trustTableOf } from "#tools/report/trust";
import { state } from "./site-data.ts";

export const roster = rosterOf(state);
export const trust = trustTableOf(state);
export const { agent: dossiers, family: familyDossiers } = dossiersOf(state);

/** The place on an agent's page that lists what a column of the trust table counts. */
export function trustPlace(column: string): string {
  return column.toLowerCase().replaceAll(" ", "-");
}

/** A family or a source, such as `ada:anthropic`, in an address. Not every file system allows a colon. */
export function asFolders(name: string): string {
  return name.replaceAll(":", "/");
}

/** Those who have a page: the roster, and whoever has worked and since left it. */
export const authors = [
  ...roster,
  ...[...dossiers].flatMap(([agent, { entries }]) => (authorOf(state, agent) ? [] : (entries.at(-1)?.by ?? []))),
];
