// Step 1: which signals are about the same thing. Similarity only finds candidates, and never counts as agreement.
import type { ConsensusPolicy } from "../core/generated/types.ts";
import { own } from "../core/json.ts";
import { CURRENT } from "../core/state.ts";
import { type ConsensusState, poolOf, type Signal, signalsIn } from "./state.ts";

/** Its signals are in the order in which they landed. */
export type Group = [Signal, ...Signal[]];

/** The model whose matches group signals. With no embedder, any model of which two signals bring vectors does. */
export function groupingModel({ groupBy, embedders }: ConsensusPolicy): string | undefined {
  return groupBy ?? embedders[0]?.model;
}

/** The models that have grouped signals, the present one first, with none twice in a row. */
export function groupingHistory(state: ConsensusState): string[] {
  const models = state.policy.history(CURRENT).flatMap(({ consensus }) => groupingModel(consensus) ?? []);
  return models.filter((model, index) => model !== models[index - 1]).reverse();
}

export function groupsIn(state: ConsensusState, pool: string): Group[] {
  const [first, ...rest] = signalsIn(state, pool);
  if (!first) return [];
  return first.subject ? [[first, ...rest]] : components([first, ...rest], groupingHistory(state));
}

export function groupOf(state: ConsensusState, signal: Signal): Group {
  return groupsIn(state, poolOf(signal)).find((group) => group.some(({ id }) => id === signal.id)) ?? [signal];
}

/**
 * A group's key is its pool's name, or else its signals' ids. `poolOf` never gives an id, so the two cannot collide.
 */
export function keysOf(group: Group): string[] {
  return group[0].subject ? [poolOf(group[0])] : group.map(({ id }) => id);
}

/**
 * Connected components, by union and find. A pair is judged by the first of `models` from which both have a vector,
 * so a switch does not part the signals that landed before the new model was there.
 */
export function components(signals: Signal[], models: string[]): Group[] {
  const byId = new Map(signals.map((signal) => [signal.id, signal]));
  const parents = new Map(signals.map(({ id }) => [id, id]));
  const rootOf = (id: string): string => {
    let root = id;
    while (parents.get(root) !== root) root = parents.get(root) as string;
    parents.set(id, root);
    return root;
  };
  for (const { id, matches } of signals) {
    for (const [model, near] of Object.entries(matches)) {
      for (const other of near.flatMap((each) => byId.get(each) ?? [])) {
        const judge = models.length ? models.find((each) => own(matches, each) && own(other.matches, each)) : model;
        if (judge === model) parents.set(rootOf(id), rootOf(other.id));
      }
    }
  }
  const groups = new Map<string, Group>();
  for (const signal of signals) {
    const group = groups.get(rootOf(signal.id));
    if (group) group.push(signal);
    else groups.set(rootOf(signal.id), [signal]);
  }
  return [...groups.values()];
}
