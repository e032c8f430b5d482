// From a file's bytes to its canonical content, and to the change that the rules and the log see.

import type { Diagnostic } from "../core/diagnostic.ts";
import type { Limits } from "../core/generated/types.ts";
import { libraryText } from "../core/library.ts";
import type { RuleSet } from "../core/rule-sets.ts";
import { sha256Hex } from "../log/digest.ts";
import { bodyWithIds, type NamedLinks } from "../records/imported-links.ts";
import { readLibrary } from "../records/library.ts";
import { readPolicy, readYaml } from "../records/policy.ts";
import {
  type AnyRecord,
  type Locate,
  type ParsedRecord,
  readRecord,
  recordDigest,
  writeRecord,
} from "../records/record.ts";
import { withValues } from "../records/references.ts";
import { readText } from "../records/text.ts";
import type { LedgerChange } from "./changes.ts";
import type { AnyFiledKind } from "./kinds.ts";
import { measuresOf } from "./measures.ts";
import type { Place, PlaceKind } from "./write-set.ts";

export interface ParsedFile {
  change: LedgerChange;
  /** The bytes that the ledger stores. */
  content: Uint8Array;
  locate?: Locate;
  /** Its free text, with the line on which each piece starts. */
  prose?: { text: string; line: number }[];
}

export type FixedPlace = Place & { kind: PlaceKind };

const encoder = new TextEncoder();

/** A file that stays where it is written. */
export function readInPlace(
  path: string,
  place: FixedPlace,
  bytes: Uint8Array,
  limits: Limits,
  rules: RuleSet,
): { parsedFile?: ParsedFile; diagnostics: Diagnostic[] } {
  const file = `ledger/${path}`;
  const parsed = (content: Uint8Array, data: object, measured: object, digest?: string): ParsedFile => {
    const sha256 = sha256Hex(content);
    const source = { path, digest: digest ?? sha256 };
    const change = {
      kind: place.kind,
      id: null,
      subject: place.subject,
      source,
      data,
      measured,
      files: { [path]: sha256 },
    };
    return { change: change as LedgerChange, content };
  };
  if (place.kind === "evidence-file")
    return { parsedFile: parsed(bytes, {}, { bytes: bytes.length }), diagnostics: [] };
  if (place.kind === "person" || place.kind === "revision") {
    const { record, diagnostics } = readRecord(file, bytes, limits, place.kind === "person" ? "person" : "idea");
    if (!record) return { diagnostics };
    const { data, body } = record;
    const read = parsed(encoder.encode(writeRecord(data, body)), livingData(data, place), {}, recordDigest(data, body));
    return { parsedFile: { ...read, ...placesIn(record) }, diagnostics };
  }
  const { text, diagnostics } = readText(file, bytes);
  if (text === undefined) return { diagnostics };
  const content = encoder.encode(text);
  if (place.kind === "policy") {
    const { policy, diagnostics, locate } = readPolicy(file, bytes, limits, rules);
    return { ...(policy && { parsedFile: { ...parsed(content, policy, {}), locate } }), diagnostics };
  }
  if (place.kind === "fact-schema") {
    const { data: definition, diagnostics, locate } = readYaml("fact-schema", file, bytes, limits);
    return { ...(definition && { parsedFile: { ...parsed(content, { definition }, {}), locate } }), diagnostics };
  }
  if (place.kind === "library") {
    const read = readLibrary(text);
    if ("problem" in read) return { diagnostics: [{ ...read.problem, level: "error", file, line: read.line }] };
    const canonical = encoder.encode(libraryText(read.library));
    return { parsedFile: parsed(canonical, {}, { keys: Object.keys(read.library) }), diagnostics };
  }
  if (place.kind !== "draft") return { parsedFile: parsed(content, {}, {}), diagnostics };
  return {
    parsedFile: { ...parsed(content, {}, measuresOf(rules).draft(text)), prose: [{ text, line: 1 }] },
    diagnostics,
  };
}

/** An inbox record under its id. `links` gives the ids of the records that it names by file name, by pointer. */
export function readFiled(
  path: string,
  record: ParsedRecord,
  kind: AnyFiledKind,
  id: string,
  links: NamedLinks,
  rules: RuleSet,
): ParsedFile {
  const linked = Object.entries(links);
  const filed = withValues(record.data, Object.fromEntries(linked.map(([pointer, link]) => [pointer, link.id])));
  const names = Object.fromEntries(linked.map(([pointer, link]) => [pointer, link.name]));
  const body = rules.importedLinks && filed.kind === "idea" ? bodyWithIds(record.body, links) : record.body;
  const content = encoder.encode(writeRecord(filed, body));
  const logged = kind.logged(withoutOwnKeys(filed), body, measuresOf(rules));
  const place = kind.place(logged.data, id);
  const source = { path, digest: recordDigest(record.data, record.body), ...(linked.length && { names }) };
  const files = { ...(place.removes && { [place.removes]: null }), [place.path]: sha256Hex(content) };
  const change = { kind: filed.kind, id, subject: place.subject, source, ...logged, files };
  return { change: change as LedgerChange, content, ...placesIn(record) };
}

function livingData(record: AnyRecord, place: FixedPlace): object {
  if (record.kind === "idea") return { proposer: record.agent, title: record.title, dependsOn: record.dependsOn ?? [] };
  const { kind: _, ...person } = withoutOwnKeys(record);
  return { ...person, handle: place.name };
}

/** Keys that start with `x-` are the user's own: the file keeps them, and no rule sees them. */
export function withoutOwnKeys(record: AnyRecord): AnyRecord {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !key.startsWith("x-"))) as unknown as AnyRecord;
}

function placesIn({ data, locate, body, bodyLine }: ParsedRecord): Pick<ParsedFile, "locate" | "prose"> {
  const { done, found } = (data.kind === "shift" && data.handoff) || {};
  const handoff = Object.entries({ done, found }).flatMap(([key, text]) =>
    text ? [{ text, line: locate(`/handoff/${key}`).line }] : [],
  );
  return { locate, prose: [...handoff, { text: body, line: bodyLine }] };
}
