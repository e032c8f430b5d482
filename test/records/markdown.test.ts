// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a dollar before a brace is Markdown here
import fc from "fast-check";
import { expect, test } from "vitest";
import { proposalTree } from "../../tools/exporter/proposal.ts";
import { partsOfLine } from "../../tools/publisher/formula.ts";
import { measureDraft, measureDraftStrictly } from "../../tools/records/draft.ts";
import { valueAsText } from "../../tools/records/markdown/numbers.ts";
import { portableMarkdown } from "../../tools/records/markdown/portable.ts";
import { readMarkdown } from "../../tools/records/markdown/read.ts";
import { numbersOf, tracedInWords } from "../../tools/records/markdown/typed-numbers.ts";
import { nodesUnder, wordsOf } from "../../tools/records/markdown/walk.ts";

const tex = String.raw;
const VALUES = { "a.b": 0.123456, "a.lum": 2.941495029275988e39, "Row one.n": 1200, "a.name": "x} \\input{y" };
const values = (name) => (name in VALUES ? { value: VALUES[name], anchor: "S001.1", isTested: true } : undefined);
const nodes = (text, type) => nodesUnder(readMarkdown(text, values).tree).filter((node) => node.type === type);
const formulas = (text) => nodes(text, "formula").map(({ value }) => value.trim());

test.each([
  "It costs $500 for compute and $1,200 for storage.",
  "From $5-$10, or $5/$6, or $5k–$7k.",
  "US$500 and US$600, or 5$ and 6$.",
  "$ 500 and $ 600",
  "Cost ($) and price ($), in $/h or $/day",
  "Set $HOME_DIR and $PATH.",
  "$500 now and 20$ later",
])("%s holds no formula", (text) => {
  expect(wordsOf(readMarkdown(text).tree)).toBe(text);
});

test.each([
  [tex`$500 for $x$, and $\sim$600 ($y$)`, ["x", tex`\sim`, "y"]],
  [tex`$2x$, $10^3$, $5$, $ x + y $ and H$_2$O`, ["2x", "10^3", "5", "x + y", "_2"]],
  [tex`\(a/b\) and \[ c \] and \[d^2\], not \[1\] or \[sic\]`, ["a/b", "c", "d^2"]],
  ["\\[\r\na\r\n- b\r\n\\]", ["a\n- b"]],
  ["> $$\n> a\n> $$", ["a"]],
  ["$$\na\n\nb\n$$\n\n```math\nc\n```", ["a\nb", "c"]],
  ["`$a$` <!-- $b$ --> \\$c\\$ $a*b*c$\n\n```\n$d$\n```", ["a*b*c"]],
  ["| a | b |\n|-|-|\n| $P(a | b)$ | $|x|$ |\n| $5 | $6 |\n|$5|$6|", ["P(a | b)", "|x|"]],
  ["$5%$", [tex`5\%`]],
])("%j has the formulas %j", (text, expected) => {
  expect(formulas(text)).toEqual(expected);
});

test("a row that loses a cell is named", () => {
  expect(readMarkdown("| a |\n|-|\n| P(a|b) |").warnings).toEqual([expect.stringContaining("line 3 has more cells")]);
});

test("equations are numbered as in LaTeX, and can be referred to before they stand", () => {
  const text = tex`\eqref{c}, \ref{t}, \eqref{none} $\eqref{a}$ $$x$$ $$y \label{a}$$ $$z \tag{T} \label{t}$$
\begin{align} p \nonumber \\ \begin{matrix} 1 \\ 2 \end{matrix} \label{c} \end{align}`;
  expect(formulas(text).map((formula) => formula.replace(/ +/g, " "))).toEqual([
    tex`\text{(1)}`,
    "x",
    tex`y \tag{1}`,
    tex`z \tag{T}`,
    tex`\begin{align*} p \\ \begin{matrix} 1 \\ 2 \end{matrix} \tag{2}\end{align*}`,
  ]);
  expect(nodes(text, "link").map(wordsOf)).toEqual(["(2)", "T", tex`\eqref{none}`]);
  expect(readMarkdown(text).warnings).toEqual([tex`\eqref{none} names no equation's \label.`]);
});

test("a link finds its heading by GitHub's id, by pandoc's or by a given one", () => {
  const text = "[a](#2-the-méthod) [b](#the-m%C3%A9thod) [c](#sec:x) [d](#no)\n\n# 2. The *méthod*\n\n# X {#sec:x}";
  expect(nodes(text, "link").map(({ place }) => place)).toEqual(["2-the-méthod", "2-the-méthod", "secx", undefined]);
});

test("citations are read as in pandoc, and an address or an escaped sign is none", () => {
  const cited = nodes(tex`@lomb. [see @a_b, p. 3; -@c] ada@b.org \@d`, "citation").flatMap(({ items }) => items);
  expect(cited).toEqual([
    { key: "lomb", prefix: "", suffix: "", mode: "in-text" },
    { key: "a_b", prefix: "see", suffix: ", p. 3", mode: "normal" },
    { key: "c", prefix: "", suffix: "", mode: "year-only" },
  ]);
});

