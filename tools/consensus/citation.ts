// The `decision` anchor. It holds while the cited decision, and whichever has superseded it, merge what it expects.
import { numbersAgree } from "../core/facts.ts";
import type { DecisionAnchor } from "../core/generated/types.ts";
import { isObject, type Json, own } from "../core/json.ts";
import type { Chamber } from "./constrain.ts";
import { Misreading, quoted } from "./misreading.ts";
import { splitQuantity } from "./quantity.ts";
import { resolverOf } from "./resolvers.ts";
import { type Decision, schemaOf, specOf, successorOf } from "./state.ts";

export function decisionFault(chamber: Chamber, anchor: DecisionAnchor): string | undefined {
  const cited = chamber.state.decisions.get(anchor.decision);
  if (!cited) return `there is no decision ${anchor.decision}`;
  const standing = successorOf(chamber.state, cited);
  const own = departure(chamber, cited, anchor);
  if (own) return `${cited.id} ${own}`;
  const later = standing === cited ? undefined : departure(chamber, standing, anchor);
  return later && `${cited.id} is superseded by ${standing.id}, which ${later}`;
}

function departure(chamber: Chamber, decision: Decision, { expect }: DecisionAnchor): string | undefined {
  if (decision.result !== "merged") return `is ${decision.result}, not merged`;
  for (const fact of Object.keys(expect).sort()) {
    const [value, expected = null] = [own(decision.facts, fact), expect[fact]];
    if (value === undefined) return `has no agreed fact ${fact}`;
    try {
      if (!agrees(chamber, decision, fact, value, expected))
        return `has ${fact} = ${quoted(value)}, not ${quoted(expected)}`;
    } catch (error) {
      if (!(error instanceof Misreading)) throw error;
      return `has ${fact} = ${quoted(value)}, and ${quoted(expected)} ${error.message}`;
    }
  }
  return undefined;
}

function agrees(
  { state, resolvers, gauge }: Chamber,
  decision: Decision,
  fact: string,
  value: Json,
  expected: Json,
): boolean {
  const spec = specOf(schemaOf(state, decision.schema).definition, fact);
  if (spec.type === "quantity" && isObject(value)) {
    // Any unit that a source used will do: its reading gives the scale.
    const { value: size, unit } = splitQuantity(expected);
    const readings = state.signals
      .pick(state.pools.history(decision.keys[0] ?? ""))
      .map(({ facts }) => own(facts, fact));
    const like = [value, ...readings].filter(isObject).find((each) => each.unit === unit && each.base === value.base);
    if (!like) return noConversion();
    const si = size === like.value ? Number(like.si) : (size * Number(like.si)) / Number(like.value);
    return numbersAgree(si, Number(value.si), spec.tolerance);
  }
  const resolver = resolverOf(resolvers, spec.type);
  const given = spec.type === "string" && typeof expected !== "object" ? String(expected) : expected;
  return resolver.compare(resolver.canonical(given, spec, noConversion), value, spec, gauge).agree;
}

/** The rules run without the library of units. */
function noConversion(): never {
  throw new Misreading("is not in the decision's unit", "Give it as `gatebook decide` shows it.");
}
