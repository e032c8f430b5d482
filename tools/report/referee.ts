// The referee across all threads: agents' records, canaries, and what the roster can reach.

import { mindOf } from "../conveyor/mind.ts";
import { rosterOf } from "../core/people.ts";
import { policyOf } from "../core/state.ts";
import { isBefore } from "../core/time.ts";
import { counted, listed } from "../core/wording.ts";
import type { State } from "../ledger/state.ts";
import { partiesOf } from "../referee/electorate.ts";
import type { Rate, Rates } from "../referee/rates.ts";
import type { Score } from "../referee/state.ts";
import type { Tally } from "../referee/tally.ts";

export interface AgentRecord {
  reputation: number;
  /** The time-weighted Brier score over resolved forecasts. Lower is better. */
  brier: number | null;
  /** The share of those threads' lives that its numbers covered, since a late forecast is an easy one. */
  coverage: number | null;
}

export interface CanarySummary {
  id: string;
  due: string;
  state: "sealed" | "overdue" | "revealed";
  rates: Rates | null;
}

/** Of one agent, or of a family's taken together. */
export function recordOf(state: State, ...agents: string[]): AgentRecord {
  const scores = state.scores.pick(agents);
  const sum = (field: keyof Score): number => scores.reduce((total, score) => total + score[field], 0);
  return {
    reputation: state.reputation.pick(agents).reduce((total, gained) => total + gained, 0),
    brier: sum("weight") ? sum("error") / sum("weight") : null,
    coverage: sum("life") ? sum("covered") / sum("life") : null,
  };
}

export function canariesOf(state: State, now: string): CanarySummary[] {
  return state.canaries.values().map(({ id, due, revealed }) => ({
    id,
    due,
    state: revealed ? "revealed" : isBefore(now, due) ? "sealed" : "overdue",
    rates: revealed?.rates ?? null,
  }));
}

/** What cannot happen with the people and agents that the ledger has, so that nothing waits in silence. */
export function rosterLimits(state: State): string[] {
  const agents = rosterOf(state).filter(({ agent }) => agent.includes("/"));
  const { size } = new Set(agents.map((author) => mindOf(state, author)));
  return [
    ...(size < 2
      ? [`No model can attack another's design: that takes 2 model families, and the roster has ${size}.`]
      : []),
    ...(state.threads.values().length > 0 ? threadLimits(state) : []),
  ];
}

export function threadLimits(state: State): string[] {
  const { margin, quorum, secondLookHours } = policyOf(state).referee;
  const parties = partiesOf(state);
  const families = new Set(parties.map(({ family }) => family));
  // A conjecture's author does not vote, which costs a family unless another party shares it.
  const voting = families.size - Number(families.size === parties.length);
  const beyond = Object.entries({
    "support or refutation": 2,
    verification: margin + 1,
    "a ruling": 3,
    "a second look": 4,
  })
    .filter(([, needed]) => parties.length < needed)
    .map(([step, needed]) => `${step} takes ${needed}`);
  const instead =
    parties.length === 3
      ? `Rulings become final after ${secondLookHours} hours.`
      : "Admit more people, or set `split: true` on one who has several model families.";
  return [
    beyond.length > 0 &&
      `Threads have ${counted(parties.length, "party", "parties")}, and ${listed(beyond)}. ${instead}`,
    voting < quorum &&
      `No conjecture can be adopted: a poll takes ${quorum} families besides its author, and ${voting} can vote.`,
  ].filter((limit) => limit !== false);
}

/** An exact share such as `3/10`, as a number. */
export function shareOf(fraction: string): number {
  const [above = 0, below = 1] = fraction.split("/").map(Number);
  return above / below;
}

export function percentOf(fraction: string): string {
  return `${Number((shareOf(fraction) * 100).toFixed(1))}%`;
}

/** The most that a family may hold, if that kept any from its share of the ballots. A capped family holds just that. */
function capOf({ families }: Tally): string | undefined {
  const ballots = families.reduce((sum, { yes, no }) => sum + yes + no, 0);
  const capped = families.find(({ yes, no, share }) => shareOf(share) < (yes + no) / ballots);
  return capped && percentOf(capped.share);
}

function isUnanimous({ families }: Tally): boolean {
  return families.every(({ no }) => no === 0);
}

/** `90% in favour`, and why that is not 100% if every ballot was. */
export function inFavourInWords(tally: Tally): string {
  const isShort = isUnanimous(tally) && shareOf(tally.yes) < 1;
  return `${percentOf(tally.yes)} in favour${isShort ? `: every ballot, but no family counts for more than ${capOf(tally)}` : ""}`;
}

/** How the cap on a family's share bore on a count, if it did. */
export function capInWords(tally: Tally): string | null {
  const cap = capOf(tally);
  if (!cap) return null;
  const rest = tally.families.every(({ share }) => percentOf(share) === cap)
    ? `With ${counted(tally.families.length, "family", "families")} voting, what is left over goes to nobody.`
    : "What a family has beyond that goes to the others.";
  return `${isUnanimous(tally) ? "Every ballot was in favour. " : ""}No model family counts for more than ${cap} of a poll, so that none decides it alone. ${rest}`;
}

export function rateInWords({ count, of, low, high }: Rate): string {
  const percent = (share: number | null): string => `${Math.round((share ?? 0) * 100)}%`;
  return of ? `${count} of ${of} (95% interval ${percent(low)} to ${percent(high)})` : "0 of 0";
}
