import fc from "fast-check";
import { expect, test } from "vitest";
import { htmlOf, typeset } from "../../tools/publisher/typeset.ts";

const html = (markdown) => htmlOf(typeset(markdown, { scope: "s", under: 1 }));

test("a text is set the same whether or not it is spared the extensions", () => {
  const pieces = [..."ab x-:*_#>[]()^!.`/<1\n", "\n\n", "- ", "---", "[x]", "www", "http", "a.org", "math"];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 14 }), (parts) => {
      const text = parts.join("");
      // The first paragraph is all that differs, and its bar calls for the extensions.
      expect(html(`|\n\n${text}`).replace("|", "a")).toBe(html(`a\n\n${text}`));
    }),
    { seed: 7, numRuns: 500 },
  );
});
