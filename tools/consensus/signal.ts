import type { Problem } from "../core/diagnostic.ts";
import type { Change } from "../core/entry.ts";
import type { SignalRecord } from "../core/generated/types.ts";
import type { FiledKind } from "../core/rule-context.ts";
import type { ConsensusContext } from "./apply.ts";
import type { Fault } from "./canonical.ts";
import { gateFaults, type SignalData, signalOf } from "./gate.ts";
import type { SignalMeasure } from "./measure.ts";
import { constrainerContextOf, settlePool } from "./settle.ts";
import { likenessOf, poolOf, signalPath } from "./state.ts";

/** Reading a record measures nothing of a signal: `measureSignal` does, with the evidence at hand. */
export type SignalChange = Change<"signal", SignalData, { signal?: SignalMeasure; unmeasured?: string }>;

export const UNMEASURED: Problem = {
  rule: "not-measured",
  message: "this has not been measured against its files",
  mend: "Land it with `gatebook reduce`.",
};

export const signalKind: FiledKind<SignalRecord, SignalChange, ConsensusContext> = {
  letter: "G",
  place: (data, id) => ({ subject: poolOf(data), path: signalPath(id) }),
  logged: ({ kind: _, embeddings: _vectors, ...data }) => ({ data, measured: {} }),
  decide({ id, data, measured: { signal: measured } }, context) {
    const { state, by, now } = context;
    if (!measured) return context.wait("", UNMEASURED);
    if (!by || !id) return;
    const faults = [...gateFaults(state, data, measured, by, now), ...strayFaults(data, context)];
    for (const { pointer, ...problem } of faults) context.refuse(pointer, problem);
    if (faults.length) return;
    for (const model of measured.unembedded) {
      const mend = "It lands as it is. Without a subject or a vector, a signal is grouped with no other.";
      context.warn("", { rule: "embedder-down", message: `the embedder ${model} gave no vector`, mend });
    }
    warnOfNamesake(data, context);
    context.record({
      type: "signal",
      signal: signalOf(data, measured, { id, at: now, by, idea: ideaOf(data, context) }),
    });
    settlePool(constrainerContextOf(context), poolOf(data), context.record);
  },
};

function warnOfNamesake(data: SignalData, { state, warn }: ConsensusContext): void {
  const known = data.subject && !state.pools.get(poolOf(data)) && state.subjects.get(likenessOf(data.subject));
  if (!known) return;
  const message = `this starts a new subject, whose signals are not compared with those of "${known}"`;
  warn("/subject", { rule: "like-subject", message, mend: "If the two are one thing, spell it as it is spelt there." });
}

/** An escalation that belongs to no idea is a cell of its own, whose worker answers that question and no other. */
function strayFaults(data: SignalData, { state, submission: { authority } }: ConsensusContext): Fault[] {
  const asked = authority.via === "worker" ? state.decisions.get(authority.subject) : undefined;
  if (!asked || poolOf(asked) === poolOf(data)) return [];
  const message = `this worker's cell is one signal in answer to ${asked.id}`;
  const mend = "Keep `subject` and `correlation` as they were given.";
  return [{ pointer: "/subject", rule: "write-set", message, mend }];
}

/** The idea that its correlation names, or else that of the R1 shift beside it. */
function ideaOf({ agent, correlation }: SignalData, { state, submission }: ConsensusContext): string | null {
  if (correlation) return state.records.get(correlation)?.kind === "idea" ? correlation : null;
  const shifts = submission.changes.filter(({ kind }) => kind === "shift") as Change<
    "shift",
    Record<string, unknown>
  >[];
  return shifts.find(({ data }) => data.role === "R1" && data.agent === agent)?.subject ?? null;
}
