// Step 1: which signals are about the same thing. Similarity only finds candidates, and never counts as agreement.
import type { ConsensusPolicy } from "../core/generated/types.ts";
import { own } from "../core/json.ts";
import { policyOf } from "../core/state.ts";
import { type ConsensusState, poolOf, type Signal, signalsIn } from "./state.ts";

/** Its signals are in the order in which they landed. */
export type Group = [Signal, ...Signal[]];

/** The model whose matches group signals. With no embedder, any model of which two signals bring vectors does. */
export function groupingModel({ groupBy, embedders }: ConsensusPolicy): string | undefined {
  return groupBy ?? embedders[0]?.model;
}

export function groupsIn(state: ConsensusState, pool: string): Group[] {
  const [first, ...rest] = signalsIn(state, pool);
  if (!first) return [];
  return first.subject ? [[first, ...rest]] : components([first, ...rest], groupingModel(policyOf(state).consensus));
}

export function groupOf(state: ConsensusState, signal: Signal): Group {
  return groupsIn(state, poolOf(signal)).find((group) => group.some(({ id }) => id === signal.id)) ?? [signal];
}

/** A subject is never spelt as an id in a pool's name, so the two kinds of key cannot meet. */
export function keysOf(group: Group): string[] {
  return group[0].subject ? [poolOf(group[0])] : group.map(({ id }) => id);
}

/** Connected components, by union and find. */
export function components(signals: Signal[], model: string | undefined): Group[] {
  const parents = new Map(signals.map(({ id }) => [id, id]));
  const rootOf = (id: string): string => {
    let root = id;
    while (parents.get(root) !== root) root = parents.get(root) as string;
    parents.set(id, root);
    return root;
  };
  for (const { id, matches } of signals) {
    const near = model === undefined ? Object.values(matches).flat() : (own(matches, model) ?? []);
    for (const other of near) if (parents.has(other)) parents.set(rootOf(id), rootOf(other));
  }
  const groups = new Map<string, Group>();
  for (const signal of signals) {
    const group = groups.get(rootOf(signal.id));
    if (group) group.push(signal);
    else groups.set(rootOf(signal.id), [signal]);
  }
  return [...groups.values()];
}
