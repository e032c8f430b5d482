// What Gatebook adds to a LaTeX template's `header-includes`.
import { copyFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Root } from "mdast";
import { nodesUnder } from "../records/markdown/walk.ts";

/** Beyond the letters and punctuation that TeX's own fonts have. */
export const NOT_LATIN = /[^\0-\u017f\u1ea0-\u1ef9–—‘’“”„†‡•…‰€™]/u;
/** It does nothing in a template that leaves out `header-includes`. */
export const IN_FALLBACK_FONT = String.raw`\ifdefined\fallbackfont\fallbackfont\fi`;

const FONTS = ["DejaVuSans.ttf", "DejaVuSansMono.ttf"];

/** `\boldsymbol` needs a bold mathematical font, and unicode-math has bold letters instead. */
const MATHEMATICS = String.raw`\IfFileExists{cancel.sty}{\usepackage{cancel}}{}
\usepackage{xcolor}
\AtBeginDocument{\ifdefined\symbfit\renewcommand{\boldsymbol}[1]{\symbfit{#1}}\fi
\providecommand{\bra}[1]{\langle#1|}\providecommand{\ket}[1]{|#1\rangle}\providecommand{\braket}[1]{\langle#1\rangle}}`;

export function preambleFor(tree: Root): string {
  const hasSymbolsInCode = nodesUnder(tree).some(
    (node) => (node.type === "code" || node.type === "inlineCode") && NOT_LATIN.test(node.value),
  );
  return [
    MATHEMATICS,
    withFont(String.raw`\newfontfamily\fallbackfont`, "DejaVuSans.ttf"),
    hasSymbolsInCode ? withFont(String.raw`\setmonofont`, "DejaVuSansMono.ttf") : "",
  ].join("\n");
}

/** TeX looks for the file in its current folder, and then among its own fonts. */
function withFont(command: string, file: string): string {
  return String.raw`\ifdefined\IfFontExistsTF\IfFontExistsTF{${file}}{${command}{${file}}[Scale=MatchLowercase]}{}\fi`;
}

/** The package is optional. Without it, TeX warns of each character that it lacks. */
export function copyFonts(folder: string): void {
  const { resolve } = createRequire(import.meta.url);
  try {
    for (const font of FONTS) copyFileSync(resolve(`dejavu-fonts-ttf/ttf/${font}`), join(folder, font));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND") throw error;
  }
}
