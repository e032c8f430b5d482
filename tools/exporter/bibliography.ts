// The `.bib` that goes beside a `.tex`, and how that file cites it.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import type { Cited } from "../report/citations.ts";
import { BIBTEX_HEAD, bibtexOf } from "./bibtex.ts";
import type { Target } from "./document.ts";

export interface Bibliography {
  file: string;
  text: string;
  /** Absent where the citations have to be written out in words. */
  bibtex?: Target["bibtex"];
  /** For pandoc. */
  flags: string[];
}

/** A journal's class may have loaded natbib already. The draft has its own heading for the list. */
const NATBIB = String.raw`\ifdefined\citep\else\usepackage[round]{natbib}\fi\AtBeginDocument{\def\bibsection{}}`;

export function bibliographyFor(
  cited: Cited[],
  { format, out, template, bibliography }: { format: string; out?: string; template?: string; bibliography?: string },
): Bibliography | undefined {
  if (format !== "latex" || !out || !cited.length) return undefined;
  const stem = parse(out).name.replace(/[^\w-]/g, "-");
  const fileOf = (name: string): string => join(dirname(out), `${name}.bib`);
  // An author's own file of that name is never written over.
  const isTaken = existsSync(fileOf(stem)) && !readFileSync(fileOf(stem), "utf8").startsWith(BIBTEX_HEAD);
  const name = isTaken ? `${stem}-gatebook` : stem;
  const made = { file: fileOf(name), text: bibtexOf(cited) };
  const owners = template && existsSync(template) ? readFileSync(template, "utf8") : undefined;
  if (bibliography || owners?.includes("header-includes") === false) return { ...made, flags: [] };
  const hasStyle = owners === undefined || owners.includes("\\bibliographystyle");
  return {
    ...made,
    bibtex: {
      list: `${hasStyle ? "" : "\\bibliographystyle{plainnat}\n"}\\bibliography{${name}}`,
      isRetracted: new Map(cited.map(({ key, work }) => [key, work.retracted ?? false])),
    },
    flags: ["--natbib", "--variable", "natbiboptions=round", "--variable", `header-includes=${NATBIB}`],
  };
}
