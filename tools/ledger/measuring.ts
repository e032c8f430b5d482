// Between `prepare` and `judge`: what signals and fact schemas need of evidence, vectors and libraries is measured
// into their changes. `decide` then reads only that, and `verify --replay` measures it again.
import { measureSchema } from "../consensus/canonical.ts";
import { schemaNameOf } from "../consensus/fact-schema.ts";
import { type MeasureContext, measureSignal, type SignalMeasure } from "../consensus/measure.ts";
import { signalKind } from "../consensus/signal.ts";
import { poolOf, signalPath, signalsIn } from "../consensus/state.ts";
import { writtenBy } from "../core/entry.ts";
import { DEFAULT_POLICY } from "../core/generated/default-policy.ts";
import type { Embedder, SignalRecord } from "../core/generated/types.ts";
import type { RuleSet } from "../core/rule-sets.ts";
import { policyOf, rulesOf } from "../core/state.ts";
import { sha256Hex } from "../log/digest.ts";
import { readRecord, writeRecord } from "../records/record.ts";
import type { LedgerChange } from "./changes.ts";
import { measuresOf } from "./measures.ts";
import { type ParsedFile, withoutOwnKeys } from "./parsed-file.ts";
import type { Prepared } from "./prepare.ts";
import type { State } from "./state.ts";

export interface Outside {
  /** A file that has landed, by its path under `ledger/`. */
  read(path: string): Uint8Array | undefined;
  /** Absent in a dry run, which uses no network. */
  embed?(embedder: Embedder, text: string): Promise<number[] | undefined>;
}

/** Changes the prepared submission in place. Its digest stays that of what was submitted, so signatures still hold. */
export async function measure(state: State, prepared: Prepared, outside: Outside): Promise<void> {
  const { changes } = prepared.submission;
  const contentOf = (path: string): Uint8Array | undefined => {
    const brought = changes.find((change) => change.files[path]);
    if (brought) return prepared.parsedFiles.get(brought.source?.path ?? "")?.content;
    return state.files.get(path)?.redacted === false ? outside.read(path) : undefined;
  };
  for (const [index, change] of changes.entries()) {
    if (change.kind === "fact-schema")
      change.measured = { schema: await measureSchema(change.data.definition, measuresOf(rulesOf(state)).facts) };
    const parsedFile = change.kind === "signal" && prepared.parsedFiles.get(change.source?.path ?? "");
    const record = parsedFile && signalIn(parsedFile.content);
    if (!parsedFile || !record) continue;
    const context = measureContextFor(state, record.data, changes.slice(0, index), { ...outside, read: contentOf });
    const { filed, measured } = await measureSignal(record.data, context);
    Object.assign(parsedFile, asFiled(change, filed, record.body, measured, rulesOf(state)));
    changes[index] = parsedFile.change;
  }
}

/** `earlier` are the changes before it in its own submission. */
export function measureContextFor(
  state: State,
  signal: SignalRecord,
  earlier: LedgerChange[],
  { read, embed }: Outside,
): MeasureContext {
  const { embedders, similarity } = policyOf(state).consensus;
  const brought = earlier.filter((change) => change.kind === "fact-schema");
  const pool = poolOf(signal);
  const files = new Map<string, ReturnType<MeasureContext["file"]>>();
  return {
    schema:
      state.factSchemas.get(signal.schema) ??
      brought.find((change) => schemaNameOf(change) === signal.schema && !change.measured.schema?.faults.length)?.data,
    resolvers: measuresOf(rulesOf(state)).facts,
    similarity,
    file(path) {
      const sha256 = state.files.get(path)?.sha256 ?? earlier.find((change) => change.files[path])?.files[path];
      const bytes = sha256 && path.startsWith("evidence/") && !files.has(path) && read(path);
      if (bytes) files.set(path, { bytes, sha256 });
      return files.get(path);
    },
    embedders: embed ? embedders.map((each) => ({ model: each.model, embed: (text) => embed(each, text) })) : [],
    neighbours: () =>
      [
        ...signalsIn(state, pool),
        ...earlier.filter(({ kind, subject }) => kind === "signal" && subject === pool),
      ].flatMap(({ id }) => (id ? { id, embeddings: signalIn(read(signalPath(id)))?.data.embeddings ?? [] } : [])),
  };
}

/** A signal's change and content once the reducer has put its facts in canonical form, and added hashes and vectors. */
export function asFiled(
  submitted: LedgerChange,
  filed: SignalRecord,
  body: string,
  signal: SignalMeasure,
  rules: RuleSet,
): Pick<ParsedFile, "change" | "content"> {
  const content = new TextEncoder().encode(writeRecord(filed, body));
  const { path, sha256 } = writtenBy(submitted);
  const { data } = signalKind.logged(withoutOwnKeys(filed) as SignalRecord, body, measuresOf(rules));
  const change = {
    ...submitted,
    data,
    measured: { signal, unmeasured: sha256 },
    files: { [path]: sha256Hex(content) },
  };
  return { change: change as LedgerChange, content };
}

/** Vectors may take a filed signal past the limit on what can be submitted. */
const ANY_SIZE = { ...DEFAULT_POLICY.limits, recordKiB: Number.POSITIVE_INFINITY, depth: 256 };

export function signalIn(bytes: Uint8Array | undefined): { data: SignalRecord; body: string } | undefined {
  const record = bytes && readRecord("", bytes, ANY_SIZE).record;
  return record?.data.kind === "signal" ? { data: record.data, body: record.body } : undefined;
}
