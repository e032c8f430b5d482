// Untrusted Markdown to safe HTML. It depends on nothing but the text, and runs in a browser too: Verify typesets the
// signed text again, to compare it with the page. It leaves a gap for each picture, which body.ts fills.

import type { Element, ElementContent, Root, RootContent } from "hast";
import type { Image, Link, Nodes, Paragraph, Table } from "mdast";
import rehypeSanitize, { defaultSchema } from "rehype-sanitize";
import rehypeStringify from "rehype-stringify";
import remarkRehype, { defaultHandlers, type Options } from "remark-rehype";
import { unified } from "unified";
import { SKIP, visit } from "unist-util-visit";
import { evidenceAt } from "../records/markdown/evidence.ts";
import type { Formula, Quote, Script, Trace } from "../records/markdown/nodes.ts";
import { figureNamed } from "../records/markdown/numbering.ts";
import { plainTextWarning, readMarkdown, type Values } from "../records/markdown/read.ts";
import { formulaHtml } from "./formula.ts";
import { gap } from "./gap.ts";

export interface Placement {
  /** The file under `ledger/` that the body comes from. */
  path?: string;
  /** Starts every id in the body, so that two bodies' footnotes never meet. */
  scope: string;
  /** The level of the heading that the body stands under. */
  under: number;
  /** For a draft, the values of its quotes. */
  values?: Values;
}

const UNTESTED = " (computed, not tested)";

const words = (value: string): ElementContent => ({ type: "text", value });
const script =
  (tag: string) =>
  (_: unknown, { value }: Script) =>
    element(tag, {}, [words(value)]);

function traceLink({ anchor }: Trace, children: ElementContent[]): Element {
  return element("a", { href: `#${anchor}`, title: `Computed in ${anchor}` }, children);
}

const handlers: Options["handlers"] = {
  superscript: script("sup"),
  subscript: script("sub"),
  heading(state, node) {
    return { ...defaultHandlers.heading(state, node), properties: { id: node.id } };
  },
  link(state, node: Link) {
    if (node.id) return element("span", { id: node.id });
    if (node.place) return element("a", { dataPlace: node.place }, state.all(node));
    return node.url ? defaultHandlers.link(state, node) : state.all(node);
  },
  quote(state, node: Quote) {
    if (!node.trace) return state.all(node);
    const note = node.trace.isTested ? [] : [element("span", { className: ["trace"] }, [words(UNTESTED)])];
    return [traceLink(node.trace, state.all(node)), ...note];
  },
  // MathML has no links in Chromium, so the links to a formula's computations follow it.
  formula(_, { value, isDisplay, ids, traces }: Formula) {
    const distinct = new Map(traces.map((trace) => [`${trace.anchor}${trace.isTested ? "" : UNTESTED}`, trace]));
    return [
      ...ids.map((id) => element("span", { id })),
      element("span", { dataFormula: isDisplay ? "display" : "inline" }, [words(value)]),
      ...[...distinct].map(([label, trace]) =>
        element("span", { className: ["trace"] }, [traceLink(trace, [words(label)])]),
      ),
    ];
  },
  paragraph(state, node: Paragraph) {
    const [only] = node.children;
    if (only?.type !== "image" || !only.part) return defaultHandlers.paragraph(state, node);
    const caption = element("figcaption", {}, state.all(captionOf(only)));
    return element("figure", { id: only.part.place }, [...state.all(node), caption]);
  },
  image(state, node: Image) {
    if (figureNamed(node.url) === undefined) return defaultHandlers.image(state, node);
    return element("span", { dataFigure: node.url, title: node.alt ?? "" }, [element("code", {}, [words(node.url)])]);
  },
  table(state, node: Table) {
    const table = defaultHandlers.table(state, node);
    if (node.caption) table.children.unshift(element("caption", { id: node.part?.place }, state.all(captionOf(node))));
    return table;
  },
};

function captionOf({ caption = [], part }: Image | Table): Nodes {
  const value = `${part?.noun} ${part?.number}.`;
  return {
    type: "paragraph",
    children: [{ type: "strong", children: [{ type: "text", value }] }, { type: "text", value: " " }, ...caption],
  };
}

