import { canonicalJson } from "../log/canonical-json.ts";
import { isObject, type Json, own } from "./json.ts";
import type { Message } from "./messages.ts";

export const DEFAULT_TOLERANCE = 0.001;

/** Two numbers agree when they differ by at most the share `tolerance` of the larger. */
export function numbersAgree(a: number, b: number, tolerance = DEFAULT_TOLERANCE): boolean {
  return Math.abs(a - b) <= tolerance * Math.max(Math.abs(a), Math.abs(b));
}

/** Whatever has no tolerance agrees when it is equal as canonical JSON, in Unicode's composed form. */
export function sameValue(a: Json, b: Json): boolean {
  return canonicalJson(inNormalForm(a)) === canonicalJson(inNormalForm(b));
}

export function inNormalForm(value: Json): Json {
  if (Array.isArray(value)) return value.map(inNormalForm);
  if (!isObject(value)) return typeof value === "string" ? value.normalize() : value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key.normalize(), inNormalForm(part)]));
}

/**
 * Where a replayed value departs from the expected one. Keys that were not expected are passed over.
 * Two whole numbers are counts, and must be equal.
 */
export function departures(expected: Json, got: Json | undefined, tolerance?: number, name = ""): Message[] {
  if (got === undefined) return [{ code: "fact-missing", fact: name }];
  if (isObject(expected) && isObject(got)) {
    return Object.keys(expected)
      .sort()
      .flatMap((key) => departures(expected[key] ?? null, own(got, key), tolerance, name ? `${name}.${key}` : key));
  }
  if (Array.isArray(expected) && Array.isArray(got) && expected.length === got.length) {
    return expected.flatMap((item, index) => departures(item, got[index], tolerance, `${name}[${index}]`));
  }
  const measured =
    typeof expected === "number" && typeof got === "number" && !(Number.isInteger(expected) && Number.isInteger(got));
  if (measured ? numbersAgree(expected, got, tolerance) : sameValue(expected, got)) return [];
  return [{ code: "fact-differs", fact: name, got, expected }];
}
