// A signal that changes no result writes no decision, so no audit holds it. Here it is compared with what was decided.
// No rule reads this: it is for pages and the trust table.
import { type Json, own } from "../core/json.ts";
import { inWords } from "../core/messages.ts";
import { distanceOf } from "./distances.ts";
import { factsAs } from "./mappings.ts";
import { RESOLVERS, resolverOf } from "./resolvers.ts";
import { screen } from "./screening.ts";
import {
  type Comparison,
  type ConsensusState,
  type Decision,
  type ScreenedSignal,
  type Signal,
  schemaOf,
  signalsIn,
  specOf,
  successorOf,
} from "./state.ts";

export interface LateReading {
  fact: string;
  value: Json;
  /** With each member of the agreed set, or its first conflict with one. Null where the fact was not agreed. */
  comparison: (Comparison & { with: string }) | null;
}

export interface LateSignal extends ScreenedSignal {
  readings: LateReading[];
}

/** The signals of a decision's group that landed after it. One that neither stands nor merged has none to answer for. */
export function lateSignalsOf(state: ConsensusState, decision: Decision): LateSignal[] {
  if (decision.supersededBy && decision.result !== "merged") return [];
  const { subject, keys, audit } = decision;
  const group = subject ? signalsIn(state, keys[0] ?? "") : state.signals.pick(successorOf(state, decision).keys);
  const audited = new Set(audit.signals.map(({ signal }) => signal));
  return group.filter(({ id }) => !audited.has(id)).flatMap((signal) => compared(state, decision, signal));
}

export function dissentsOf({ readings }: LateSignal): LateReading[] {
  return readings.filter(({ comparison }) => comparison && !comparison.agree);
}

function compared(state: ConsensusState, decision: Decision, signal: Signal): LateSignal[] {
  const schema = schemaOf(state, decision.schema);
  const facts = factsAs(state, signal, schema);
  return screen(state, [signal], signal.at).map((screened) => {
    const leftOut =
      screened.leftOut ?? (facts ? null : { code: "no-mapping" as const, from: signal.schema, to: schema.name });
    const readings = decision.audit.resolutions.flatMap(({ fact, readings, set, lack }): LateReading[] => {
      const value = leftOut ? undefined : own(facts ?? {}, fact);
      if (value === undefined) return [];
      const spec = specOf(schema.definition, fact);
      const { compare } = resolverOf(RESOLVERS, spec.type);
      const comparisons = readings
        .filter(({ source }) => !lack && set.includes(source))
        .map((reading) => ({ with: reading.source, ...compare(reading.value, value, spec, distanceOf) }));
      return [{ fact, value, comparison: comparisons.find(({ agree }) => !agree) ?? comparisons[0] ?? null }];
    });
    return { ...screened, leftOut: leftOut && inWords(leftOut), note: null, readings };
  });
}
