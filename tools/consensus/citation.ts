// The `decision` anchor. It holds while the cited decision, and whichever has superseded it, merge what it expects.

import { numbersAgree } from "../core/facts.ts";
import type { DecisionAnchor } from "../core/generated/types.ts";
import { isObject, type Json, own } from "../core/json.ts";
import type { Message } from "../core/messages.ts";
import type { ConstrainerContext } from "./constrain.ts";
import { isMisreading, misreading, quoted, textOf } from "./misreading.ts";
import { type FreeQuantity, splitQuantity } from "./quantity.ts";
import { resolverOf } from "./resolvers.ts";
import { type Decision, poolOf, schemaOf, signalsIn, specOf, successorOf } from "./state.ts";

export function decisionFault(context: ConstrainerContext, anchor: DecisionAnchor): Message | undefined {
  const cited = context.state.decisions.get(anchor.decision);
  if (!cited) return { code: "no-decision", decision: anchor.decision };
  const standing = successorOf(context.state, cited);
  const fault = differenceFrom(context, cited, anchor);
  if (fault) return { code: "decision-differs", decision: cited.id, parts: [fault] };
  const later = standing === cited ? undefined : differenceFrom(context, standing, anchor);
  return later && { code: "decision-superseded", decision: cited.id, by: standing.id, parts: [later] };
}

function differenceFrom(
  context: ConstrainerContext,
  decision: Decision,
  { expect }: DecisionAnchor,
): Message | undefined {
  if (decision.result !== "merged") return { code: "not-merged", result: decision.result };
  for (const fact of Object.keys(expect).sort()) {
    const [value, expected = null] = [own(decision.facts, fact), expect[fact]];
    if (value === undefined) return { code: "fact-not-agreed", fact };
    const both = { fact, value: shown(value), expected: quoted(expected) };
    try {
      if (!agrees(context, decision, fact, value, expected)) return { code: "agreed-otherwise", ...both };
    } catch (error) {
      if (!isMisreading(error)) throw error;
      return { code: "expectation-unread", ...both, parts: [error.cause] };
    }
  }
  return undefined;
}

function shown(value: Json): string {
  const free = isObject(value) && typeof value.si === "number";
  return free ? `${textOf(value.value)} ${textOf(value.unit)}`.trim() : quoted(value);
}

function agrees(
  { state, resolvers, measureDistance }: ConstrainerContext,
  decision: Decision,
  fact: string,
  value: Json,
  expected: Json,
): boolean {
  const spec = specOf(schemaOf(state, decision.schema).definition, fact);
  if (spec.type === "quantity" && isObject(value)) {
    const readings = signalsIn(state, poolOf(decision)).map(({ facts }) => own(facts, fact));
    const si = inBaseUnits(
      expected,
      [value, ...readings].filter(isObject).filter(({ base }) => base === value.base) as FreeQuantity[],
    );
    return si !== undefined && numbersAgree(si, Number(value.si), spec.tolerance);
  }
  const resolver = resolverOf(resolvers, spec.type);
  const given = spec.type === "string" && typeof expected !== "object" ? String(expected) : expected;
  return resolver.compare(resolver.canonical(given, spec, noConversion), value, spec, measureDistance).agree;
}

/**
 * Any unit that a source used will do, since its reading gives the scale. A zero gives none, and nor does a
 * temperature whose unit may have an offset: those vouch only for their own number.
 */
function inBaseUnits(expected: Json, readings: FreeQuantity[]): number | undefined {
  const { value: size, unit } = splitQuantity(expected);
  const alike = readings.filter((each) => each.unit === unit);
  if (!alike.length) return noConversion();
  const same = alike.find(({ value }) => value === size);
  if (same) return same.si;
  const scale = alike.find(({ value, base }) => value !== 0 && (base !== "K" || unit === "K"));
  const si = scale && (size * scale.si) / scale.value;
  return Number.isFinite(si) ? si : undefined;
}

/** The rules run without the library of units. */
function noConversion(): never {
  throw misreading({ code: "other-unit" }, "Give it as `gatebook decide` shows it.");
}
