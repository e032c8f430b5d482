// Which of a draft's formulas may reach TeX: those that KaTeX can read, made only of commands that KaTeX knows.
import katex from "katex";
import { isFormulaInBounds } from "../records/markdown/limits.ts";

/** KaTeX knows these, but they define commands, name files, or take in text that it never reads. */
const MORE_THAN_MATHEMATICS =
  /\\([gex]?def|let|futurelet|global|(re)?newcommand|providecommand|verb|url|href|includegraphics|html\w+|(err)?message|show|expandafter|noexpand)(?![a-z])|\\[a-z]*@|\^\^|(?<!\\)(\\\\)*%/i;
const COMMAND = /\\(?:[a-zA-Z]+|.)/gs;

export function isSoundFormula(tex: string): boolean {
  if (!isFormulaInBounds(tex)) return false;
  return !MORE_THAN_MATHEMATICS.test(tex) && !faultIn(tex) && [...new Set(tex.match(COMMAND))].every(isKnown);
}

/** Commands that the page knows and LaTeX does not, each with what LaTeX calls it. */
const ALIASES = new Map(
  Object.entries({
    bm: "\\boldsymbol",
    bold: "\\mathbf",
    Bbb: "\\mathbb",
    R: "\\mathbb{R}",
    reals: "\\mathbb{R}",
    Reals: "\\mathbb{R}",
    N: "\\mathbb{N}",
    natnums: "\\mathbb{N}",
    Z: "\\mathbb{Z}",
    Complex: "\\mathbb{C}",
    lt: "<",
    gt: ">",
    infin: "\\infty",
    plusmn: "\\pm",
    isin: "\\in",
    empty: "\\emptyset",
    larr: "\\leftarrow",
    rarr: "\\rightarrow",
    lang: "\\langle",
    rang: "\\rangle",
    degree: "{}^{\\circ}",
    coloneqq: "\\mathrel{:=}",
    argmax: "\\operatorname*{arg\\,max}",
    argmin: "\\operatorname*{arg\\,min}",
  }).map(([name, meaning]) => [`\\${name}`, meaning]),
);

function withoutAliases(tex: string): string {
  return tex
    .replace(COMMAND, (command) => ALIASES.get(command) ?? command)
    .replace(/(?<=\\(?:begin|end)\{)d(?=cases)/g, "");
}

/** The page takes these environments anywhere. LaTeX takes them only as a whole display, and otherwise their inner forms. */
export function forLaTeX(tex: string, isDisplay: boolean): string {
  const [, opening = "", , inside = tex, closing = ""] =
    (isDisplay && /^(\\begin\{(align|alignat|gather)\*\})(.*)(\\end\{\2\*\})$/s.exec(tex)) || [];
  const inner = withoutAliases(inside)
    .replace(/\\(begin|end)\s*\{(align|gather)\*?\}/g, "\\$1{$2ed}")
    .replace(/\\(begin|end)\s*\{equation\*?\}/g, "\\$1{gathered}");
  return (opening + inner + closing).trim();
}

/** Pandoc drops an equation's number from a DOCX, so there it is part of the formula. */
export function forWord(tex: string): string {
  return forLaTeX(tex, false).replace(
    /\\tag(\*?)\s*\{([^{}]*)\}/g,
    (_, star, tag) => `\\qquad\\text{${star ? tag : `(${tag})`}}`,
  );
}

/** Each is tried alone, since a macro may drop an argument unread. `\cr` is defined only in an array. */
function isKnown(command: string): boolean {
  const isDefinedIn = (tex: string): boolean => !faultIn(tex)?.includes("Undefined control sequence");
  return command === "\\cr" || isDefinedIn(command) || isDefinedIn(`\\text{${command}}`);
}

function faultIn(tex: string): string | undefined {
  try {
    katex.renderToString(tex, { displayMode: true, strict: "ignore", output: "mathml" });
    return undefined;
  } catch (error) {
    return String(error);
  }
}
