// What outcomes have shown of each source.
import { policyOf } from "../core/state.ts";
import { dissentsOf, type LateSignal, lateSignalsOf } from "./late.ts";
import { tidy } from "./misreading.ts";
import type { ConsensusState, Decision, Outcome, Run, ScreenedSignal } from "./state.ts";

export interface SourceRecord {
  source: string;
  /** Some of its agents are scripts. */
  scripted: boolean;
  outcomes: number;
  /** The share of those in which it was right. */
  accuracy: number;
  meanConfidence: number;
  /** The mean squared gap between its confidence and being right: 0 is perfect. */
  brier: number;
  calibrated: boolean;
}

export type ScoredSignal = ScreenedSignal & { right: number; outcome: Outcome; isLate: boolean };

export function outcomeCounts(state: ConsensusState, { anchor }: Outcome): boolean {
  return !state.anchors.get(anchor)?.fault;
}

/** The sources that were in the set behind every agreed fact that they gave, and those that were not. */
function sidesOf<Reason>({
  signals,
  resolutions,
}: Run<Reason>["audit"]): Record<"backers" | "dissenters", ScreenedSignal<Reason>[]> {
  const agreed = resolutions.filter(({ lack }) => !lack);
  const taken = signals.filter(({ leftOut, source }) => !leftOut && agreed.some((each) => gave(each, source)));
  const backers = taken.filter(({ source }) =>
    agreed.every((each) => !gave(each, source) || each.set.includes(source)),
  );
  return { backers, dissenters: taken.filter((signal) => !backers.includes(signal)) };
}

function gave({ readings }: Run<unknown>["audit"]["resolutions"][number], source: string): boolean {
  return readings.some((reading) => reading.source === source);
}

/**
 * By source. A signal is scored once, by the last outcome of a merge that took it, or else of one that it came after.
 * A failure does not prove a dissenter right.
 */
export function scoredSignals(state: ConsensusState, { withLate = true } = {}): Map<string, ScoredSignal[]> {
  const marks = new Map<string, Map<string, ScoredSignal>>();
  for (const outcome of state.outcomes.values()) {
    const decision = state.decisions.get(outcome.decision);
    if (decision?.result !== "merged" || !outcomeCounts(state, outcome)) continue;
    const { backers, dissenters } = sidesOf(decision.audit);
    const score = (signal: ScreenedSignal, backs: boolean, isLate: boolean): void => {
      const own = marks.get(signal.source) ?? new Map<string, ScoredSignal>();
      if ((!backs && !outcome.success) || (isLate && own.get(signal.signal)?.isLate === false)) return;
      own.set(signal.signal, { ...signal, right: Number(outcome.success && backs), outcome, isLate });
      marks.set(signal.source, own);
    };
    for (const signal of [...backers, ...dissenters]) score(signal, backers.includes(signal), false);
    for (const late of withLate ? lateToScore(state, decision, outcome, [...backers, ...dissenters]) : [])
      score(late, !dissentsOf(late).length, true);
  }
  return new Map([...marks].map(([source, own]) => [source, [...own.values()]]));
}

/**
 * One for each source that the merge did not take, so that speaking again gains nothing: its last word before the
 * outcome landed, or else its first.
 */
function lateToScore(
  state: ConsensusState,
  decision: Decision,
  { id }: Outcome,
  taken: ScreenedSignal[],
): LateSignal[] {
  const seqOf = (record: string): number => state.records.get(record)?.seq ?? 0;
  const chosen = new Map<string, LateSignal>();
  for (const late of lateSignalsOf(state, decision)) {
    if (taken.some(({ source }) => source === late.source) || !late.readings.some(({ comparison }) => comparison))
      continue;
    if (!chosen.has(late.source) || seqOf(late.signal) < seqOf(id)) chosen.set(late.source, late);
  }
  return [...chosen.values()];
}

export function sourceRecords(state: ConsensusState, marks = scoredSignals(state)): SourceRecord[] {
  return [...marks.keys()].sort().map((source) => {
    const scored = marks.get(source) ?? [];
    return {
      source,
      scripted: scored.some(({ by }) => by.scripted),
      outcomes: scored.length,
      accuracy: mean(scored.map(({ right }) => right)),
      meanConfidence: mean(scored.map(({ confidence }) => confidence)),
      brier: mean(scored.map(({ confidence, right }) => (confidence - right) * (confidence - right))),
      calibrated: scored.length >= policyOf(state).consensus.calibratedAfter,
    };
  });
}

/**
 * The mean of the backers' confidences, each less its source's overconfidence. It is shown, and decides nothing. It is
 * logged, though, so it may rest only on comparisons that are logged, which those of late signals are not.
 */
export function pooledConfidence(state: ConsensusState, audit: Run<unknown>["audit"]): number | null {
  const records = sourceRecords(state, scoredSignals(state, { withLate: false }));
  const { backers } = sidesOf(audit);
  const corrected = backers.flatMap(({ source, confidence }) => {
    const record = records.find((each) => each.source === source);
    return record?.calibrated ? Math.min(1, Math.max(0, confidence + record.accuracy - record.meanConfidence)) : [];
  });
  return backers.length && corrected.length === backers.length ? mean(corrected) : null;
}

function mean(values: number[]): number {
  return tidy(values.toSorted((a, b) => a - b).reduce((sum, value) => sum + value, 0) / values.length, 6);
}
