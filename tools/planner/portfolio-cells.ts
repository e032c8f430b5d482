// Ratings only order a queue, so they are worth paying for only while there are more designs than slots.

import { haveMet } from "../conveyor/comparison.ts";
import { authorMinds } from "../conveyor/mind.ts";
import { unfitness } from "../conveyor/minds.ts";
import { isRatedOnThisDesign, ratingOf, START_ELO } from "../conveyor/rating.ts";
import type { PORTFOLIO_ROLES } from "../conveyor/roles.ts";
import { type Idea, isLive } from "../conveyor/state.ts";
import { formatId } from "../core/ids.ts";
import type { JsonObject } from "../core/json.ts";
import { policyOf, trueTime } from "../core/state.ts";
import { hoursAfter, isBefore } from "../core/time.ts";
import { counted } from "../core/wording.ts";
import type { State } from "../ledger/state.ts";
import type { Candidate } from "./cell.ts";
import type { Outlook } from "./inventory.ts";

export const PORTFOLIO_SUBJECT = "portfolio";

/** The comparisons that settle a design's rating. */
const ROUNDS = 3;

interface Chore {
  role: (typeof PORTFOLIO_ROLES)[number];
  ideas: Idea[];
  task: string;
  fields: JsonObject;
}

export function portfolioCells({ state, now, slots }: Outlook): Candidate[] {
  const field = state.ideas
    .values()
    .filter((idea) => isLive(idea) && idea.frozen && !idea.contract && !idea.review.stalled);
  if (field.length <= slots) return [];
  const held = dailyLimit(state, now);
  return [...rescoring(state, field), ...culling(state, field), ...comparing(state, field)].map((chore) => ({
    subject: PORTFOLIO_SUBJECT,
    role: chore.role,
    takenAs: "R5",
    department: "adversarial",
    lane: "portfolio",
    reads: chore.ideas.map(({ id }) => id),
    task: chore.task,
    serves: null,
    record: { kind: chore.role, ...chore.fields },
    champion: false,
    depth: 0,
    rating: START_ELO,
    waitingSince: Date.parse(now),
    held,
    unfit: (by) => unfitness(state, undefined, "R5", by)?.message,
    lastResort: chore.ideas.flatMap((idea) => authorMinds(state, idea)),
  }));
}

function rescoring(state: State, field: Idea[]): Chore[] {
  return field
    .filter((idea) => state.ratings.get(idea.id) && !isRatedOnThisDesign(state, idea))
    .map((idea) => about(idea, "rescore", `the design of ${idea.id} has changed since it was rated`));
}

function culling(state: State, field: Idea[]): Chore[] {
  const [weakest] = field.toSorted((a, b) => ratingOf(state, a).elo - ratingOf(state, b).elo);
  if (!weakest) return [];
  const { elo, met, advice } = ratingOf(state, weakest);
  if (advice || met.length < ROUNDS || elo >= START_ELO) return [];
  return [about(weakest, "cull", `${weakest.id} has the lowest rating, ${elo}, after ${met.length} comparisons`)];
}

/** The least compared design, against the one nearest in rating that it has not met. */
function comparing(state: State, field: Idea[]): Chore[] {
  const rated = field.map((idea) => ({ idea, ...ratingOf(state, idea) }));
  const [first, ...others] = rated.sort((a, b) => a.met.length - b.met.length);
  if (!first || first.met.length >= ROUNDS) return [];
  const [rival] = others
    .filter(({ idea }) => !haveMet(state, first.idea, idea))
    .sort((a, b) => Math.abs(a.elo - first.elo) - Math.abs(b.elo - first.elo));
  if (!rival) return [];
  const ideas = [first.idea, rival.idea];
  const task = `say which of ${first.idea.id} and ${rival.idea.id} deserves the next slot`;
  return [{ role: "comparison", ideas, task, fields: { ideas: ideas.map(({ id }) => id) } }];
}

function about(idea: Idea, role: Chore["role"], task: string): Chore {
  return { role, ideas: [idea], task, fields: { idea: idea.id } };
}

function dailyLimit(state: State, now: string): string | undefined {
  const { portfolioPerDay } = policyOf(state).planning;
  const earliest = state.records.get(formatId("C", (state.counters.get("C") ?? 0) - portfolioPerDay + 1));
  const reached = portfolioPerDay === 0 || (earliest && isBefore(now, hoursAfter(trueTime(state, earliest.at), 24)));
  return reached ? `portfolio work is limited to ${counted(portfolioPerDay, "record")} a day` : undefined;
}
