// Changing the embedding model: how far two models' groupings agree, and whether policy may go from one to the other.
import type { ConsensusPolicy } from "../core/generated/types.ts";
import { own } from "../core/json.ts";
import { components, groupingHistory, groupingModel } from "./groups.ts";
import type { ConsensusState, Signal } from "./state.ts";

const SWITCH_AT = 0.95;
const WINDOW = 10_000;

export interface GroupingComparison {
  models: [string, string];
  /** Those among the last 10,000 that have no subject, and a vector from each model. */
  signals: number;
  /** The pairs that either model puts together, and those that both do. */
  pairs: number;
  shared: number;
  /** Null while there is no pair to judge by. */
  agreement: number | null;
}

export function compareGroupings(state: ConsensusState, models: [string, string]): GroupingComparison {
  const recent = state.signals.values().slice(-WINDOW);
  const signals = recent.filter(({ subject, matches }) => !subject && models.every((model) => own(matches, model)));
  const [one = [], other = []] = models.map((model) => components(signals, [model]));
  const places = new Map(other.flatMap((group, index) => group.map((signal) => [signal, index] as const)));
  const shared = pairsIn(one.flatMap((group) => sizesBy(group, places)));
  const pairs = pairsIn([...one, ...other].map(({ length }) => length)) - shared;
  return { models, signals: signals.length, pairs, shared, agreement: pairs ? shared / pairs : null };
}

function sizesBy(group: Signal[], places: Map<Signal, number>): number[] {
  const sizes = new Map<number | undefined, number>();
  for (const signal of group) sizes.set(places.get(signal), (sizes.get(places.get(signal)) ?? 0) + 1);
  return [...sizes.values()];
}

function pairsIn(sizes: number[]): number {
  return sizes.reduce((sum, size) => sum + (size * (size - 1)) / 2, 0);
}

/** Going back to the model before is always allowed. So is leaving one that has never had a signal to group. */
export function switchFault(state: ConsensusState, next: ConsensusPolicy): string | undefined {
  const [from, before] = groupingHistory(state);
  const to = groupingModel(next);
  if (!from || !to || to === from || to === before) return undefined;
  if (!state.signals.values().some(({ subject, matches }) => !subject && own(matches, from))) return undefined;
  const { agreement, shared, pairs } = compareGroupings(state, [from, to]);
  if (agreement === null) return `no pair of signals has been grouped while both ${from} and ${to} gave vectors`;
  return agreement < SWITCH_AT
    ? `${from} and ${to} agree on ${shared} of ${pairs} pairs, and switching needs 95%`
    : undefined;
}
