// Step 3: facts of different schemas meet only through a mapping that an owner has registered. It works both ways.
import type { Mapping } from "../core/generated/types.ts";
import { type JsonObject, own } from "../core/json.ts";
import { policyOf } from "../core/state.ts";
import { rescaled } from "./quantity.ts";
import { type ConsensusState, factsOf, type Schema, type Signal, schemaOf, specOf } from "./state.ts";

/** A signal's facts under another schema's names and in its units, or undefined when no mapping joins the two. */
export function factsAs(state: ConsensusState, signal: Signal, target: Schema): JsonObject | undefined {
  if (signal.schema === target.name) return signal.facts;
  const pairs = policyOf(state).consensus.mappings.flatMap(({ from, to, facts }) => {
    if (from === signal.schema && to === target.name) return Object.entries(facts);
    return to === signal.schema && from === target.name ? Object.entries(facts).map(([a, b]) => [b, a] as const) : [];
  });
  const { scales } = schemaOf(state, signal.schema);
  const mapped = pairs.flatMap(([its, ours]) => {
    const [value, from, to] = [own(signal.facts, its), own(scales, its), own(target.scales, ours)];
    if (value === undefined) return [];
    const rescales = from && to && (from.factor !== to.factor || from.offset !== to.offset);
    return [[ours, rescales ? rescaled(Number(value), from, to) : value]];
  });
  return pairs.length ? Object.fromEntries(mapped) : undefined;
}

export function mappingFault(state: ConsensusState, { from, to, facts }: Mapping): string | undefined {
  const [one, other] = [state.factSchemas.get(from), state.factSchemas.get(to)];
  if (!one || !other) return `there is no fact schema ${one ? to : from}`;
  if (from === to) return "a mapping joins two different schemas";
  for (const [a, b] of Object.entries(facts)) {
    if (!factsOf(one.definition).includes(a)) return `${from} has no fact ${a}`;
    if (!factsOf(other.definition).includes(b)) return `${to} has no fact ${b}`;
    const [its, theirs] = [kindOf(one, a), kindOf(other, b)];
    if (its !== theirs) return `${a} is of the type ${its}, and ${b} of the type ${theirs}`;
  }
  return undefined;
}

function kindOf({ definition, scales }: Schema, fact: string): string {
  const scale = own(scales, fact);
  return specOf(definition, fact).type + (scale ? ` (${scale.base})` : "");
}
