/**
 * RFC 8785, the JSON Canonicalization Scheme: one spelling for each JSON value, so that it can be hashed and signed.
 *
 * No whitespace (§3.2.1). Strings and numbers as ECMAScript's JSON.stringify writes them (§3.2.2). Object keys sorted
 * by UTF-16 code unit (§3.2.3). A key whose value is `undefined` is left out. Anything else that JSON cannot hold
 * throws, because two different values must never share a spelling.
 */
export function canonicalJson(value: unknown): string {
  switch (typeof value) {
    case "string":
      if (!NEEDS_CARE.test(value)) return `"${value}"`;
      if (!value.isWellFormed()) throw new TypeError("Canonical JSON cannot hold text with a lone surrogate.");
      return JSON.stringify(value);
    case "number":
      if (!Number.isFinite(value)) throw new TypeError(`Canonical JSON cannot hold ${value}.`);
      return String(value);
    case "boolean":
      return String(value);
    case "object":
      if (value === null) return "null";
      return Array.isArray(value) ? canonicalArray(value) : canonicalObject(value);
    default:
      throw new TypeError(`Canonical JSON cannot hold a value of type ${typeof value}.`);
  }
}

/** Text with none of these needs no escape: a quote, a backslash, a control or a surrogate. */
const NEEDS_CARE = /[^ !#-[\]-\ud7ff\ue000-\uffff]/;

function canonicalArray(items: readonly unknown[]): string {
  let text = "";
  for (const item of items) text += `${text && ","}${canonicalJson(item)}`;
  return `[${text}]`;
}

// Written straight to text: a rebuilt object would put the key "2" before "10", and could lose "__proto__".
function canonicalObject(object: object): string {
  const tag = Object.prototype.toString.call(object);
  if (tag !== "[object Object]") throw new TypeError(`Canonical JSON cannot hold ${tag}.`);
  let text = "";
  for (const key of Object.keys(object).sort()) {
    const member = (object as Record<string, unknown>)[key];
    if (member !== undefined) text += `${text && ","}${canonicalJson(key)}:${canonicalJson(member)}`;
  }
  return `{${text}}`;
}
