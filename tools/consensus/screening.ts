// Step 2: which of a group's signals count, and why each of the others does not.

import { own } from "../core/json.ts";
import type { Message } from "../core/messages.ts";
import { handleOf, sourceOf } from "../core/people.ts";
import { policyOf } from "../core/state.ts";
import { orderOf } from "./agreement.ts";
import { type Group, groupingHistory } from "./groups.ts";
import { type ConsensusState, type ScreenedSignal, type Signal, signalPath } from "./state.ts";
import { decayOf } from "./stores.ts";

/** Finding the largest agreeing set takes exponential time at worst. */
const MOST_SOURCES = 32;

export function screen(state: ConsensusState, group: Group, now: string): ScreenedSignal<Message>[] {
  const last = new Map(group.map((signal) => [sourceOf(signal.by), signal]));
  const faults = new Map([...last.values()].map((signal) => [signal, faultIn(state, signal, now)]));
  const taken = withinSourceLimit([...last.values()].filter((signal) => !faults.get(signal)));
  const leftOut = (signal: Signal): Message | null => {
    const latest = last.get(sourceOf(signal.by));
    if (latest !== signal) return { code: "spoke-again", signal: latest?.id ?? "" };
    return faults.get(signal) ?? (taken.includes(signal) ? null : { code: "too-many-sources", most: MOST_SOURCES });
  };
  return group.map((signal) => {
    const { id, by, component, confidence } = signal;
    const fate = { leftOut: leftOut(signal), note: aloneBecause(state, signal) };
    return { signal: id, source: sourceOf(by), by, component, confidence, ...fate };
  });
}

function faultIn(state: ConsensusState, { id, by, evidence, confidence }: Signal, now: string): Message | undefined {
  const decay = [...new Set([signalPath(id), ...evidence.map((pointer) => pointer.id)])].flatMap(
    (path) => decayOf(state, path, now) ?? [],
  );
  if (decay.length) return { code: "files-decayed", parts: decay };
  const { floor, floors } = policyOf(state).consensus;
  const least = own(floors, sourceOf(by)) ?? own(floors, handleOf(by.agent)) ?? floor;
  return confidence < least ? { code: "under-floor", confidence, floor: least } : undefined;
}

/**
 * Takes one signal from each family in turn, by name, so that neither a large family nor an early signal is favoured.
 */
function withinSourceLimit(signals: Signal[]): Signal[] {
  const byName = signals.toSorted((a, b) => orderOf(sourceOf(a.by), sourceOf(b.by)));
  const turnOf = (signal: Signal): number => byName.filter(({ by }) => by.family === signal.by.family).indexOf(signal);
  const turns = byName.map((signal) => ({ signal, turn: turnOf(signal) })).sort((a, b) => a.turn - b.turn);
  return turns.slice(0, MOST_SOURCES).map(({ signal }) => signal);
}

function aloneBecause(state: ConsensusState, { subject, matches, unembedded }: Signal): Message | null {
  if (subject) return null;
  const models = groupingHistory(state);
  if (Object.keys(matches).some((model) => !models.length || models.includes(model))) return null;
  const down = models.find((model) => unembedded.includes(model));
  return { code: "stands-alone", down: down ?? null };
}
