// Gatebook's syntax tree as pandoc's. A draft is untrusted, and TeX is a programming language, so the only TeX that
// comes from it is its sound formulas, and the only files are the ledger's own figures.

import type { FootnoteDefinition, Image, List, Nodes, Root, Table } from "mdast";
import { shortened } from "../core/wording.ts";
import type { Citation, Formula, Part } from "../records/markdown/nodes.ts";
import { figureNamed } from "../records/markdown/numbering.ts";
import { nodesUnder, wordsOf } from "../records/markdown/walk.ts";
import { forLaTeX, forWord, isSoundFormula } from "./formula.ts";
import { IN_FALLBACK_FONT, NOT_LATIN } from "./preamble.ts";

/** A node of pandoc's JSON tree. */
interface Node {
  t: string;
  c?: unknown;
}

export interface Target {
  format: "latex" | "docx" | "pdf";
  /** The version of pandoc's tree that the installed pandoc reads. */
  version: number[];
  /** The file in pandoc's folder that a picture's target has become. */
  pathOf(target: string): string | undefined;
  /** Where BibTeX makes the references: the commands for their list, and whether each known work is retracted. */
  bibtex?: { list: string; isRetracted: ReadonlyMap<string, boolean> };
  /** Formulas that TeX has failed on. */
  isRefused(tex: string): boolean;
}

const NO_ATTRIBUTES = ["", [], []];
/** Symbols that TeX's text fonts lack and its mathematical fonts have. */
const SYMBOL = /((?![\0-\xff])[\p{Sm}α-ωΑ-Ω′″])/u;
const IMAGE = /\.(png|jpe?g|pdf)$/i;
const INLINE = new Set(["text", "formula", "quote", "citation", "superscript", "subscript", "link"]);
/** A table with more characters than this across has its cells wrapped. */
const LINE_LENGTH = 80;

export class PandocDocument {
  readonly json: string;
  readonly warnings = new Set<string>();
  /** In a PDF, TeX logs `formula <index>` as it starts on each of these, and `formula done` after it. */
  readonly formulas: string[] = [];
  readonly #notes = new Map<string, FootnoteDefinition>();
  #lastCharacter = " ";

