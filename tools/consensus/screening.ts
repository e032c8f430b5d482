// Step 2: which of a group's signals count, and why each of the others does not.
import { own } from "../core/json.ts";
import { handleOf } from "../core/people.ts";
import { sourceOf } from "../core/sources.ts";
import { policyOf } from "../core/state.ts";
import { listed } from "../core/wording.ts";
import { orderOf } from "./agreement.ts";
import { type Group, groupingHistory } from "./groups.ts";
import { type ConsensusState, type Heard, type Signal, signalPath } from "./state.ts";
import { decayOf } from "./stores.ts";

/** Finding the largest agreeing set takes exponential time at worst. */
const MOST_SOURCES = 32;

export function screen(state: ConsensusState, group: Group, now: string): Heard[] {
  const last = new Map(group.map((signal) => [sourceOf(signal.by), signal]));
  const faults = new Map([...last.values()].map((signal) => [signal, faultIn(state, signal, now)]));
  const seated = seats([...last.values()].filter((signal) => !faults.get(signal)));
  const leftOut = (signal: Signal): string | null => {
    const latest = last.get(sourceOf(signal.by));
    if (latest !== signal) return `its source spoke again, in ${latest?.id}`;
    return faults.get(signal) ?? (seated.includes(signal) ? null : `only ${MOST_SOURCES} sources are compared`);
  };
  return group.map((signal) => {
    const { id, by, component, confidence } = signal;
    const fate = { leftOut: leftOut(signal), note: noteOn(state, signal) };
    return { signal: id, source: sourceOf(by), by, component, confidence, ...fate };
  });
}

function faultIn(state: ConsensusState, { id, by, evidence, confidence }: Signal, now: string): string | undefined {
  const decay = [signalPath(id), ...evidence.map((pointer) => pointer.id)].flatMap(
    (path) => decayOf(state, path, now) ?? [],
  );
  if (decay.length) return listed([...new Set(decay)]);
  const { floor, floors } = policyOf(state).consensus;
  const least = own(floors, sourceOf(by)) ?? own(floors, handleOf(by.agent)) ?? floor;
  return confidence < least ? `its confidence, ${confidence}, is under its floor of ${least}` : undefined;
}

/** Families take turns, by name, so that neither a crowd nor being first wins a seat. */
function seats(signals: Signal[]): Signal[] {
  const byName = signals.toSorted((a, b) => orderOf(sourceOf(a.by), sourceOf(b.by)));
  const turnOf = (signal: Signal): number => byName.filter(({ by }) => by.family === signal.by.family).indexOf(signal);
  const turns = byName.map((signal) => ({ signal, turn: turnOf(signal) })).sort((a, b) => a.turn - b.turn);
  return turns.slice(0, MOST_SOURCES).map(({ signal }) => signal);
}

function noteOn(state: ConsensusState, { subject, matches, unembedded }: Signal): string | null {
  if (subject) return null;
  const models = groupingHistory(state);
  if (Object.keys(matches).some((model) => !models.length || models.includes(model))) return null;
  const down = models.find((model) => unembedded.includes(model));
  return `it has no subject and ${down ? `the embedder ${down} was down` : "no vector"}, so it stands alone`;
}
