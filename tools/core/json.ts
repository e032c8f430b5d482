export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A key's value, unless the object only inherits it: keys such as `constructor` come from untrusted files. */
export function own<T>(object: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** Whether two values have the same canonical JSON, found without writing either. So a key with no value counts as absent. */
export function isSameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => isSameJson(item, b[index]));
  if (!isObject(a) || !isObject(b)) return false;
  return (
    Object.keys(a).every((key) => isSameJson(a[key], own(b, key))) &&
    Object.keys(b).every((key) => b[key] === undefined || Object.hasOwn(a, key))
  );
}

/** What a program printed, or undefined if that is not JSON. Python prints NaN and Infinity where JavaScript prints null. */
export function printedJson(output: string): unknown {
  try {
    // An escape is matched, as is each quote, so that what stands inside a string is left alone.
    let inString = false;
    return JSON.parse(
      output.replace(/\\.|"|NaN|-?Infinity/g, (token) => {
        if (token === '"') inString = !inString;
        return inString || /^["\\]/.test(token) ? token : "null";
      }),
    );
  } catch {
    return undefined;
  }
}
