// Numbers equations as LaTeX does. The numbers are written into the TeX, so the page and every export show the same ones.
import type { Formula, Part } from "./nodes.ts";
import { ENVIRONMENTS } from "./spans.ts";

const WHOLE = new RegExp(String.raw`^\\begin\{(${ENVIRONMENTS}|aligned|gathered)(\*?)\}(.*)\\end\{\1\2\}$`, "s");
const LABEL = /\\label\s*\{([^{}]*)\}/g;
const TAG = /\\tag\*?\s*\{((?:[^{}]|\{[^{}]*\})*)\}/g;
const UNNUMBERED = /\\(?:nonumber|notag)(?![a-zA-Z])/g;
export const REFERENCE = /\\(eq)?ref\s*\{([^{}]*)\}/g;

export class Equations {
  readonly #numbers = new Map<string, string>();
  #count = 0;

  number(formula: Formula): void {
    const tex = formula.value.trim();
    const [, name = "", star, body = ""] = WHOLE.exec(tex) ?? [];
    const isInner = name.endsWith("ed");
    const marks = Math.max(tex.match(TAG)?.length ?? 0, tex.match(LABEL)?.length ?? 0);
    formula.isDisplay ||= marks > 0 || (name !== "" && !isInner);
    if (!name || (isInner && marks < 2) || body.includes(`\\end{${name}${star}}`)) {
      formula.value = this.#row(formula, tex, false);
    } else if (name === "equation") {
      formula.value = this.#row(formula, body, !star);
    } else if (name === "multline") {
      formula.value = this.#row(formula, `\\begin{gathered}${body}\\end{gathered}`, !star);
    } else {
      const rows = rowsOf(body).map((row) =>
        this.#row(formula, name === "eqnarray" ? row.replace(/&([^&]*)&/, "&$1") : row, !star && !isInner),
      );
      const outer = name === "alignat" ? name : name.startsWith("gather") ? "gather" : "align";
      formula.value = `\\begin{${outer}*}${rows.join(" \\\\")}\\end{${outer}*}`;
    }
  }

  /** What `\eqref{label}` prints, or without brackets `\ref{label}`. */
  reference(label: string, inBrackets: boolean): string | undefined {
    const number = this.#numbers.get(label);
    return number && inBrackets ? `(${number})` : number;
  }

  /** `@eq:a` names both `\label{eq:a}` and `\label{a}`. */
  parts(): [string, Part][] {
    return [...this.#numbers].map(([label, number]) => [
      `eq:${label.toLowerCase().replace(/^eq:/, "")}`,
      { noun: "Equation", number: `(${number})`, place: equationId(label) },
    ]);
  }

  #row(formula: Formula, tex: string, isNumbered: boolean): string {
    const labels = [...tex.matchAll(LABEL)].map(([, label = ""]) => label);
    const [tag] = tex.matchAll(TAG);
    const bare = tex
      .replace(LABEL, "")
      .replace(TAG, "")
      .replace(UNNUMBERED, "")
      .replace(/\n\s*\n/g, "\n");
    if (!tag && !labels.length && (!isNumbered || tex.search(UNNUMBERED) >= 0)) return bare;
    const number = tag?.[1] ?? String(++this.#count);
    for (const label of labels.filter((each) => !this.#numbers.has(each))) {
      this.#numbers.set(label, number);
      formula.ids.push(equationId(label));
    }
    return `${bare.trimEnd()} ${tag?.[0] ?? `\\tag{${number}}`}`;
  }
}

export function equationId(label: string): string {
  return `equation-${label.replace(/[^\p{L}\p{N}]/gu, "-")}`;
}

/** Splits at each `\\` that is in no group and no inner environment. */
function rowsOf(body: string): string[] {
  const rows: string[] = [];
  let [depth, from] = [0, 0];
  for (const { 0: token, index } of body.matchAll(/\\(?:begin|end)\b|\\.|[{}]/gs)) {
    if (token === "{" || token === "\\begin") depth += 1;
    if (token === "}" || token === "\\end") depth -= 1;
    if (token !== "\\\\" || depth > 0) continue;
    rows.push(body.slice(from, index));
    from = index + token.length;
  }
  return [...rows, body.slice(from)].filter((row) => row.trim());
}
