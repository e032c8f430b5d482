// A draft is untrusted, and TeX is a programming language. So pandoc's tree of it is cut down to text, sound formulas
// and the ledger's own figures before anything is written from it.
import { shortened } from "../core/wording.ts";
import { forLaTeX, isSoundFormula } from "./formula.ts";

/** A node of pandoc's JSON tree. */
interface Node {
  t: string;
  c: unknown;
}

export interface Tamed {
  tree: unknown;
  /** Paths under `ledger/`. */
  figures: Set<string>;
  warnings: string[];
}

/** Pandoc's Markdown, for its citations, without the extensions that pass text through as TeX, HTML or settings. */
export const READER =
  "markdown-raw_tex-raw_html-raw_attribute-latex_macros-yaml_metadata_block-pandoc_title_block-link_attributes-header_attributes-fenced_divs-bracketed_spans-native_divs-native_spans+lists_without_preceding_blankline";

/** Symbols that TeX's text fonts lack and its mathematical fonts have. */
const SYMBOL = /((?![\0-\xff])[\p{Sm}\p{Script=Greek}′″⁰-ₜ])/u;
const IMAGE = /\.(png|jpe?g|pdf)$/i;

/** A draft lies in `ideas/<id>/`, and may name a figure from there or from `ledger/`. */
export function figurePath(target: string): string {
  return target
    .replace(/^(\.\.\/\.\.\/|\/?ledger\/|\.\/)/, "")
    .replace(/(%[0-9a-f]{2})+/gi, (code) => Buffer.from(code.replaceAll("%", ""), "hex").toString());
}

export function tame(tree: unknown, forTeX: boolean, isEvidence: (path: string) => boolean): Tamed {
  const tamed: Tamed = { tree, figures: new Set(), warnings: [] };
  const code = (text: string): Node => ({ t: "Code", c: [["", [], []], text] });
  const rules: Record<string, (content: never) => Node[] | undefined> = {
    Math([style, tex]: [unknown, string]) {
      if (isSoundFormula(tex)) return [{ t: "Math", c: [style, forLaTeX(tex)] }];
      tamed.warnings.push(
        `The formula ${shortened(tex.trim(), 60)} is set as code: it is broken, or more than mathematics.`,
      );
      return [code(tex)];
    },
    Image([, caption, [target, title]]: [unknown, unknown, [string, string]]) {
      const path = figurePath(target);
      if (isEvidence(path) && IMAGE.test(path) && !/[{}%#$^~]/.test(path)) {
        tamed.figures.add(path);
        return [{ t: "Image", c: [["", [], []], visit(caption), [path, title]] }];
      }
      tamed.warnings.push(
        `The figure ${shortened(target, 80)} is left out: it is not a PNG, JPEG or PDF file in the ledger's evidence.`,
      );
      return [code(target)];
    },
    Link: ([, text, [target]]: [unknown, unknown[], [string]]) =>
      /^(https?:|#)[^\\{}^]*$/.test(target) ? undefined : (visit(text) as Node[]),
    Str(text: string) {
      const parts = forTeX ? text.split(SYMBOL) : [text];
      return parts.flatMap((part, index): Node | [] =>
        index % 2 ? { t: "Math", c: [{ t: "InlineMath" }, `{}${part}{}`] } : part ? { t: "Str", c: part } : [],
      );
    },
    // TeX ends a verbatim block at these words, wherever they stand.
    CodeBlock: ([, text]: [unknown, string]) => [
      { t: "CodeBlock", c: [["", [], []], forTeX ? text.replace(/\\end(?=\s*\{)/g, "\\ end") : text] },
    ],
    RawInline: () => [],
    RawBlock: () => [],
  };
  function visit(value: unknown): unknown {
    if (Array.isArray(value))
      return value.flatMap((item) => (item?.t && rules[item.t]?.(item.c as never)) || [visit(item)]);
    return value && typeof value === "object"
      ? Object.fromEntries(Object.entries(value).map(([key, part]) => [key, visit(part)]))
      : value;
  }
  tamed.tree = visit(tree);
  return tamed;
}
