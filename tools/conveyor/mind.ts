// Who counts as somebody else when work is checked: another model family or, under `minds: agent`, another agent.
import type { Author } from "../core/generated/types.ts";
import { authorOf, handleOf, rosterOf } from "../core/people.ts";
import { policyOf, rulesOf } from "../core/state.ts";
import type { ConveyorState, Idea } from "./state.ts";

export function countsAgents(state: ConveyorState): boolean {
  return rulesOf(state).tests && policyOf(state).conveyor.minds === "agent";
}

export function mindOf(state: ConveyorState, by: Author | null | undefined): string {
  return (countsAgents(state) ? by?.agent : by?.family) ?? "";
}

/** The minds whose work a ruling is about: the design's, and the draft's once a panel has read it. */
export function authorMinds(state: ConveyorState, idea: Idea): string[] {
  const designer = idea.frozen ?? (rulesOf(state).tests ? idea.last.R3 : undefined);
  const authors = [designer?.by, idea.panels.length ? idea.draft?.written.by : undefined];
  return authors.flatMap((by) => (by ? mindOf(state, by) : []));
}

/**
 * The minds that the conveyor waits for: those of the engines, or with none those of the agents. People may take any
 * cell, but are waited for only in a lab that has no engine and fewer than two minds without them.
 */
export function awaitedMinds(state: ConveyorState): string[] {
  const mindsOf = (authors: Author[]): string[] => [...new Set(authors.map((by) => mindOf(state, by)))];
  const engines = policyOf(state).engines.flatMap(({ agent }) => authorOf(state, agent) ?? []);
  if (engines.length) return mindsOf(engines);
  const roster = rosterOf(state);
  const models = mindsOf(roster.filter(({ agent }) => agent !== handleOf(agent)));
  return models.length > 1 ? models : mindsOf(roster);
}
