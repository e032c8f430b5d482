// The constrainer. It reads typed facts and the policy, and nothing that anyone wrote in prose.
import { type JsonObject, own } from "../core/json.ts";
import { policyOf } from "../core/state.ts";
import { counted } from "../core/wording.ts";
import { agreementOf } from "./agreement.ts";
import { pooledConfidence } from "./calibration.ts";
import type { Gauge } from "./distances.ts";
import { escalate } from "./escalation.ts";
import { type Group, keysOf } from "./groups.ts";
import { factsAs } from "./mappings.ts";
import { type Resolvers, resolverOf } from "./resolvers.ts";
import { screen } from "./screening.ts";
import {
  type ConsensusState,
  factsOf,
  type Heard,
  type Resolution,
  type Run,
  type Schema,
  schemaOf,
  specOf,
} from "./state.ts";

export interface Chamber {
  state: ConsensusState;
  now: string;
  resolvers: Resolvers;
  gauge: Gauge;
}

/** A group's signals, read under one of their schemas. */
interface Scoring {
  schema: Schema;
  signals: Heard[];
  taken: number;
  resolutions: Resolution[];
  score: number;
  /** Why the policy allows no merge. */
  lacks: string[];
}

export function constrain(chamber: Chamber, group: Group): Run {
  const { state, now } = chamber;
  const screened = screen(state, group, now);
  const scorings = schemasIn(state, group, screened).map((schema) => scoreUnder(schema, group, screened, chamber));
  const [best] = scorings.sort(
    (a, b) => Number(a.lacks.length > 0) - Number(b.lacks.length > 0) || b.taken - a.taken || b.score - a.score,
  );
  return act(state, group, best as Scoring);
}

/** By name, so that it does not matter which spoke first. */
function schemasIn(state: ConsensusState, group: Group, screened: Heard[]): Schema[] {
  const counting = group.filter((_, index) => !screened[index]?.leftOut);
  const names = new Set((counting.length ? counting : group).map(({ schema }) => schema));
  return [...names].sort().map((name) => schemaOf(state, name));
}

function scoreUnder(schema: Schema, group: Group, screened: Heard[], chamber: Chamber): Scoring {
  const said: [Heard, JsonObject][] = [];
  const signals = group.map((signal, index) => {
    const heard = screened[index] as Heard;
    if (heard.leftOut) return heard;
    const facts = factsAs(chamber.state, signal, schema);
    if (!facts) return { ...heard, leftOut: `no mapping joins its schema, ${signal.schema}, to ${schema.name}` };
    said.push([heard, facts]);
    return signal.schema === schema.name ? heard : { ...heard, note: `mapped from ${signal.schema}` };
  });
  const resolutions = factsOf(schema.definition)
    .map((fact) => resolve(schema, fact, said, chamber))
    .filter(({ required, readings }) => required || readings.length);
  const required = resolutions.filter((each) => each.required);
  const agreed = required.filter(({ lack }) => !lack).length;
  const score = agreed / required.length;
  const { minScore, minSources } = policyOf(chamber.state).consensus;
  const lacks = [
    ...(said.length < minSources ? [`too few sources: ${said.length} taken, and the policy needs ${minSources}`] : []),
    ...(score < minScore
      ? [`${agreed} of ${counted(required.length, "required fact")} agreed, and the score must be ${minScore}`]
      : []),
  ];
  return { schema, signals, taken: said.length, resolutions, score, lacks };
}

function resolve({ definition }: Schema, fact: string, said: [Heard, JsonObject][], chamber: Chamber): Resolution {
  const spec = specOf(definition, fact);
  const resolver = resolverOf(chamber.resolvers, spec.type);
  const voices = said.flatMap(([{ source, by }, facts]) => {
    const value = own(facts, fact);
    return value === undefined ? [] : { source, family: by.family, value };
  });
  const { consensus } = policyOf(chamber.state);
  const agreement = agreementOf(voices, (a, b) => resolver.compare(a, b, spec, chamber.gauge), consensus);
  return { fact, type: spec.type, unit: spec.unit ?? null, required: definition.required.includes(fact), ...agreement };
}

function act(state: ConsensusState, group: Group, { schema, signals, resolutions, score, lacks }: Scoring): Run {
  const { families, agreement, minScore, minSources, budget } = policyOf(state).consensus;
  const merges = !lacks.length;
  const { request, reason } = merges
    ? { request: null, reason: "the policy is met" }
    : escalate(state, group, schema.name);
  const result = merges ? "merged" : request ? "escalated" : "degraded";
  const agreed = merges ? resolutions.filter(({ lack }) => !lack) : [];
  const disputed = resolutions.filter(({ lack, comparisons }) => lack && comparisons.some(({ agree }) => !agree));
  const policy = { families, agreement, minScore, minSources, budget };
  const audit = { signals, resolutions, policy, reasons: [...lacks, reason] };
  return {
    keys: keysOf(group),
    subject: group[0].subject,
    correlation: group[0].subject ? null : group[0].correlation,
    schema: schema.name,
    result,
    score,
    facts: Object.fromEntries(agreed.map(({ fact, value }) => [fact, value])),
    conflicts: disputed.map(({ fact, readings }) => ({ fact, readings })),
    baseline: result === "degraded" ? schema.baseline : null,
    request,
    confidence: merges ? pooledConfidence(state, audit) : null,
    audit,
  };
}
