// Which of a draft's formulas may reach TeX: those that KaTeX can read, made only of commands that KaTeX knows.
import katex from "katex";

/** KaTeX knows these, but they define commands, name files, or take in text that it never reads. */
const MORE_THAN_MATHEMATICS =
  /\\([gex]?def|let|futurelet|global|(re)?newcommand|providecommand|verb|url|href|includegraphics|html\w+|(err)?message|show|expandafter|noexpand)(?![a-z])|\\[a-z]*@|\^\^|(?<!\\)(\\\\)*%/i;
const COMMAND = /\\(?:[a-zA-Z]+|.)/gs;

export function isSoundFormula(tex: string): boolean {
  return !MORE_THAN_MATHEMATICS.test(tex) && !faultIn(tex) && [...new Set(tex.match(COMMAND))].every(isKnown);
}

/** KaTeX takes these environments inside `$$`, where LaTeX takes only their inner forms. */
export function forLaTeX(tex: string): string {
  return tex
    .replace(/\\(begin|end)\s*\{(align|gather)\*?\}/g, "\\$1{$2ed}")
    .replace(/\\(begin|end)\s*\{equation\*?\}/g, "\\$1{gathered}");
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
