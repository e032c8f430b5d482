import { expect, test, vi } from "vitest";
import { isSoundFormula } from "../../tools/exporter/formula.ts";

const tex = String.raw;

test.each([
  tex`\frac{a}{b} \left( \chi^2 \middle| \sum\limits_j x \right) \, 5\%`,
  tex`\begin{array}{cc} a & b \\ \hline c & d \cr e & f \end{array}`,
  tex`a \\input \text{Gau\ss}`,
])("%s is mathematics", (formula) => {
  expect(isSoundFormula(formula)).toBe(true);
});

test.each([
  tex`\input{a}`,
  tex`\includegraphics{/a.png}`,
  tex`\message{a}`,
  tex`\show a`,
  tex`\htmlClass{a}{b}`,
  tex`\TextOrMath{\input{a}}{b}`,
  tex`\@firstoftwo{a}{b}`,
  tex`\frac{a`,
])("%s is not, and prints nothing", (formula) => {
  const log = vi.spyOn(console, "log");
  expect([isSoundFormula(formula), log.mock.calls]).toEqual([false, []]);
});
