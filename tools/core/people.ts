import type { AgentRecord, Author, PersonRecord } from "./generated/types.ts";
import type { CoreState } from "./state.ts";

export type PersonData = Omit<PersonRecord, "kind"> & { handle: string };
export type Person = PersonData & { joined: string };

export function handleOf(agent: string): string {
  return agent.split("/")[0] ?? agent;
}

/** An agent's party and family. A bare handle is the person, who is a family of one. */
export function authorOf(state: CoreState, agent: string): Author | undefined {
  const person = state.people.get(handleOf(agent));
  if (!person) return undefined;
  if (agent === person.handle) return { agent, party: agent, family: `person:${agent}` };
  const found = agentRecordOf(person, agent);
  return (
    found && {
      agent,
      party: person.split ? `${person.handle}:${found.family}` : person.handle,
      family: found.family,
      ...(found.model && { model: found.model }),
      ...(found.scripted && { scripted: true }),
      ...(found.replayed && { replayed: true }),
    }
  );
}

/** The source of a signal. One person's agents of one family are one source, whatever they call themselves. */
export function sourceOf({ agent, family }: Author): string {
  return agent === handleOf(agent) ? agent : `${handleOf(agent)}:${family}`;
}

/** Every person and every agent, in the order of their registration. */
export function rosterOf(state: CoreState): Author[] {
  return state.people
    .values()
    .flatMap(({ handle, agents = [] }) => [handle, ...agents.map(({ name }) => `${handle}/${name}`)])
    .flatMap((agent) => authorOf(state, agent) ?? []);
}

export function signingKeyOf(person: PersonData, agent: string): string | undefined {
  return agent === person.handle ? person.key : agentRecordOf(person, agent)?.key;
}

/** Tiers rank models. A person meets any. */
export function tierOf(state: CoreState, agent: string): number {
  const person = state.people.get(handleOf(agent));
  if (agent === person?.handle) return Number.POSITIVE_INFINITY;
  return (person && agentRecordOf(person, agent)?.tier) ?? 0;
}

/** An author's name wherever it is shown: a script says that it is one. */
export function labelOf(author: Author): string {
  return `${author.agent}${author.scripted ? " (scripted)" : author.replayed ? " (replayed)" : ""}`;
}

function agentRecordOf(person: PersonData, agent: string): AgentRecord | undefined {
  return person.agents?.find(({ name }) => `${person.handle}/${name}` === agent);
}

/** What a reader of the whole ledger should know of those labels. */
export function agentNotices(state: CoreState): string[] {
  const roster = rosterOf(state);
  const families = new Set(roster.flatMap(({ replayed, family }) => (replayed ? family : [])));
  const whose = families.size === 1 ? "one model family" : `${families.size} model families`;
  return [
    families.size > 0 &&
      `Shifts marked (replayed) were written by ${whose} in an earlier run. Their code has been run again here.`,
    roster.some(({ scripted }) => scripted) &&
      "Agents marked (scripted) are scripts and not models: their words and data are simulated.",
  ].filter((notice) => notice !== false);
}