const processor = unified()
  .use(remarkRehype, { clobberPrefix: "", footnoteLabel: "Footnotes", handlers })
  .use(rehypeSanitize, {
    ...defaultSchema,
    clobber: [],
    tagNames: [...(defaultSchema.tagNames ?? []), "figure", "figcaption", "caption"],
    attributes: {
      ...defaultSchema.attributes,
      a: [...(defaultSchema.attributes?.a ?? []), "dataPlace"],
      span: ["dataFormula", "dataFigure", ["className", "trace"]],
    },
    protocols: { ...defaultSchema.protocols, href: ["http", "https", "mailto"] },
  })
  // The sanitiser lets no raw HTML through. The only raw nodes are the formulas that are added after it.
  .use(rehypeStringify, { allowDangerousHtml: true });

export function typeset(markdown: string, placement: Placement): Root {
  const { tree: read, warnings, excess } = readMarkdown(markdown, placement.values);
  if (excess) {
    const warning = plainTextWarning(placement.path ? `ledger/${placement.path}` : "This text", excess);
    const caution = element("p", { className: ["caution"], dataPlainText: true }, [words(warning)]);
    return { type: "root", children: [caution, element("pre", {}, [words(markdown)])] };
  }
  const tree = processor.runSync(read);
  fitToPage(tree, placement);
  tree.children.push(...warnings.map((warning) => element("p", { className: ["caution"] }, [words(warning)])));
  return tree;
}

/** The warnings that `typeset` has put in a page. No record's own text can hold a tag, and so none can feign one. */
export function plainTextWarningsIn(page: Buffer): string[] {
  if (!page.includes("data-plain-text")) return [];
  return [...page.toString().matchAll(/<p class="caution" data-plain-text[^<>]*>([^<]*)</g)].map(
    ([, text = ""]) => text,
  );
}

/** Gives an address to each link that names evidence or a record which the site has. */
export function linkBody(tree: Root, links: Record<"file" | "record", (name: string) => string | undefined>): void {
  visit(tree, "element", ({ tagName, properties }) => {
    if (tagName !== "a") return;
    if (properties.dataEvidence) properties.href = links.file(String(properties.dataEvidence));
    if (!properties.dataRecord || properties.href) return;
    const page = links.record(String(properties.dataRecord));
    properties.href = page && properties.dataPart ? `${page}#idea-${properties.dataPart}` : page;
  });
}

export function htmlOf(...nodes: (Root | RootContent)[]): string {
  const children = nodes.flatMap((node) => (node.type === "root" ? node.children : node));
  return processor.stringify({ type: "root", children });
}

export function element(tagName: string, properties: Element["properties"], children: ElementContent[] = []): Element {
  return { type: "element", tagName, properties, children };
}

/** A number such as 8.8884e-39. Its one group is the whole match, so that `split` keeps it. */
const SCIENTIFIC = /((?<![\w.])-?\d{1,20}(?:\.\d{1,20})?[eE][+-]\d{1,3}\b)/;

/** Text whose numbers stay whole: a browser may end a line after the sign of an exponent, which makes another number. */
export function unbroken(text: string): ElementContent[] {
  return text
    .split(SCIENTIFIC)
    .map((value, index) => (index % 2 ? element("span", { className: ["tight"] }, [words(value)]) : words(value)));
}

