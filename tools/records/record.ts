import type { Diagnostic } from "../core/diagnostic.ts";
import type { Limits } from "../core/generated/types.ts";
import { digestOf } from "../log/digest.ts";
import { writeYaml } from "./canonical.ts";
import { splitFrontMatter } from "./front-matter.ts";
import { type AnyRecord, RECORD_SCHEMAS } from "./generated/schemas.ts";
import { described, unknownWord } from "./problems.ts";
import { schemaNamed } from "./schema.ts";
import { openSource, type Source } from "./source.ts";
import { fold, isBlank, matchWord } from "./spelling.ts";
import { withLineFeeds } from "./text.ts";
import { missingKey } from "./violations.ts";
import { blankAt, type WrittenMap } from "./written.ts";
import { applySchema, type Locate, readMapping } from "./yaml.ts";

export type { AnyRecord, Locate };
export type RecordKind = AnyRecord["kind"];
export const RECORD_KINDS = Object.keys(RECORD_SCHEMAS) as RecordKind[];

export interface ParsedRecord {
  data: AnyRecord;
  body: string;
  /** The line of the file on which the body starts. */
  bodyLine: number;
  locate: Locate;
}

/**
 * Reads a record, with every fault at once. `record` is present when the data is valid but for unknown and duplicate
 * keys, so that the rules can add their own diagnostics. `impliedKind` is the kind that the file's path demands.
 */
export function readRecord(
  file: string,
  bytes: Uint8Array,
  limits: Limits,
  impliedKind?: RecordKind,
): { record?: ParsedRecord; diagnostics: Diagnostic[] } {
  const { source, diagnostics } = openSource(file, bytes, limits);
  if (!source) return { diagnostics };
  const record = parseRecord(source, limits, impliedKind);
  return { ...(record && { record }), diagnostics: source.diagnostics };
}

/** A record in canonical form. */
export function writeRecord(data: AnyRecord, body: string): string {
  return `---\n${writeYaml(data, schemaNamed(RECORD_SCHEMAS[data.kind]))}---\n${withLineFeeds(body)}`;
}

/** The digest is over data and body, so it does not depend on how the YAML was typed. */
export function recordDigest(data: AnyRecord, body: string): string {
  return digestOf({ data, body });
}

function parseRecord(source: Source, limits: Limits, impliedKind?: RecordKind): ParsedRecord | undefined {
  const parts = splitFrontMatter(source);
  const written = parts && readMapping(source, parts.yaml, limits);
  if (!parts || !written) return undefined;
  const map = impliedKind ? withKind(written, impliedKind) : written;
  const kind = kindOf(map, source, impliedKind);
  if (!kind) return undefined;
  const { data, locate } = applySchema<AnyRecord>(RECORD_SCHEMAS[kind], map, source);
  const bodyLine = source.at(parts.bodyStart - 1).line + 1;
  return data && { data, body: source.text.slice(parts.bodyStart), bodyLine, locate };
}

function withKind(map: WrittenMap, kind: RecordKind): WrittenMap {
  const entries = map.entries.filter(({ key, value }) => fold(key.text) !== "kind" || !isBlank(value));
  if (entries.some(({ key }) => fold(key.text) === "kind")) return map;
  const blank = blankAt(map.start);
  return { ...map, entries: [{ key: { ...blank, text: "kind" }, value: { ...blank, text: kind } }, ...entries] };
}

function kindOf(map: WrittenMap, source: Source, impliedKind?: RecordKind): RecordKind | undefined {
  const entry = map.entries.find(({ key }) => fold(key.text) === "kind");
  if (!entry || isBlank(entry.value)) {
    source.report(entry?.key.start ?? map.start, missingKey("/kind", { enum: RECORD_KINDS }));
    return undefined;
  }
  const given = entry.value.shape === "text" ? entry.value.text : entry.value.shape === "list" ? [] : {};
  const kind = typeof given === "string" && matchWord(given, impliedKind ? [impliedKind] : RECORD_KINDS);
  if (kind) return kind as RecordKind;
  source.report(
    entry.key.start,
    impliedKind
      ? {
          rule: "wrong-kind",
          message: `A file at this path has the kind \`${impliedKind}\`, not ${described(given)}.`,
          mend: `Write \`kind: ${impliedKind}\`, or move the record to ledger/inbox/.`,
        }
      : unknownWord("kind", given, RECORD_KINDS),
  );
  return undefined;
}
