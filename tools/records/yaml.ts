import type { Diagnostic } from "../core/diagnostic.ts";
import type { Limits } from "../core/generated/types.ts";
import type { JsonObject } from "../core/json.ts";
import { filledFrom } from "../core/rule-sets.ts";
import type { Span } from "./front-matter.ts";
import type { SchemaName } from "./generated/schemas.ts";
import { VALIDATORS } from "./generated/validators.ts";
import { schemaNamed } from "./schema.ts";
import { openSource, type Source } from "./source.ts";
import { isBlank } from "./spelling.ts";
import { type Place, Typing } from "./typing.ts";
import { explainViolation } from "./violations.ts";
import { readWritten, type WrittenMap } from "./written.ts";

/** A JSON pointer's line in the source, or that of its nearest parent that was written. */
export type Locate = (pointer: string) => { line: number; excerpt: string };

const NOWHERE: Locate = () => ({ line: 1, excerpt: "" });

/** Reads a whole YAML file by a schema. `data` is present when it is valid but for unknown and duplicate keys. */
export function readYaml<Data = JsonObject>(
  schemaName: SchemaName,
  file: string,
  bytes: Uint8Array,
  limits: Limits,
  defaults: JsonObject = {},
): { data?: Data; diagnostics: Diagnostic[]; locate: Locate } {
  const { source, diagnostics } = openSource(file, bytes, limits);
  if (!source) return { diagnostics, locate: NOWHERE };
  const map = readMapping(source, { start: 0, end: source.text.length }, limits);
  const read = map ? applySchema<Data>(schemaName, map, source, defaults) : { locate: NOWHERE };
  return { ...read, diagnostics: source.diagnostics };
}

export function readMapping(source: Source, span: Span, limits: Limits): WrittenMap | undefined {
  const root = readWritten(source, span, limits);
  if (!root || root.shape === "map") return root;
  if (isBlank(root)) return { shape: "map", entries: [], flow: false, start: 0, end: 0 };
  source.report(root.start, {
    rule: "wrong-type",
    message: "The YAML is not a mapping of keys to values.",
    mend: "Write one `key: value` a line, with a space after the colon.",
  });
  return undefined;
}

export function applySchema<Data>(
  name: SchemaName,
  map: WrittenMap,
  source: Source,
  defaults: JsonObject = {},
): { data?: Data; locate: Locate } {
  const typing = new Typing(source);
  const { places, misspelt } = typing;
  const data = filledFrom(typing.value(map, schemaNamed(name), "", map.start), defaults) as JsonObject;
  const locate: Locate = (pointer) => source.at(offsetOf(pointer, places));
  const validate = VALIDATORS[name];
  if (validate(data)) return { data: data as Data, locate };
  for (const error of validate.errors ?? []) {
    const found = explainViolation(error, data, places);
    if (!found || (error.keyword === "required" && misspelt.has(found.pointer))) continue;
    source.report(offsetOf(found.pointer, places), found.problem);
  }
  return { locate };
}

function offsetOf(pointer: string, places: ReadonlyMap<string, Place>): number {
  return places.get(pointer)?.offset ?? offsetOf(pointer.slice(0, Math.max(pointer.lastIndexOf("/"), 0)), places);
}
