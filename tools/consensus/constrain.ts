// The constrainer. It reads typed facts and the policy, and nothing that anyone wrote in prose.

import { type JsonObject, own } from "../core/json.ts";
import { inWords, type Message } from "../core/messages.ts";
import { policyOf } from "../core/state.ts";
import { agreementOf } from "./agreement.ts";
import { pooledConfidence } from "./calibration.ts";
import type { MeasureDistance } from "./distances.ts";
import { escalate } from "./escalation.ts";
import { type Group, keysOf } from "./groups.ts";
import { factsAs } from "./mappings.ts";
import { type Resolvers, resolverOf } from "./resolvers.ts";
import { screen } from "./screening.ts";
import {
  type ConsensusState,
  factsOf,
  type Resolution,
  type Run,
  type Schema,
  type ScreenedSignal,
  schemaOf,
  specOf,
  withMessages,
} from "./state.ts";

export interface ConstrainerContext {
  state: ConsensusState;
  now: string;
  resolvers: Resolvers;
  measureDistance: MeasureDistance;
}

/** A group's signals, read under one of their schemas. */
interface Scoring {
  schema: Schema;
  signals: ScreenedSignal<Message>[];
  taken: number;
  resolutions: Resolution<Message>[];
  score: number;
  /** Why the policy allows no merge. */
  lacks: Message[];
}

/** A run with its explanations as sentences, for display. */
export function constrainInWords(context: ConstrainerContext, group: Group): Run {
  return withMessages(constrain(context, group), (message) => inWords(message));
}

export function constrain(context: ConstrainerContext, group: Group): Run<Message> {
  const { state, now } = context;
  const screened = screen(state, group, now);
  const scorings = schemasIn(state, group, screened).map((schema) => scoreUnder(schema, group, screened, context));
  const [best] = scorings.sort(
    (a, b) => Number(a.lacks.length > 0) - Number(b.lacks.length > 0) || b.taken - a.taken || b.score - a.score,
  );
  return act(state, group, best as Scoring);
}

/** By name, so that it does not matter which spoke first. */
function schemasIn(state: ConsensusState, group: Group, screened: ScreenedSignal<Message>[]): Schema[] {
  const counting = group.filter((_, index) => !screened[index]?.leftOut);
  const names = new Set((counting.length ? counting : group).map(({ schema }) => schema));
  return [...names].sort().map((name) => schemaOf(state, name));
}

function scoreUnder(
  schema: Schema,
  group: Group,
  screened: ScreenedSignal<Message>[],
  context: ConstrainerContext,
): Scoring {
  const said: [ScreenedSignal<Message>, JsonObject][] = [];
  const signals = group.map((signal, index): ScreenedSignal<Message> => {
    const screening = screened[index] as ScreenedSignal<Message>;
    if (screening.leftOut) return screening;
    const facts = factsAs(context.state, signal, schema);
    if (!facts) return { ...screening, leftOut: { code: "no-mapping", from: signal.schema, to: schema.name } };
    said.push([screening, facts]);
    return signal.schema === schema.name ? screening : { ...screening, note: { code: "mapped", from: signal.schema } };
  });
  const resolutions = factsOf(schema.definition)
    .map((fact) => resolve(schema, fact, said, context))
    .filter(({ required, readings }) => required || readings.length);
  const required = resolutions.filter((each) => each.required);
  const agreed = required.filter(({ lack }) => !lack).length;
  const score = agreed / required.length;
  const { minScore, minSources } = policyOf(context.state).consensus;
  const lacks: Message[] = [];
  if (said.length < minSources) lacks.push({ code: "too-few-sources", taken: said.length, needed: minSources });
  if (score < minScore) lacks.push({ code: "low-score", agreed, required: required.length, needed: minScore });
  return { schema, signals, taken: said.length, resolutions, score, lacks };
}

function resolve(
  { definition }: Schema,
  fact: string,
  said: [ScreenedSignal<Message>, JsonObject][],
  context: ConstrainerContext,
): Resolution<Message> {
  const spec = specOf(definition, fact);
  const resolver = resolverOf(context.resolvers, spec.type);
  const readings = said.flatMap(([{ source, by }, facts]) => {
    const value = own(facts, fact);
    return value === undefined ? [] : { source, family: by.family, value };
  });
  const { consensus } = policyOf(context.state);
  const agreement = agreementOf(readings, (a, b) => resolver.compare(a, b, spec, context.measureDistance), consensus);
  return { fact, type: spec.type, unit: spec.unit ?? null, required: definition.required.includes(fact), ...agreement };
}

function act(
  state: ConsensusState,
  group: Group,
  { schema, signals, resolutions, score, lacks }: Scoring,
): Run<Message> {
  const { families, agreement, minScore, minSources, budget } = policyOf(state).consensus;
  const merges = !lacks.length;
  const { request, reason } = merges
    ? { request: null, reason: { code: "policy-met" } as const }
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
