import fc from "fast-check";
import { expect, test } from "vitest";
import { writeRecord } from "../../tools/records/record.ts";
import { remarksOf } from "../../tools/records/remarks.ts";

test("a handoff is shown as it was written, whatever in it looks like YAML", () => {
  const pieces = [..."a1 :#-|'\"\n\u2028", "\n\n", "---", "reason: ", "2026-07-01", "null", "0x1f"];
  const words = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(fc.record({ done: words, found: words, next: words }), words, (handoff, other) => {
      const data = { kind: "shift", agent: "ada", idea: "I001", role: "M0", handoff, "x-note": other };
      expect(remarksOf(writeRecord(data, "reason: none\n"))).toEqual(handoff);
    }),
    { seed: 7, numRuns: 500 },
  );
});
