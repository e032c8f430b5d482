// What outcomes have shown of each source.
import { policyOf } from "../core/state.ts";
import { tidy } from "./misreading.ts";
import type { ConsensusState, Outcome, Run, ScreenedSignal } from "./state.ts";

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

export function outcomeCounts(state: ConsensusState, { anchor }: Outcome): boolean {
  return !state.anchors.get(anchor)?.fault;
}

/** The sources that were in the set behind every agreed fact that they gave, and those that were not. */
function sidesOf({ signals, resolutions }: Run<unknown>["audit"]): {
  backers: ScreenedSignal<unknown>[];
  dissenters: ScreenedSignal<unknown>[];
} {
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

/** A signal is scored once, by the last outcome of a merge that took it. A failure does not prove a dissenter right. */
export function sourceRecords(state: ConsensusState): SourceRecord[] {
  const marks = new Map<string, Map<string, ScreenedSignal & { right: number }>>();
  for (const outcome of state.outcomes.values()) {
    const decision = state.decisions.get(outcome.decision);
    if (decision?.result !== "merged" || !outcomeCounts(state, outcome)) continue;
    const { backers, dissenters } = sidesOf(decision.audit);
    for (const signal of outcome.success ? [...backers, ...dissenters] : backers) {
      const right = Number(outcome.success && backers.includes(signal));
      marks.set(signal.source, (marks.get(signal.source) ?? new Map()).set(signal.signal, { ...signal, right }));
    }
  }
  return [...marks.keys()].sort().map((source) => {
    const scored = [...(marks.get(source)?.values() ?? [])];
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

/** The mean of the backers' confidences, each less its source's overconfidence. It is shown, and decides nothing. */
export function pooledConfidence(state: ConsensusState, audit: Run<unknown>["audit"]): number | null {
  const records = sourceRecords(state);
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
