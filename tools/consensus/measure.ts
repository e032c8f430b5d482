// All that the rules need of a signal and cannot work out from the log: taken once, as it lands.
import type { Embedding, SignalRecord } from "../core/generated/types.ts";
import type { JsonObject } from "../core/json.ts";
import { canonicalJson } from "../log/canonical-json.ts";
import { canonicalFacts, type Fault } from "./canonical.ts";
import { LOCATOR_FORMS, scopeFault } from "./locators.ts";
import type { Resolvers } from "./resolvers.ts";
import type { Schema, Signal } from "./state.ts";

export interface SignalMeasure extends Pick<Signal, "matches" | "unembedded"> {
  /** Any fault refuses the signal, so the log holds none. */
  faults: Fault[];
  /** How to undo what the reducer did to the record, since its author signed it as it was. */
  submitted: { facts: JsonObject; unhashed: number[]; embeddings: number };
}

/** What measuring a signal needs from outside the log. */
export interface MeasureContext {
  schema: Pick<Schema, "definition"> | undefined;
  resolvers: Resolvers;
  file(path: string): { bytes: Uint8Array; sha256: string } | undefined;
  /** The models to ask for a vector. One that is down gives undefined. */
  embedders: { model: string; embed(text: string): Promise<number[] | undefined> }[];
  /** The earlier signals that it could be grouped with. */
  neighbours(): { id: string; embeddings: Embedding[] }[];
  similarity: number;
}

/** The record as it is filed: canonical facts, every hash, and a vector from each embedder. */
export async function measureSignal(
  record: SignalRecord,
  context: MeasureContext,
): Promise<{ filed: SignalRecord; measured: SignalMeasure }> {
  const { facts, faults } = context.schema
    ? await canonicalFacts(context.schema.definition, record.facts, context.resolvers)
    : { facts: record.facts, faults: [] };
  faults.push(...(await scopeFaults(record, context)));
  const evidence = record.evidence.map((pointer) => {
    const sha256 = pointer.sha256 ?? context.file(pointer.id)?.sha256;
    return { ...pointer, ...(sha256 && { sha256 }) };
  });
  const { embeddings, unembedded } = await embed({ ...record, facts }, faults.length ? [] : context.embedders);
  const filed = { ...record, facts, evidence, ...(embeddings.length && { embeddings }) };
  const unhashed = record.evidence.flatMap(({ sha256 }, index) => (sha256 ? [] : index));
  const submitted = { facts: record.facts, unhashed, embeddings: record.embeddings?.length ?? 0 };
  return { filed, measured: { faults, matches: matchesOf(filed, context), unembedded, submitted } };
}

export function asSubmitted({ embeddings = [], ...filed }: SignalRecord, { submitted }: SignalMeasure): SignalRecord {
  const evidence = filed.evidence.map(({ sha256, ...pointer }, index) =>
    submitted.unhashed.includes(index) ? pointer : { ...pointer, sha256 },
  );
  const own = embeddings.slice(0, submitted.embeddings);
  return { ...filed, facts: submitted.facts, evidence, ...(own.length && { embeddings: own }) };
}

async function scopeFaults({ evidence }: SignalRecord, context: MeasureContext): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (const [index, pointer] of evidence.entries()) {
    const file = context.file(pointer.id);
    const fault = file && (await scopeFault(pointer, file.bytes));
    if (!fault) continue;
    faults.push({
      pointer: `/evidence/${index}`,
      rule: "evidence-out-of-scope",
      message: `this ${pointer.kind} pointer is out of scope in ${pointer.id}: ${fault}`,
      mend: `Point inside the file. This kind takes ${LOCATOR_FORMS[pointer.kind]}.`,
    });
  }
  return faults;
}

/** As in the signal's schema, which the filed record must still fit. */
const MOST_VECTORS = 8;

/** The body is never embedded: prose has no way to reach a decision. */
async function embed(
  { schema, subject, facts, embeddings: given = [] }: SignalRecord,
  embedders: MeasureContext["embedders"],
): Promise<{ embeddings: Embedding[]; unembedded: string[] }> {
  const text = [schema, subject, canonicalJson(facts)].filter(Boolean).join("\n");
  const lacking = embedders.filter(({ model }) => !given.some((each) => each.model === model));
  const wanted = lacking.slice(0, MOST_VECTORS - given.length);
  const answers = await Promise.all(wanted.map(async ({ model, embed }) => ({ model, vector: await embed(text) })));
  return {
    embeddings: [...given, ...answers.flatMap(({ model, vector }) => (vector ? { model, vector } : []))],
    unembedded: answers.flatMap(({ model, vector }) => (vector ? [] : model)),
  };
}

function matchesOf(
  { subject, correlation, embeddings = [] }: SignalRecord,
  context: MeasureContext,
): Signal["matches"] {
  const neighbours = !subject && correlation && embeddings.length ? context.neighbours() : [];
  const near = ({ model, vector }: Embedding): string[] =>
    neighbours
      .filter((other) => {
        const theirs = other.embeddings.findLast((each) => each.model === model);
        return theirs && cosine(vector, theirs.vector) >= context.similarity;
      })
      .map(({ id }) => id);
  return Object.fromEntries(embeddings.map((embedding) => [embedding.model, near(embedding)]));
}

/** NaN, which passes no threshold, for a vector of zeros or two of different lengths. */
function cosine(a: number[], b: number[]): number {
  const dot = (x: number[], y: number[]): number => x.reduce((sum, value, index) => sum + value * (y[index] ?? 0), 0);
  return a.length === b.length ? Number((dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b))).toFixed(9)) : Number.NaN;
}
