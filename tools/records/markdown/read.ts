// The one reading of Markdown, from which the page and every export are made. It runs in a browser too.
// The measures of rules 1 keep their own, in ../outline.ts.

import type { Image, Link, Nodes, Parents, PhrasingContent, Root, RootContent, Table } from "mdast";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import type { Json } from "../../core/json.ts";
import { listed, shortened } from "../../core/wording.ts";
import { Equations, equationId, REFERENCE } from "./equations.ts";
import { inlinesOf } from "./inline.ts";
import { withJournalCommands } from "./journal-commands.ts";
import { excessInText, excessInTree, TOO_DEEP } from "./limits.ts";
import type { Formula, Part, Trace } from "./nodes.ts";
import { labelKey, linkParts, numberFiguresAndTables, withFiguresApart } from "./numbering.ts";
import { valueAsTeX, valueAsText } from "./numbers.ts";
import { linkHeadings, sectionFinder } from "./places.ts";
import { quotesInFormula, replaceSpans, spansIn, type TextSpan } from "./spans.ts";
import { nodesUnder, wordsOf } from "./walk.ts";

/** What stands behind a quote's name, if anything does. */
export type Values = (name: string) => (Trace & { value: Json }) | undefined;

export interface Reading {
  /** Its offsets are those of the text. Links and pictures hold their addresses, and comments are gone. */
  tree: Root;
  warnings: string[];
  /** Why the text was not read as Markdown, in words that follow "it". The tree is then one block of code. */
  excess?: string;
  /** What a label such as `fig:power` names. */
  partAt(label: string): Part | undefined;
  /** What `\eqref{label}` prints, or without brackets `\ref{label}`. */
  equationNumber(label: string, inBrackets: boolean): string | undefined;
}

const commonMark = unified().use(remarkParse);
// One tilde means "about".
const extended = commonMark().use(remarkGfm, { singleTilde: false });

/**
 * What a table, a struck word, a footnote, a task or a bare link needs, even if it is escaped. The extensions make
 * parsing three times as slow, and change nothing in a text with none of these.
 */
const EXTENSION = /[|~@&\\]|:-|-:|\[[\^\sx]|www\.|https?:/i;

// While the text is parsed, a mask of the same length stands for each span: its number in two private-use characters,
// and then padding. A span of one character needs none.
const DIGIT = { first: 0xe000, count: 0x1000 };
const PRIVATE = /[\ue000-\uefff]{2}\ufdd0*/g;
const MASK = /([\ue000-\uefff]{2}\ufdd0*)/;
const COMMENT = /<!--.*?(?:-->|$)/gs;

const MOST_WARNINGS = 100;

export function readMarkdown(markdown: string, values: Values = () => undefined): Reading {
  return new Reader(markdown, values).read();
}

/** The warning for a text that is past the limits. `name` says which. */
export function plainTextWarning(name: string, excess: string): string {
  return `${name} is shown as plain text, since it ${excess}.`;
}

/** Its lines are cut to fit a sheet of paper. */
function asPlainText(markdown: string, excess: string): Reading {
  const value = markdown.replace(/.{80}(?=.)/gu, "$&\n");
  return {
    tree: { type: "root", children: [{ type: "code", value }] },
    warnings: [],
    excess,
    partAt: () => undefined,
    equationNumber: () => undefined,
  };
}

/** A formula with the values of its quotes in it, and the journals' commands written out. */
export function filledFormula(tex: string, values: Values): { tex: string; traces: Trace[] } {
  const traces: Trace[] = [];
  const filled = replaceSpans(tex, quotesInFormula(tex), ({ name, figures, end }) => {
    const found = values(name);
    if (!found) return undefined;
    traces.push({ anchor: found.anchor, isTested: found.isTested });
    return valueAsTeX(found.value, figures, /^\s*\^/.test(tex.slice(end)));
  });
  // After a number, a percent sign is never meant to start a comment.
  return { tex: withJournalCommands(filled).replace(/(?<=[\d}])%(?!\s*\n)/g, "\\%"), traces };
}

class Reader {
  readonly #spans: TextSpan[];
  readonly #masked: string;
  readonly #warnings = new Set<string>();
  readonly #references = new Set<Link>();
  readonly #definitions = new Map<string, { url: string; title?: string | null }>();

