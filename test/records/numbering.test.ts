import { expect, test } from "vitest";
import { htmlOf, typeset } from "../../tools/publisher/typeset.ts";
import { measureDraftStrictly } from "../../tools/records/draft.ts";
import { keysCited } from "../../tools/records/markdown/citations.ts";
import { readMarkdown } from "../../tools/records/markdown/read.ts";
import { nodesUnder, wordsOf } from "../../tools/records/markdown/walk.ts";
import { withNumbersWritten } from "../../tools/records/markdown/written-numbers.ts";

const PARTS = String.raw`
# 2. Method

![A map](evidence/sky.png){#fig:map}
![The power](figure:Power)

![A fit](evidence/fit.png)

| a |
| - |

Table: Costs {#tbl:costs}

$$a \label{first}$$

$$b$$ {#eq:second}
`;

test.each([
  ["@fig:map, @fig:power and @fig:fit.", "Figure 1, Figure 2 and Figure 3."],
  ["Fig. @fig:power; [-@fig:map]; [@tab:costs]", "Fig. 2; 1; Table 1"],
  ["@eq:first, Eq. @eq:second in @sec:method", "Equation (1), Eq. (2) in “2. Method”"],
  ["Eq. \\eqref{first}, or \\ref{eq:second}", "Eq. (1), or 2"],
])("%s", (typed, shown) => {
  const { tree, warnings } = readMarkdown(`${typed}\n${PARTS}`);
  const written = withNumbersWritten(`${typed}\n${PARTS}`);
  expect([wordsOf(tree.children[0]), written.split("\n")[0]].map((text) => text.replace(/\s/g, " "))).toEqual([
    shown,
    shown,
  ]);
  expect([wordsOf(tree).includes("{#"), written.includes("{#"), warnings]).toEqual([false, false, []]);
});

test("exported Markdown has an equation's number in a formula, and leaves code and an unknown label as typed", () => {
  const written = withNumbersWritten(`$x \\eqref{first}$ \`\\ref{first}\` \\ref{nope}\n${PARTS}`);
  expect(written.split("\n")[0]).toBe("$x \\text{(1)}$ `\\ref{first}` \\ref{nope}");
});

test("every reference on the page leads to its part, and an unknown one is answered", () => {
  const html = htmlOf(typeset(`[@fig:power; @tbl:costs] @eq:second @fig:nope\n${PARTS}`, { scope: "d", under: 2 }));
  const targets = html.match(/(?<=href="#)[^"]+/g);
  expect(targets.map((id) => html.includes(`id="${id}"`))).toEqual([true, true, true]);
  expect(html).toContain("@fig:nope names no part of this text. These exist: @fig:map, @fig:sky, @fig:power,");
});

test.each([
  ["It costs $5 [@a] or $6.", ["a"]],
  ["$x @b$, \\(y @c\\), `@d`, \\@e, f@g.org, <!-- @h --> @2019A&A...625A..48B.", ["2019A&A...625A..48B"]],
])("the rules and the reader find the same citations in %s", (text, keys) => {
  const read = nodesUnder(readMarkdown(text).tree).flatMap(({ items = [] }) => items.map(({ key }) => key));
  expect([keysCited(text), read]).toEqual([keys, keys]);
});

test.each(["$$\nx\n$$ {#eq:x}", "$$\nx$$", "$$ a\n= b $$", "\\[\nx\n=\ny\n\\]"])(
  "the rules see the headings around %j",
  (formula) => {
    const { sections } = measureDraftStrictly(`# One\n\n${formula}\n\n# Two\n\nText.\n`);
    expect(sections.map(({ heading }) => heading)).toEqual(["One", "Two"]);
  },
);
