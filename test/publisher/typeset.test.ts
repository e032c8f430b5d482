import fc from "fast-check";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { line } from "../../site/signed/parts.ts";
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

test("a quoted number leads to its computation, from prose, a caption and a formula", () => {
  const values = (name) => ({ value: 0.5, anchor: "S004.1", isTested: name === "a.b" });
  const page = htmlOf(
    typeset("{{a.c}} $x = {{a.b}}$\n\n![At {{a.b}}](evidence/a.png)", { scope: "s", under: 1, values }),
  );
  expect([...page.matchAll(/<a href="#S004.1"[^>]*>(.*?)<\/a>/g)].map(([, words]) => words)).toEqual([
    "0.5",
    "S004.1",
    "0.5",
  ]);
  expect(page).toMatch(
    /0\.5<\/a><span class="trace"> \(computed, not tested\).*<mn>0\.5<\/mn>.*<figcaption><strong>Figure 1\.<\/strong> At <a/s,
  );
});

test.each([
  String.raw`$\text{<img src=x onerror=alert(1)>}$`,
  String.raw`$\href{javascript:alert(1)}{x}$`,
  String.raw`$$x \tag{<img src=x>}$$`,
  String.raw`$\color{"><img src=x>}{x}$`,
  `<span data-formula="inline"><img src=x></span>`,
])("%s stays text", (text) => {
  const { document } = parseHTML(`<main>${html(text)}${htmlOf(...line(text))}</main>`);
  expect(document.querySelectorAll("img, [href]").length).toBe(0);
});
