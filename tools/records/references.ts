import type { IdLetter } from "../core/ids.ts";
import { isObject, own } from "../core/json.ts";
import { type AnyRecord, RECORD_SCHEMAS } from "./generated/schemas.ts";
import { fieldOf, narrow, pointerTo, resolve, type Schema, schemaNamed } from "./schema.ts";

/** A field that names another record, by its id or by its file name in the same submission. */
export interface Reference {
  pointer: string;
  value: string;
  /** What it may name. */
  letters: IdLetter[];
}

export function referencesIn(data: AnyRecord): Reference[] {
  return collect(data, schemaNamed(RECORD_SCHEMAS[data.kind]), "");
}

/** A copy with the values at these JSON pointers replaced. */
export function withValues<Data extends AnyRecord>(data: Data, values: Readonly<Record<string, string>>): Data {
  return replace(data, values, "") as Data;
}

function collect(value: unknown, schema: Schema, pointer: string): Reference[] {
  if (Array.isArray(value)) {
    return value.flatMap((item, index) => collect(item, resolve(schema.items), pointerTo(pointer, index)));
  }
  if (isObject(value)) {
    const narrowed = narrow(schema, value);
    return Object.keys(value).flatMap((key) => collect(value[key], fieldOf(narrowed, key), pointerTo(pointer, key)));
  }
  const letters = schema["x-refers"];
  return letters && typeof value === "string" ? [{ pointer, value, letters: [...letters] }] : [];
}

function replace(value: unknown, values: Readonly<Record<string, string>>, pointer: string): unknown {
  if (Array.isArray(value)) return value.map((item, index) => replace(item, values, pointerTo(pointer, index)));
  if (!isObject(value)) return own(values, pointer) ?? value;
  return Object.fromEntries(
    Object.keys(value).map((key) => [key, replace(value[key], values, pointerTo(pointer, key))]),
  );
}