  constructor(
    readonly markdown: string,
    readonly values: Values,
  ) {
    this.#spans = spansIn(markdown).filter(({ start, end }) => end - start > 1);
    // The parser would skip a byte order mark, and count its offsets without it.
    const text = markdown.replace(/^\ufeff/, "\n").replace(/[\ue000-\uefff\ufdd0]/g, "\ufffd");
    this.#masked = replaceSpans(text, this.#spans, ({ start, end }, index) =>
      String.fromCharCode(DIGIT.first + Math.floor(index / DIGIT.count), DIGIT.first + (index % DIGIT.count)).padEnd(
        end - start,
        "\ufdd0",
      ),
    );
  }

  read(): Reading {
    const tree = this.#parse();
    if (typeof tree === "string") return asPlainText(this.markdown, tree);
    for (const node of nodesUnder(tree).toReversed()) {
      if (node.type === "definition") this.#definitions.set(node.identifier, node);
    }
    this.#restoreUnder(tree);
    const nodes = nodesUnder(tree);
    const equations = this.#numberEquations(nodes.filter((node) => node.type === "formula"));
    linkHeadings(nodes);
    const parts = new Map([...numberFiguresAndTables(nodes), ...equations.parts()]);
    const sectionAt = sectionFinder(nodes);
    const partAt = (label: string): Part | undefined => parts.get(labelKey(label)) ?? sectionAt(label);
    linkParts(nodes, (label) => {
      const part = partAt(label);
      if (part || this.#warnings.size >= MOST_WARNINGS) return part;
      const labels = shortened(listed([...parts.keys()].map((each) => `@${each}`)), 300);
      this.#warnings.add(`@${label} names no part of this text.${labels && ` These exist: ${labels}.`}`);
      return undefined;
    });
    return {
      tree,
      warnings: [...this.#warnings],
      partAt,
      equationNumber: (label, inBrackets) => equations.reference(label, inBrackets),
    };
  }

  /** The tree, or the limit that the text is past. */
  #parse(): Root | string {
    const excess = excessInText(this.markdown, this.#masked);
    if (excess) return excess;
    try {
      const tree = (EXTENSION.test(this.#masked) ? extended : commonMark).parse(this.#masked);
      return excessInTree(tree) ?? tree;
    } catch {
      // The parser fails only when it overflows the stack. With a larger stack, the tree's depth gives the same answer.
      return TOO_DEEP;
    }
  }

  #restoreUnder(parent: Parents): void {
    const children = withTargets(parent.children).flatMap((child) => this.#restored(child));
    parent.children = withTableCaptions(children) as typeof parent.children;
  }

  #restored(node: RootContent): RootContent[] {
    if (node.type === "text") return this.#inlines(node.value);
    if (node.type === "definition") return [];
    if (node.type === "linkReference" || node.type === "imageReference") {
      const { url = "", title } = this.#definitions.get(node.identifier) ?? {};
      const type = node.type === "linkReference" ? "link" : "image";
      return this.#restored({ ...node, type, url, title } as Link | Image);
    }
    if (node.type === "html") {
      // A tag that someone typed is shown as they typed it.
      const children = this.#inlines(node.value.replace(COMMENT, ""));
      return children.some((child) => child.type !== "text" || child.value.trim()) ? children : [];
    }
    if (node.type === "code" && node.lang === "math")
      return [{ type: "paragraph", position: node.position, children: [this.#formula(node.value, true)] }];
    if (node.type === "image") node.caption = this.#captionOf(node);
    if (node.type === "table") this.#checkCells(node);
    if ("value" in node) node.value = this.#asTyped(node.value);
    if ("url" in node)
      Object.assign(node, { url: this.#asTyped(node.url), title: node.title && this.#asTyped(node.title) });
    if ("children" in node) this.#restoreUnder(node);
    if (node.type === "image") node.alt = wordsOf(node);
    return node.type === "paragraph" ? withFiguresApart(node) : [node];
  }

  /** The parser keeps only a caption's words, so its text is parsed again for its emphasis. */
  #captionOf({ position, alt }: Image): PhrasingContent[] {
    const typed = this.#masked.slice(position?.start.offset, position?.end.offset);
    const [paragraph] = commonMark.parse(typed.slice(1)).children;
    const [link] = paragraph?.type === "paragraph" ? paragraph.children : [];
    if (link?.type !== "link" || typed.includes("![", 2)) return this.#inlines(alt ?? "");
    this.#restoreUnder(link);
    return link.children;
  }

  #checkCells({ children: [head, ...rows] }: Table): void {
    for (const { children, position } of rows) {
      if (this.#warnings.size >= MOST_WARNINGS) return;
      if (!children.slice(head?.children.length).some((cell) => cell.children.length)) continue;
      const line = this.markdown.slice(0, position?.start.offset).split("\n").length;
      this.#warnings.add(
        `The row on line ${line} has more cells than its table's header, and the rest are left out. Outside a formula, type a bar as \\|.`,
      );
    }
  }

  #spanOf(mask: string): TextSpan | undefined {
    return this.#spans[(mask.charCodeAt(0) - DIGIT.first) * DIGIT.count + mask.charCodeAt(1) - DIGIT.first];
  }

  #asTyped(text: string): string {
    return text.replace(PRIVATE, (mask) => {
      const span = this.#spanOf(mask);
      return span ? this.markdown.slice(span.start, span.end) : "";
    });
  }

  #inlines(text: string): PhrasingContent[] {
    return text.split(MASK).flatMap((part, index) => {
      const span = index % 2 ? this.#spanOf(part) : undefined;
      return span ? [this.#nodeOf(span)] : inlinesOf(part);
    });
  }

  #nodeOf(span: TextSpan): PhrasingContent {
    const typed = this.markdown.slice(span.start, span.end);
    if (span.kind === "formula") return this.#formula(span.tex, span.isDisplay);
    if (span.kind === "quote") {
      const found = this.values(span.name);
      const value = found ? valueAsText(found.value, span.figures) : typed;
      const children = typeof found?.value === "number" ? inlinesOf(value) : [{ type: "text" as const, value }];
      const trace = found && { anchor: found.anchor, isTested: found.isTested };
      return { type: "quote", name: span.name, trace, children };
    }
    if (span.kind === "sign") return { type: "text", value: typed.slice(1) };
    const link: Link = { type: "link", url: "", children: [{ type: "text", value: typed }] };
    this.#references.add(link);
    return link;
  }

  #formula(typed: string, isDisplay: boolean): Formula {
    const { tex, traces } = filledFormula(typed, this.values);
    return { type: "formula", value: tex, isDisplay, ids: [], traces };
  }

  #numberEquations(formulas: Formula[]): Equations {
    const equations = new Equations();
    for (const formula of formulas) equations.number(formula);
    const resolved = (typed: string, eq: string | undefined, label: string): string | undefined => {
      const number = equations.reference(label, Boolean(eq));
      if (!number) this.#warnings.add(`${typed} names no equation's \\label.`);
      return number;
    };
    for (const formula of formulas) {
      formula.value = formula.value.replace(
        REFERENCE,
        (typed, eq, label) => `\\text{${resolved(typed, eq, label) ?? "(??)"}}`,
      );
    }
    for (const link of this.#references) {
      const [[typed, eq, label = ""] = [""]] = wordsOf(link).matchAll(REFERENCE);
      const value = resolved(typed, eq, label);
      if (value) Object.assign(link, { place: equationId(label), children: [{ type: "text", value }] });
    }
    return equations;
  }
}

