import { expect, it } from "vitest";
import { ODD_TEXTS } from "../../bench/speed/odd-texts.js";
import { formulaHtml } from "../../tools/publisher/formula.ts";
import { htmlOf, plainTextWarningsIn, typeset } from "../../tools/publisher/typeset.ts";
import { excessInText } from "../../tools/records/markdown/limits.ts";
import { readMarkdown } from "../../tools/records/markdown/read.ts";

const warningsOf = (text) =>
  plainTextWarningsIn(Buffer.from(htmlOf(typeset(text, { path: "ideas/I007/idea.md", scope: "s", under: 1 }))));
const excessIn = (text) => excessInText(text, text);

it.each([
  ["stars round a letter", 25_000, "marks"],
  ["quotes in quotes", 25_000, "nested"],
  ["footnotes", 25_000, "footnotes"],
  ["a long sum", 25_000, "marks"],
  ["emphasis in emphasis", 1000, "nested"],
  ["lists in lists", 100, "nested"],
  ["indented lists", 5000, "nested"],
  ["many lists", 50_000, "lines"],
  ["many quotes", 10_000, "block quotes"],
  ["lists with sublists", 20_000, "lists"],
  ["lazy lines", 25_000, "lines"],
  ["pictures in pictures", 25_000, "marks"],
  ["titles never closed", 25_000, "marks"],
  ["comments never closed", 25_000, "marks"],
  ["a dotted address", 25_000, "addresses"],
  ["a table of missing cells", 2000, "cells"],
  ["one long definition, often", 5000, "very often"],
  ["spaces in a caption", 25_000, "white space"],
])("%s, at %i characters, is plain text under a warning that names its record", (name, size, why) => {
  expect(warningsOf(ODD_TEXTS[name](size))).toEqual([
    expect.stringMatching(`^ledger/ideas/I007/idea.md is shown as plain text, since it .*${why}`),
  ]);
});

it("loses none of a plain text, and lets no text feign the warning", () => {
  const text = `${"> ".repeat(99)}<b>`;
  expect(htmlOf(typeset(text, { scope: "s", under: 1 }))).toContain(`<pre>${text.replace("<", "&#x3C;")}</pre>`);
  expect(warningsOf('<p class="caution" data-plain-text>a</p>')).toEqual([]);
});

it.each([
  ["a comment", "<!--\n```\n-->\n"],
  ["an indented fence", " ```\n```\n"],
  ["a line of code", "``` a ```\n"],
  ["a fence that is closed after a carriage return", "```\r```\r"],
])("is not blinded by a fence that opens nothing, in %s", (_, opening) => {
  expect(excessIn(opening + ODD_TEXTS["a long sum"](25_000))).toContain("marks");
});

it.each(["| a*b*c |\n", "    - a*b*c\n", "2. a*b*c\n"])(
  "is not blinded by lines that only look like blocks: %j",
  (line) => {
    expect(excessIn(`a\n${line.repeat(2000)}`)).toContain("marks");
  },
);

it("reads a scientific text of a record's full size as Markdown", () => {
  const times = (length, make) => Array.from({ length }, (_, n) => make(n)).join("");
  const sentence =
    "The *best* fit of `n_H` to **Sgr A\\*** [@lomb; @scargle] is ~5, as [shown](https://example.org/a_b).\n";
  const text = [
    times(
      100,
      (n) => `## Part ${n}\n\n${sentence.repeat(8)}A note.[^${n}]\n\n> - a\n>   - b\n\n[^${n}]: ${sentence}\n`,
    ),
    `| Source | Flux | Error | From |\n| --- | ---: | ---: | --- |\n${times(1000, (n) => `| *S${n}* | 1.5 | <0.2 | [@lomb] |\n`)}\n`,
    `\`\`\`python\n${times(6000, () => "a[i]*=b\n")}\`\`\`\n\n`,
    times(500, (n) => `${n + 1}. Doe, J., *A title*, **12**, [doi](https://example.org/${n})\n`),
  ].join("");
  expect(text.length).toBeGreaterThan(200_000);
  expect(excessIn(text)).toBeUndefined();
  expect(readMarkdown(`${"$a_i * b_j$ and ".repeat(1500)}\n`).excess).toBeUndefined();
});

it.each([
  String.raw`\def\a#1{\a{#1#1}}\a x`,
  String.raw`\begin{alignat}{9999999}a\end{alignat}`,
  `${"\\sqrt{".repeat(60)}a${"}".repeat(60)}`,
  "a+".repeat(6000),
])("shows a formula that could grow without bound as it was typed: %#", (tex) => {
  expect(formulaHtml(tex, true)).toContain("broken-formula");
});

it("sets a formula with a few aligned columns", () => {
  expect(formulaHtml(String.raw`\begin{alignat}{2}a&=b\end{alignat}`, true)).toContain("<math");
});
