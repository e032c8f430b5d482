// The tests, results, verdicts and figures of a shift whose other fields may not be written yet.
import { isMap, isScalar, parseDocument } from "yaml";
import type { Diagnostic } from "../core/diagnostic.ts";
import type { Limits, ShiftRecord } from "../core/generated/types.ts";
import { FRONT_MATTER } from "./anchors.ts";
import { readRecord } from "./record.ts";

export interface WrittenCode {
  shift?: ShiftRecord;
  lineOf?(pointer: string): number;
  diagnostics: Diagnostic[];
}

const NEEDED = ["kind", "agent", "idea", "role", "tests", "results", "rulings", "figures"];
const STAND_IN = "handoff: { done: unknown, found: unknown, next: unknown }\n";

/** Gives nothing for a record with no results, verdicts or figures. */
export function codeWrittenIn(file: string, text: string, limits: Limits): WrittenCode | undefined {
  const [, opening, yaml = ""] = FRONT_MATTER.exec(text) ?? [];
  const { contents } = parseDocument(yaml, { schema: "failsafe", logLevel: "error" });
  if (!isMap(contents)) return undefined;
  const fields = contents.items.map(({ key }) => ({
    name: String(key).toLowerCase(),
    start: isScalar(key) ? (key.range?.[0] ?? 0) : 0,
  }));
  if (!fields.some(({ name }) => ["results", "rulings", "figures"].includes(name))) return undefined;
  // The other fields become empty lines, so that each line keeps its number.
  const kept = fields.map(({ name, start }, index) => {
    const field = yaml.slice(index ? start : 0, fields[index + 1]?.start);
    return NEEDED.includes(name) ? field : field.replace(/[^\n]/g, "");
  });
  const isPlain = !contents.flow && !/^[ \t]+\S/.test(yaml);
  const reduced = isPlain ? `${opening}${kept.join("")}${STAND_IN}---\n` : text;
  const { record, diagnostics } = readRecord(file, new TextEncoder().encode(reduced), limits);
  if (record?.data.kind !== "shift") return { diagnostics };
  return { shift: record.data, lineOf: (pointer) => record.locate(pointer).line ?? 1, diagnostics };
}
