import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, it } from "vitest";
import { isSameJson } from "../../tools/core/json.ts";
import { canonicalJson } from "../../tools/log/canonical-json.ts";
import { digestOf } from "../../tools/log/digest.ts";

it("sorts keys by code unit, keeps __proto__ and leaves out undefined", () => {
  const value = { ...JSON.parse('{"__proto__":1}'), 2: -0, 10: [], "\ufb33": 1e21, "😀": {}, gone: undefined };
  expect(canonicalJson(value)).toBe('{"10":[],"2":0,"__proto__":1,"😀":{},"\ufb33":1e+21}');
});

it.each([
  NaN,
  Infinity,
  -Infinity,
  "\ud800",
  { "\udc00": 1 },
  undefined,
  1n,
  new Map(),
  new Date(0),
  new Uint8Array(1),
])("refuses %o", (value) => {
  expect(() => canonicalJson([value])).toThrow(/cannot hold/);
});

it("keeps every value, whatever the order of its keys", () => {
  const reversed = (_key: string, value: unknown) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const property = fc.property(fc.json({ stringUnit: "binary" }), (text) => {
    const canonical = canonicalJson(JSON.parse(text));
    expect(JSON.parse(canonical)).toEqual(JSON.parse(text));
    expect(digestOf(JSON.parse(text, reversed))).toBe(createHash("sha256").update(canonical).digest("hex"));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it("`isSameJson` agrees with comparing two canonical texts", () => {
  // Few keys and values, so that many pairs are the same or nearly so.
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(0, -0, "0", null),
      fc.array(tie("value"), { maxLength: 2 }),
      tie("object"),
    ),
    object: fc.dictionary(
      fc.constantFrom("0", "length", "constructor", "__proto__"),
      fc.option(tie("value"), { nil: undefined }),
      { maxKeys: 2 },
    ),
  }));
  fc.assert(
    fc.property(value, value, (a, b) => {
      expect(isSameJson(a, b)).toBe(canonicalJson(a) === canonicalJson(b));
      expect(isSameJson(JSON.parse(canonicalJson(a)), a)).toBe(true);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