function fitToPage(tree: Root, { scope, under }: Placement): void {
  const depths: number[] = [];
  visit(tree, "element", (node) => {
    scopeIds(node, scope);
    const depth = Number(/^h(\d)$/.exec(node.tagName)?.[1]);
    if (depth) {
      while ((depths.at(-1) ?? 0) >= depth) depths.pop();
      node.tagName = `h${Math.min(6, under + depths.push(depth))}`;
    }
    if (node.properties.dataPlace) node.properties = { href: `#${scope}-${node.properties.dataPlace}` };
    else if (node.tagName === "a") fitLink(node);
    if (node.properties.dataFormula) setFormula(node);
    if (node.tagName === "img") fitImage(node);
    if (node.tagName === "input") node.properties.ariaLabel = node.properties.checked ? "done" : "not done";
    if (node.tagName === "th" && !node.children.length) node.tagName = "td";
  });
  visit(tree, "text", ({ value }, index = 0, parent) => {
    if (!parent || !SCIENTIFIC.test(value) || ("tagName" in parent && parent.tagName === "code")) return undefined;
    const pieces = unbroken(value);
    parent.children.splice(index, 1, ...pieces);
    return index + pieces.length;
  });
  visit(tree, "element", (node, index = 0, parent) => {
    const frame = frameOf(node);
    if (!frame || !parent) return undefined;
    parent.children[index] = frame;
    return SKIP;
  });
}

function setFormula(node: Element): void {
  const [tex] = node.children;
  const isDisplay = node.properties.dataFormula === "display";
  node.properties = isDisplay ? { className: ["scroll"], tabIndex: 0 } : {};
  node.children = [{ type: "raw", value: formulaHtml(tex?.type === "text" ? tex.value : "", isDisplay) }];
}

function scopeIds({ properties }: Element, scope: string): void {
  if (properties.id) properties.id = `${scope}-${properties.id}`;
  if (properties.ariaDescribedBy) properties.ariaDescribedBy = [`${scope}-footnote-label`];
  if ("dataFootnoteRef" in properties || "dataFootnoteBackref" in properties) {
    properties.href = `#${scope}-${String(properties.href).slice(1)}`;
  }
}

/** An imported idea's name in the inbox, or the id in the path of an idea or a thread. */
const RECORD = /(?:^|\/)(import-[^/#]+\.md|[IT]\d+(?=\/(?:idea|thread)\.md))/;
const PART_OF_IDEA = /(?:\/idea|-[\da-f]{6})\.md#([\w%-]+)$/;

/** A link leads to another site, to evidence, to a record, or to a footnote or an id on its own page. Any other is only its words. */
function fitLink(node: Element): void {
  const { href = "", title } = node.properties;
  if (/^#(\S+-fn(ref)?-|[A-Z]\d+(\.\d+)?$)/.test(String(href))) return;
  const outside = /^(https?:\/\/|mailto:)/i.test(String(href));
  node.properties = outside
    ? { href, title, rel: ["nofollow", "noreferrer"] }
    : {
        dataEvidence: evidenceAt(String(href)),
        dataRecord: RECORD.exec(String(href))?.[1],
        dataPart: PART_OF_IDEA.exec(String(href))?.[1],
      };
}

/** The site asks nothing of another host, so a picture from one becomes a link to it. */
function fitImage(node: Element): void {
  const [src, alt] = [String(node.properties.src ?? ""), String(node.properties.alt ?? "")];
  const evidence = evidenceAt(src);
  const path = evidence ?? src;
  if (!/^https?:\/\//i.test(src) && path)
    Object.assign(node, gap("span", "pictures"), { data: { picture: { path, alt } } });
  else fitLink(Object.assign(node, element("a", { href: src }, [{ type: "text", value: alt || src }])));
}

function frameOf(node: Element): Element | undefined {
  const [code] = node.children;
  if (node.tagName === "table") return element("div", { className: ["scroll"], tabIndex: 0 }, [node]);
  if (code?.type !== "element" || !String(code.properties.className).includes("language-mermaid")) return undefined;
  const [text] = code.children;
  const source = element("details", {}, [element("summary", {}, [{ type: "text", value: "Diagram source" }]), node]);
  const drawing = {
    ...gap("div", "the drawings of diagrams"),
    data: { diagram: text?.type === "text" ? text.value : "" },
  };
  return element("figure", { className: ["diagram"] }, [drawing, source]);
}

declare module "hast" {
  interface ElementData {
    /** The Mermaid source that is to be drawn in this gap. */
    diagram?: string;
    /** The evidence that is to be shown in this gap. */
    picture?: { path: string; alt: string };
  }
}
