// A decision for people. It is made last, from the decision alone, and never feeds back.
// The sentences hold untrusted text: whoever shows them escapes them.
import { dissentsOf, type LateSignal, lateSignalsOf } from "../consensus/late.ts";
import type { Comparison, Decision, Resolution, Run, ScreenedSignal } from "../consensus/state.ts";
import { isObject, type Json, type JsonObject } from "../core/json.ts";
import { labelOf } from "../core/people.ts";
import { counted, listed, shortened } from "../core/wording.ts";
import type { State } from "../ledger/state.ts";
import { valueInWords } from "./anchors.ts";
import { type OutcomeSummary, outcomesOf } from "./history.ts";

/** One step of the constrainer, and what it found. */
export interface AuditStep {
  heading: string;
  lines: string[];
}

export interface DecisionSummary extends Decision {
  /** What it is about: its subject, or else its correlation or its signals. */
  title: string;
  /** Its result in one sentence. */
  headline: string;
  steps: AuditStep[];
  /** The signals that landed after it, and what those of them that dissent said. */
  late: LateSignal[];
  dissent: string[];
  outcomes: OutcomeSummary[];
  /** The anchors that have held on it. */
  citedBy: { anchor: string; subject: string; holds: boolean }[];
}

export function decisionSummaries(state: State): DecisionSummary[] {
  return state.decisions.values().map((decision) => decisionSummary(state, decision));
}

export function decisionSummary(state: State, decision: Decision): DecisionSummary {
  const anchors = state.anchors.pick(state.citations.get(decision.id) ?? []);
  const late = lateSignalsOf(state, decision);
  return {
    ...decision,
    title: titleOf(decision),
    headline: resultInWords(decision),
    steps: [...auditOf(decision), ...lateSteps(decision, late)],
    late,
    dissent: late.flatMap((signal) => dissentInWords(decision, signal)),
    outcomes: outcomesOf(state).get(decision.id) ?? [],
    citedBy: anchors.map(({ id, subject, fault }) => ({ anchor: id, subject, holds: !fault })),
  };
}

export function titleOf({ subject, correlation, keys }: Run): string {
  return subject ?? `${shortened(keys.join(", "), 60)}${correlation ? ` in answer to ${correlation}` : ""}`;
}

export function resultInWords(run: Run): string {
  if (run.result === "merged") return `merged: ${factsInWords(run.facts, run)}`;
  return `${run.result}: ${whyUnmerged(run)}${run.baseline ? `; the baseline is ${factsInWords(run.baseline, run)}` : ""}`;
}

function whyUnmerged({ conflicts, audit: { signals, resolutions, policy, reasons } }: Run): string {
  if (conflicts.length) return `the sources conflict on ${listed(conflicts.map(({ fact }) => fact))}`;
  const taken = new Set(signals.flatMap(({ source, leftOut }) => (leftOut ? [] : source)));
  const unagreed = taken.size < policy.minSources ? undefined : resolutions.find((each) => each.required && each.lack);
  const why = unagreed ? `${unagreed.fact} is not agreed: ${unagreed.lack}` : (reasons[0] ?? "");
  const silenced = new Map(signals.flatMap(({ source, signal }) => (taken.has(source) ? [] : [[source, signal]])));
  return silenced.size ? `${why} (left out: ${shortened(listed([...silenced.values()]), 60)})` : why;
}

/** The audit record, in the order of the constrainer's steps. */
export function auditOf(run: Run): AuditStep[] {
  const { signals, resolutions, policy, reasons } = run.audit;
  const pooled =
    run.confidence === null ? [] : [`the sources are calibrated, and their mean confidence is ${run.confidence}`];
  const rule = `${policy.agreement} agreement of ${counted(policy.families, "family", "families")}`;
  const limits = `a score of ${policy.minScore}, ${counted(policy.minSources, "source")}, a budget of ${policy.budget}`;
  return [
    { heading: `Signals, read as ${run.schema}`, lines: signals.map(screeningInWords) },
    ...resolutions.map((resolution) => ({
      heading: `${resolution.fact} (${resolution.type}, ${resolution.required ? "required" : "optional"})`,
      lines: resolutionInWords(resolution),
    })),
    {
      heading: "Result",
      lines: [
        `the policy: ${rule}, ${limits}`,
        `the score is ${valueInWords(run.score)}`,
        ...reasons,
        ...pooled,
        resultInWords(run),
      ],
    },
  ];
}

function lateSteps(run: Run, late: LateSignal[]): AuditStep[] {
  const lines = late.flatMap(({ signal, by, leftOut, readings }) => {
    if (leftOut) return `${signal} by ${labelOf(by)} is left out: ${leftOut}`;
    return readings.map(({ fact, value, comparison }) => {
      const read = `${signal} by ${labelOf(by)} read ${factsInWords({ [fact]: value }, run)}`;
      return comparison ? `${read}; ${comparisonInWords([comparison.with, signal], comparison)}` : read;
    });
  });
  return lines.length ? [{ heading: "Signals that landed later", lines }] : [];
}

function dissentInWords(run: Run, late: LateSignal): string[] {
  const facts = Object.fromEntries(dissentsOf(late).map(({ fact, value }) => [fact, value]));
  return Object.keys(facts).length ? [`${late.signal} landed later, and dissents: ${factsInWords(facts, run)}`] : [];
}

export function auditLines(run: Run, late: LateSignal[] = []): string[] {
  return [...auditOf(run), ...lateSteps(run, late)].flatMap(({ heading, lines }) => [
    `${heading}:`,
    ...lines.map((line) => `  ${line}`),
  ]);
}

function screeningInWords({ signal, by, source, component, leftOut, note }: ScreenedSignal): string {
  const fate = leftOut ? `left out: ${leftOut}` : `taken as ${source}`;
  return `${signal} by ${labelOf(by)} (${component}) is ${fate}${note ? `; ${note}` : ""}`;
}

function resolutionInWords({ readings, comparisons, set, lack, value, unit }: Resolution): string[] {
  return [
    ...readings.map((reading) => `${reading.source} read ${factInWords(reading.value, unit)}`),
    ...comparisons.map((comparison) => comparisonInWords(comparison.between, comparison)),
    lack ? `not agreed: ${lack}` : `agreed by ${listed(set)}, whose lower median is ${factInWords(value, unit)}`,
  ];
}

function comparisonInWords(between: string[], { agree, gap }: Comparison): string {
  const sized = (size: number): string => `${valueInWords(size)}${gap?.unit === "%" ? "" : " "}${gap?.unit}`;
  const apart = gap ? `: ${sized(gap.distance)} apart, and the limit is ${sized(gap.limit)}` : "";
  return `${listed(between)} ${agree ? "agree" : "conflict"}${apart}`;
}

function factsInWords(facts: JsonObject, { audit }: Run): string {
  const unitOf = (name: string): string | null => audit.resolutions.find(({ fact }) => fact === name)?.unit ?? null;
  const names = Object.keys(facts).sort();
  return names.map((name) => `${name} = ${factInWords(facts[name] ?? null, unitOf(name))}`).join(", ");
}

/** A value as it was reported, with every digit. */
export function factInWords(value: Json, unit: string | null): string {
  if (isObject(value) && "si" in value) return `${value.value} ${value.unit}`.trimEnd();
  if (isObject(value) && "ra" in value) return `RA ${value.ra}°, Dec ${value.dec}°`;
  if (isObject(value) && "lat" in value) return `latitude ${value.lat}°, longitude ${value.lon}°`;
  return shortened(typeof value === "string" ? value : JSON.stringify(value), 200) + (unit ? ` ${unit}` : "");
}