test("no mask is left in the tree, whatever the text", () => {
  const pieces = [..."$$|`*[]()!<>\\\n a1:#", "\n\n", "{{a.b}}", "$x$", "\\(", "\\)", "[^1]", "```", "|-|"];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 20 }), (parts) => {
      const shown = nodesUnder(readMarkdown(parts.join(""), values).tree).map(({ value, url, alt }) => [
        value,
        url,
        alt,
      ]);
      expect(JSON.stringify(shown)).not.toMatch(/[\ue000-\uefff\ufdd0]/);
    }),
    { seed: 3, numRuns: 300 },
  );
});

test.each([
  [0.123456, undefined, "0.123"],
  [0.123456, 2, "0.12"],
  [0.89996, undefined, "0.900"],
  [0.5, undefined, "0.5"],
  [0.1 + 0.2, undefined, "0.3"],
  [0.5, 3, "0.500"],
  [-12345.6, undefined, "−12300"],
  [123456789, undefined, "123456789"],
  [1234, 2, "1200"],
  [999999.5, undefined, "1.00 × 10⁶"],
  [2.941495029275988e39, undefined, "2.94 × 10³⁹"],
  [1e-6, undefined, "10⁻⁶"],
  [0, 2, "0"],
])("%d to %s figures is %s", (value, figures, expected) => {
  expect(valueAsText(value, figures).replaceAll("\u00a0", " ")).toBe(expected);
});

test("quotes are filled in prose, tables, captions and formulas", () => {
  const text =
    "${{Row one.n}}-${{a.b:1}} `{{a.b}}` {{a.no}}\n\n![At *{{a.b:2}}*](a.png)\n\n|{{a.b}}|\n|-|\n\nTable: Of {{a.b:4}}";
  expect(nodes(text, "quote").map(wordsOf)).toEqual(["1200", "0.1", "{{a.no}}", "0.12", "0.123", "0.1235"]);
  expect(formulas(tex`$L = {{a.lum}}^2$ $\frac{{a.b}}{x^{{1.5}}}$ $y^{{{a.b:1}}}$ $n = {{a.name}}$`)).toEqual([
    tex`L = {(2.94 \times 10^{39})}^2`,
    tex`\frac{0.123}{x^{{1.5}}}`,
    "y^{{0.1}}",
    tex`n = {\text{x\} input\{y}}`,
  ]);
});

test("rules 2 measures the quotes that are filled in, and rules 1 those that it always did", () => {
  const draft = "{{a.b:2}} $L = {{a.lum}} x^{{1.5}}$ and $5 or {{a.c}} or $6";
  expect(measureDraftStrictly(draft).quotes).toEqual(["a.b", "a.lum", "a.c"]);
  expect(measureDraft(draft).quotes).toEqual(["a.b:2"]);
});

test.each([
  [tex`5\,\AA \text{5 \AA}`, tex`5\,\text{Å} \text{5 Å}`],
  [tex`M_\sun \la \lambda \\la`, tex`M_{\odot} \lesssim \lambda \\la`],
  [tex`\ion{Fe}{24} \ion{H}{ii}`, tex`{\text{Fe}\,\text{XXIV}} {\text{H}\,\text{II}}`],
  [tex`1\farcs5`, tex`1{.\!\!^{\prime\prime}}5`],
])("the journals' commands in %s are written out, and a title sets them", (typed, written) => {
  expect(portableMarkdown(`$${typed}$`, values, String)).toBe(`$${written}$`);
  expect(partsOfLine(`$${typed}$`)[1].html).toContain("<math");
});

test("exported Markdown has its formulas between dollars, and its prices escaped", () => {
  expect(portableMarkdown("$5 and {{a.b}}, \\( {{a.b}} \\)\n\n| $|x|$ |", values, String)).toBe(
    "\\$5 and 0.123, ${0.123}$\n\n| $\\vert{}x\\vert{}$ |",
  );
});

test("a number with a point, a percent sign or a unit is typed, unless its sentence cites a reference", () => {
  const draft = tex`## 2.1 Power

It is 0.85, not {{a.b}} or {{a.lum}} erg, in 12% of 120 ks on NGC 4631. Lee et al. found 3.5 [@lee]. So did @kim, at 5 keV.
See Section 3.2, S004.1, v1.2.3, the 1990s, a 95% interval and $\frac{K-1}{K}$, for $1,200 or $x = 0.3 + 2m + {{a.b}}$ at $4 \times 10^{-3}\,\mathrm{kpc}$.

| 7.5 | [@lee] |
|-|-|
| 30″ | 3 |

## References

Lee, 12.5`;
  const numbers = numbersOf(draft, values);
  expect(numbers.typed.map(({ text, line }) => `${line}: ${text}`)).toEqual([
    ...["3: 0.85", "3: 12%", "3: 120 ks"],
    ...["4: $1,200", "4: 0.3", "4: 4 × 10⁻³ kpc", "8: 30″"],
  ]);
  expect(tracedInWords(numbers)).toBe("3 of 10 numbers traced");
});

test("the bibliography closes its section, and an open fence does not hide the appendix", () => {
  const types = (draft) => proposalTree(draft, values, "## Appendix").tree.children.map(({ type }) => type);
  expect(types("## References\n\n## Budget")).toEqual(["heading", "bibliography", "heading", "pageBreak", "heading"]);
  expect(types("```\nopen")).toEqual(["code", "bibliography", "pageBreak", "heading"]);
});
