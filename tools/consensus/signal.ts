import type { Problem } from "../core/diagnostic.ts";
import type { Change } from "../core/entry.ts";
import type { SignalRecord } from "../core/generated/types.ts";
import type { FiledKind } from "../core/hearing.ts";
import type { ConsensusHearing } from "./apply.ts";
import type { Fault } from "./canonical.ts";
import { gateFaults, type SignalData, signalOf } from "./gate.ts";
import type { SignalMeasure } from "./measure.ts";
import { chamberOf, settlePool } from "./settle.ts";
import { likenessOf, poolOf, signalPath } from "./state.ts";

/** Reading a record measures nothing of a signal: `measureSignal` does, with the evidence at hand. */
export type SignalChange = Change<"signal", SignalData, { signal?: SignalMeasure; unmeasured?: string }>;

export const UNMEASURED: Problem = {
  rule: "not-measured",
  message: "this has not been measured against its files",
  mend: "Land it with `gatebook reduce`.",
};

export const signalKind: FiledKind<SignalRecord, SignalChange, ConsensusHearing> = {
  letter: "G",
  place: (data, id) => ({ subject: poolOf(data), path: signalPath(id) }),
  logged: ({ kind: _, embeddings: _vectors, ...data }) => ({ data, measured: {} }),
  hear({ id, data, measured: { signal: measured } }, hearing) {
    const { state, by, now } = hearing;
    if (!measured) return hearing.wait("", UNMEASURED);
    if (!by || !id) return;
    const faults = [...gateFaults(state, data, measured, by, now), ...strayFaults(data, hearing)];
    for (const { pointer, ...problem } of faults) hearing.refuse(pointer, problem);
    if (faults.length) return;
    for (const model of measured.unembedded) {
      const mend = "It lands as it is. Without a subject or a vector, a signal is grouped with no other.";
      hearing.warn("", { rule: "embedder-down", message: `the embedder ${model} gave no vector`, mend });
    }
    warnOfNamesake(data, hearing);
    hearing.record({
      type: "signal",
      signal: signalOf(data, measured, { id, at: now, by, idea: ideaOf(data, hearing) }),
    });
    settlePool(chamberOf(hearing), poolOf(data), hearing.record);
  },
};

function warnOfNamesake(data: SignalData, { state, warn }: ConsensusHearing): void {
  const known = data.subject && !state.pools.get(poolOf(data)) && state.subjects.get(likenessOf(data.subject));
  if (!known) return;
  const message = `this starts a new subject, whose signals are not compared with those of "${known}"`;
  warn("/subject", { rule: "like-subject", message, mend: "If the two are one thing, spell it as it is spelt there." });
}

/** An escalation that belongs to no idea is a cell of its own, whose worker answers that question and no other. */
function strayFaults(data: SignalData, { state, submission: { authority } }: ConsensusHearing): Fault[] {
  const asked = authority.via === "worker" ? state.decisions.get(authority.subject) : undefined;
  if (!asked || poolOf(asked) === poolOf(data)) return [];
  const message = `this worker's cell is one signal in answer to ${asked.id}`;
  const mend = "Keep `subject` and `correlation` as they were given.";
  return [{ pointer: "/subject", rule: "write-set", message, mend }];
}

/** The idea that its correlation names, or else that of the R1 shift beside it. */
function ideaOf({ agent, correlation }: SignalData, { state, submission }: ConsensusHearing): string | null {
  if (correlation) return state.records.get(correlation)?.kind === "idea" ? correlation : null;
  const shifts = submission.changes.filter(({ kind }) => kind === "shift") as Change<
    "shift",
    Record<string, unknown>
  >[];
  return shifts.find(({ data }) => data.role === "R1" && data.agent === agent)?.subject ?? null;
}