  constructor(
    tree: Root,
    readonly target: Target,
  ) {
    for (const node of nodesUnder(tree)) if (node.type === "footnoteDefinition") this.#notes.set(node.identifier, node);
    this.json = JSON.stringify({ "pandoc-api-version": target.version, meta: {}, blocks: this.#blocks(tree.children) });
  }

  #blocks(nodes: Nodes[], paragraph = "Para"): Node[] {
    return nodes.flatMap((node): Node | Node[] => {
      this.#lastCharacter = " ";
      switch (node.type) {
        case "paragraph": {
          const [only] = node.children;
          if (only?.type === "image" && only.part) return this.#figure(only, only.part);
          return { t: paragraph, c: this.#inlines(node.children) };
        }
        case "heading":
          return { t: "Header", c: [node.depth, [node.id ?? "", [], []], this.#inlines(node.children)] };
        case "code": {
          // TeX ends a verbatim block at these words, wherever they stand.
          const text = this.target.format === "docx" ? node.value : node.value.replace(/\\end(?=\s*\{)/g, "\\ end");
          return { t: "CodeBlock", c: [NO_ATTRIBUTES, text] };
        }
        case "blockquote":
          return { t: "BlockQuote", c: this.#blocks(node.children) };
        case "list":
          return this.#list(node);
        case "table":
          return this.#table(node);
        case "thematicBreak":
          return { t: "HorizontalRule" };
        case "pageBreak":
          return [
            { t: "RawBlock", c: ["latex", "\\clearpage"] },
            { t: "RawBlock", c: ["openxml", '<w:p><w:r><w:br w:type="page"/></w:r></w:p>'] },
          ];
        case "bibliography":
          if (this.target.bibtex) return { t: "RawBlock", c: ["latex", this.target.bibtex.list] };
          return { t: "Div", c: [["refs", [], []], []] };
        default:
          return INLINE.has(node.type) ? { t: paragraph, c: this.#inlines([node]) } : [];
      }
    });
  }

  #inlines(nodes: Nodes[]): Node[] {
    return nodes.flatMap((node): Node | Node[] => {
      switch (node.type) {
        case "text":
          return this.#text(this.#punctuated(node.value));
        case "emphasis":
          return { t: "Emph", c: this.#inlines(node.children) };
        case "strong":
          return { t: "Strong", c: this.#inlines(node.children) };
        case "delete":
          return { t: "Strikeout", c: this.#inlines(node.children) };
        case "superscript":
          return { t: "Superscript", c: this.#text(node.value) };
        case "subscript":
          return { t: "Subscript", c: this.#text(node.value) };
        case "inlineCode":
          this.#lastCharacter = "x";
          return code(node.value);
        case "break":
          return { t: "LineBreak" };
        case "quote":
          return this.#inlines(node.children);
        case "formula":
          this.#lastCharacter = "x";
          return this.#formula(node);
        case "citation":
          return this.#citation(node);
        case "image":
          return this.#image(node);
        case "link": {
          const address = node.place ? `#${node.place}` : /^https?:[^\\{}^]*$/.exec(node.url)?.[0];
          const words = this.#inlines(node.children);
          return address ? { t: "Link", c: [NO_ATTRIBUTES, words, [address, ""]] } : words;
        }
        case "footnoteReference":
          return this.#note(node.identifier);
        default:
          return [];
      }
    });
  }

  /** A note holds no notes, since it could refer to itself. */
  #note(identifier: string): Node[] {
    const note = this.#notes.get(identifier);
    if (!note) return [];
    const others = [...this.#notes];
    this.#notes.clear();
    const blocks = this.#blocks(note.children);
    for (const [name, other] of others) this.#notes.set(name, other);
    return [{ t: "Note", c: blocks }];
  }

  /** Typographer's quotes and dashes. */
  #punctuated(typed: string): string {
    const text = typed.replace(/["']/g, (mark, at: number) => {
      const opens = /[\s([—–-]/.test(typed[at - 1] ?? this.#lastCharacter);
      return mark === '"' ? (opens ? "“" : "”") : opens ? "‘" : "’";
    });
    this.#lastCharacter = typed.at(-1) ?? this.#lastCharacter;
    return text
      .replaceAll("\u2060", "")
      .replace(/(?<!-)---(?!-)/g, "—")
      .replace(/(?<=\w)--(?=\w)|(?<= )--(?= )/g, "–");
  }

  #text(text: string): Node[] {
    return text.split(/([ \t\r\n]+)/).flatMap((word, index): Node | Node[] => {
      if (index % 2) return { t: "Space" };
      if (this.target.format === "docx") return word ? { t: "Str", c: word } : [];
      return word.split(SYMBOL).flatMap((part, at): Node | Node[] => {
        if (at % 2) return { t: "Math", c: [{ t: "InlineMath" }, `{}${part}{}`] };
        if (!NOT_LATIN.test(part)) return part ? { t: "Str", c: part } : [];
        return [raw(`{${IN_FALLBACK_FONT}{}`), { t: "Str", c: part }, raw("}")];
      });
    });
  }

  #formula({ value, isDisplay, ids }: Formula): Node[] {
    const { format, isRefused } = this.target;
    const places = ids.map((id) => ({ t: "Span", c: [[id, [], []], []] }));
    const fault = !isSoundFormula(value)
      ? "it is broken, or more than mathematics"
      : isRefused(value) && "TeX cannot set it";
    if (fault) {
      this.warnings.add(`The formula ${shortened(value.trim(), 60)} is set as code: ${fault}.`);
      return [...places, code(value.replace(/\s+/g, " "))];
    }
    const tex = format === "docx" ? forWord(value) : forLaTeX(value, isDisplay);
    const isEnvironment = format !== "docx" && /^\\begin\{(?:align|alignat|gather)\*\}/.test(tex);
    const set = isEnvironment ? raw(tex) : { t: "Math", c: [{ t: isDisplay ? "DisplayMath" : "InlineMath" }, tex] };
    if (format !== "pdf") return [...places, set];
    const logged = (words: string | number): Node => raw(`\\protect\\typeout{formula ${words}}`);
    const after = isDisplay ? [raw("\\ignorespaces ")] : [];
    return [...places, logged(this.formulas.push(value) - 1), set, logged("done"), ...after];
  }

  #citation({ items, value }: Citation): Node | Node[] {
    const { isRetracted } = this.target.bibtex ?? {};
    if (isRetracted && !items.every(({ key }) => isRetracted.has(key))) return this.#text(value);
    const modes = { normal: "NormalCitation", "in-text": "AuthorInText", "year-only": "SuppressAuthor" };
    const cited = items.map(({ key, prefix, suffix, mode }) => ({
      citationId: key,
      citationPrefix: this.#text(prefix),
      citationSuffix: this.#text(isRetracted?.get(key) ? `${suffix}, retracted` : suffix),
      citationMode: { t: modes[mode] },
      citationNoteNum: 0,
      citationHash: 0,
    }));
    return { t: "Cite", c: [cited, this.#text(value)] };
  }

  #image({ url, caption = [] }: Image, words = this.#inlines(caption), title = ""): Node {
    const isDrawn = figureNamed(url) !== undefined;
    const path = this.target.pathOf(url);
    if (path && (isDrawn || IMAGE.test(path)) && !/[{}%#$^~\\]/.test(path))
      return { t: "Image", c: [NO_ATTRIBUTES, words, [path, title]] };
    const reason = isDrawn
      ? "the ledger has no rows for it"
      : "it is not a PNG, JPEG or PDF file in the ledger's evidence";
    this.warnings.add(`The figure ${shortened(url, 80)} is left out: ${reason}.`);
    return code(url);
  }

  /** Pandoc 3 has a node for a figure. Pandoc 2 marks the picture's title. */
  #figure(node: Image, part: Part): Node[] {
    const hasFigures = (this.target.version[1] ?? 0) >= 23;
    const caption = this.#caption(node.caption ?? [], part);
    const image = hasFigures ? this.#image(node, []) : this.#image(node, caption, "fig:");
    // A figure that is left out keeps its number, so that the later ones do too.
    if (image.t !== "Image") return [{ t: "Para", c: [image, raw("\\stepcounter{figure}")] }];
    if (!hasFigures) return [{ t: "Para", c: [image] }];
    return [{ t: "Figure", c: [NO_ATTRIBUTES, [null, [{ t: "Plain", c: caption }]], [{ t: "Plain", c: [image] }]] }];
  }

  /** TeX counts figures and tables itself, and Word does not. */
  #caption(words: Nodes[], { noun, number, place }: Part): Node[] {
    this.#lastCharacter = " ";
    const lead = this.target.format === "docx" ? this.#text(`${noun} ${number}. `) : [];
    return [{ t: "Span", c: [[place, [], []], lead] }, ...this.#inlines(words)];
  }

  #list({ children, ordered, start, spread }: List): Node {
    const items = children.map((item) => {
      const blocks = this.#blocks(item.children, spread ? "Para" : "Plain");
      const [first] = blocks;
      if (typeof item.checked === "boolean" && (first?.t === "Para" || first?.t === "Plain"))
        (first.c as Node[]).unshift({ t: "Str", c: item.checked ? "☒" : "☐" }, { t: "Space" });
      return blocks;
    });
    if (!ordered) return { t: "BulletList", c: items };
    return { t: "OrderedList", c: [[start ?? 1, { t: "Decimal" }, { t: "Period" }], items] };
  }

  #table({ children: rows, align, caption = [], part }: Table): Node {
    const columns = (rows[0]?.children ?? []).map((_, column) => rows.map(({ children }) => children[column]));
    const texts = columns.map((cells) => cells.map((cell) => (cell ? wordsOf(cell) : "")));
    const longest = (parts: string[]): number => parts.reduce((most, { length }) => Math.max(most, length), 1);
    const isWide = sum(texts.map(longest)) > LINE_LENGTH;
    // A column has room for its longest word, and more the more it holds.
    const widths = texts.map((cells) => longest(cells.join(" ").split(" ")) + Math.min(longest(cells), 120) / 6);
    const specs = widths.map((width, column) => [
      {
        t: { left: "AlignLeft", right: "AlignRight", center: "AlignCenter", none: "AlignDefault" }[
          align?.[column] ?? "none"
        ],
      },
      isWide ? { t: "ColWidth", c: width / sum(widths) } : { t: "ColWidthDefault" },
    ]);
    const plain = (nodes: Nodes[] = []): Node[] => {
      this.#lastCharacter = " ";
      return nodes.length ? [{ t: "Plain", c: this.#inlines(nodes) }] : [];
    };
    const [head, ...body] = rows.map((_, row) => [
      NO_ATTRIBUTES,
      columns.map((cells) => [NO_ATTRIBUTES, { t: "AlignDefault" }, 1, 1, plain(cells[row]?.children)]),
    ]);
    const parts = [[NO_ATTRIBUTES, [head]], [[NO_ATTRIBUTES, 0, [], body]], [NO_ATTRIBUTES, []]];
    return {
      t: "Table",
      c: [NO_ATTRIBUTES, [null, part ? [{ t: "Plain", c: this.#caption(caption, part) }] : []], specs, ...parts],
    };
  }
}

function code(text: string): Node {
  return { t: "Code", c: [NO_ATTRIBUTES, text] };
}

function raw(tex: string): Node {
  return { t: "RawInline", c: ["latex", tex] };
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
