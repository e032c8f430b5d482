// `gatebook check` in a copy that has no log. A signal can still be held against the schemas and evidence in the copy.
import type { Fault } from "../consensus/canonical.ts";
import { measureSignal } from "../consensus/measure.ts";
import { RESOLVERS } from "../consensus/resolvers.ts";
import { type Diagnostic, hasErrors } from "../core/diagnostic.ts";
import type { FactSchema, SignalRecord } from "../core/generated/types.ts";
import { own } from "../core/json.ts";
import type { Offer } from "../ledger/offer.ts";
import { sha256Hex } from "../log/digest.ts";
import { readRecord } from "../records/record.ts";
import { readYaml } from "../records/yaml.ts";
import { readConfined } from "../store/confined.ts";
import { fromRoot } from "../store/log-files.ts";
import type { Result } from "../writer/results.ts";
import type { Manifest } from "./scratch.ts";

type Read = (path: string) => Uint8Array | undefined;

export async function checkBlind(root: string, { source, changes }: Offer, manifest: Manifest): Promise<Result> {
  const read: Read = (path) =>
    changes.find((change) => change.path === path)?.bytes ??
    (own(manifest.given, path) && readConfined(root, fromRoot(path)));
  const diagnostics: Diagnostic[] = [];
  for (const { path, bytes } of changes) {
    if (!bytes || !path.startsWith("inbox/")) continue;
    const file = fromRoot(path);
    const { record, diagnostics: found } = readRecord(file, bytes, manifest.limits);
    diagnostics.push(...found);
    if (record?.data.kind !== "signal") continue;
    for (const { pointer, ...problem } of await faultsOf(record.data, read, manifest))
      diagnostics.push({ ...problem, level: "error", file, ...record.locate(pointer) });
  }
  return { source, result: hasErrors(diagnostics) ? "refused" : "landed", ids: [], diagnostics };
}

async function faultsOf(signal: SignalRecord, read: Read, { limits }: Manifest): Promise<Fault[]> {
  const text = read(`facts/${signal.schema}.yaml`);
  const definition = text && readYaml<FactSchema>("fact-schema", "", text, limits).data;
  const { measured } = await measureSignal(signal, {
    schema: definition && { definition },
    resolvers: RESOLVERS,
    file(path) {
      const bytes = read(path);
      return bytes && { bytes, sha256: sha256Hex(bytes) };
    },
    embedders: [],
    neighbours: () => [],
    similarity: 1,
  });
  const absent = (pointer: string, rule: string, what: string): Fault => ({
    pointer,
    rule,
    message: `this copy has no ${what}`,
    mend: "Name one that your pack lists.",
  });
  return [
    ...(definition ? [] : [absent("/schema", "unknown-schema", `fact schema ${signal.schema}`)]),
    ...measured.faults,
    ...signal.evidence.flatMap(({ id }, index) =>
      read(id) ? [] : absent(`/evidence/${index}`, "evidence-missing", `evidence file ${id}`),
    ),
  ];
}
