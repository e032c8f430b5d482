import { originOf } from "../conveyor/origin.ts";
import type { EvaluatedAnchor } from "../core/anchor.ts";
import type { Threshold } from "../core/generated/types.ts";
import { inputsOf, isHostOnly, isReplayed } from "../core/inputs.ts";
import type { Json } from "../core/json.ts";
import { testedValue } from "../core/test.ts";
import { shortened } from "../core/wording.ts";
import type { State } from "../ledger/state.ts";

/** A replayed value as a reader wants it: fractions to six significant figures. */
export function valueInWords(value: Json): string {
  if (typeof value === "number") return String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** The number under each run of a control, in order. */
export function controlValuesInWords(controls: (number | null)[]): string {
  return controls.map((value) => (value === null ? "none" : valueInWords(value))).join(", ");
}

/** `anchor S004.1 (power: power = 0.06; needs power ≥ 0.8)`. */
export function anchorInWords(state: State, id: string): string {
  const evaluated = state.anchors.get(id);
  if (!evaluated) return `anchor ${id}`;
  const { anchor } = evaluated;
  const assumed = anchor.kind === "test" ? inputsOf(anchor).filter((input) => originOf(state, input) === "agent") : [];
  const assumes = assumed.length ? `; assumes ${assumed.map(({ name }) => name).join(", ")}` : "";
  return `anchor ${id} (${anchor.kind}: ${resultInWords(evaluated)}${assumes})`;
}

export function resultInWords({ anchor, got, fault, beneath, runtime }: EvaluatedAnchor): string {
  if (fault) return fault;
  if (anchor.kind === "missed") return `the test "${anchor.test}" has failed`;
  const checked = beneath ? `replayed as ${beneath}` : "checked by others, not replayed";
  if (anchor.kind === "claim") return `${anchor.claim} is ${anchor.status}; ${checked}`;
  if (anchor.kind === "refetch" && anchor.quote) return `${anchor.url} says "${shortened(anchor.quote, 160)}"`;
  // Where one fact meets a threshold, that fact is the one shown.
  const decides = ([name]: [string, Json]): number => Number(anchor.kind === "power" && name === anchor.needs.fact);
  const facts = Object.entries(got ?? {})
    .sort((one, other) => decides(other) - decides(one))
    .map(([name, value]) => `${name} = ${valueInWords(value)}`);
  if (anchor.kind === "decision") return `${anchor.decision} has ${shortened(facts.join(", "), 160)}; ${checked}`;
  const tolerance = "tolerance" in anchor && anchor.tolerance !== undefined ? anchor.tolerance : undefined;
  return [
    anchor.kind === "test"
      ? `${anchor.fact} = ${valueInWords(testedValue(anchor, { got }))}; needs ${thresholdInWords(anchor)}`
      : shortened((anchor.kind === "power" ? facts.slice(0, 1) : facts).join(", "), 160),
    ...(anchor.kind === "power" ? [`needs ${thresholdInWords(anchor.needs)}`] : []),
    ...(tolerance === undefined ? [] : [`tolerance ${valueInWords(tolerance * 100)}%`]),
    ...(anchor.kind === "refetch" ? [`from ${anchor.url}`] : []),
    ...(runtime ? [`in ${runtime.name}${runtime.pinned ? "" : ", which is not pinned"}`] : []),
    ...(isHostOnly(anchor) ? ["replayed by the host only"] : []),
  ].join("; ");
}

export function thresholdInWords({ fact, atLeast, atMost }: Threshold): string {
  if (atLeast !== undefined && atMost !== undefined) return `${atLeast} ≤ ${fact} ≤ ${atMost}`;
  return atLeast === undefined ? `${fact} ≤ ${atMost}` : `${fact} ≥ ${atLeast}`;
}

/** An anchor's result, and under it what was run and what was expected. */
export function anchorInFull(evaluated: EvaluatedAnchor): string[] {
  const { id, anchor, fault } = evaluated;
  const result = `${id} ${anchor.kind}, ${fault ? "does not hold" : "holds"}: ${resultInWords(evaluated)}`;
  if (!isReplayed(anchor)) return [result];
  const inputs =
    anchor.kind === "refetch" ? [evaluated.snapshot ?? anchor.url] : inputsOf(anchor).map(({ name }) => name);
  if (anchor.kind === "test") return [result, `  ${anchor.code} on ${JSON.stringify(inputs)}: ${anchor.says}`];
  const expected = "expect" in anchor ? anchor.expect : "quote" in anchor ? anchor.quote : anchor.sha256;
  return [result, `  ${anchor.code ?? "read"} on ${JSON.stringify(inputs)}, expecting ${JSON.stringify(expected)}`];
}