/** `<a id="name"></a>` is a place to link to, as it is on a forge. The parser gives its two tags apart. */
function withTargets(nodes: RootContent[]): RootContent[] {
  const idAt = (at: number): string | undefined => {
    const [opening, closing] = [nodes[at], nodes[at + 1]];
    if (opening?.type !== "html" || closing?.type !== "html" || closing.value !== "</a>") return undefined;
    return /^<a id="([a-z\d-]{1,99})">$/.exec(opening.value)?.[1];
  };
  return nodes.flatMap((node, at): RootContent | [] => {
    const id = idAt(at);
    if (id) return { type: "link", url: "", id, children: [] };
    return idAt(at - 1) ? [] : node;
  });
}

/** As in pandoc, a paragraph that starts with `Table:` is the caption of the table above it, or else below it. */
function withTableCaptions(nodes: Nodes[]): Nodes[] {
  return nodes.filter((node, index) => {
    const [first, ...rest] = node.type === "paragraph" ? node.children : [];
    const lead = first?.type === "text" && /^(?:[Tt]able)?: +/.exec(first.value);
    const table = [nodes[index - 1], nodes[index + 1]].find((near) => near?.type === "table" && !near.caption);
    if (!lead || table?.type !== "table") return true;
    table.caption = [{ type: "text", value: lead.input.slice(lead[0].length) }, ...rest];
    table.captionAt = node.position?.start.offset;
    return false;
  });
}
