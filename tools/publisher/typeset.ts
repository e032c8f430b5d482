// Untrusted Markdown to safe HTML. It depends on nothing but the text, and runs in a browser too: Verify typesets the
// signed text again, to compare it with the page. Pictures and the addresses of evidence are added by body.ts.
import type { Element, ElementContent, Root } from "hast";
import type { Html } from "mdast";
import rehypeKatex from "rehype-katex";
import rehypeSanitize, { defaultSchema } from "rehype-sanitize";
import rehypeStringify from "rehype-stringify";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import remarkParse from "remark-parse";
import remarkRehype from "remark-rehype";
import { unified } from "unified";
import { SKIP, visit } from "unist-util-visit";

export interface Placement {
  /** Starts every id in the body, so that two bodies' footnotes never meet. */
  scope: string;
  /** The level of the heading that the body stands under. */
  under: number;
}

/** A tag that someone typed is shown as they typed it. A comment is not shown. */
const html = (_: unknown, { value }: Html): ElementContent | undefined =>
  /^<!--(?:(?!-->).)*-->\s*$/s.test(value) ? undefined : { type: "text", value };

const commonMark = unified()
  .use(remarkParse)
  .use(remarkRehype, { clobberPrefix: "", footnoteLabel: "Footnotes", handlers: { html } })
  .use(rehypeSanitize, {
    ...defaultSchema,
    clobber: [],
    protocols: { ...defaultSchema.protocols, href: ["http", "https", "mailto"] },
  })
  .use(rehypeStringify);

const extended = commonMark()
  .use(remarkGfm)
  .use(remarkMath)
  .use(rehypeKatex, { output: "mathml", strict: "ignore", maxSize: 20, errorColor: "inherit" });

/**
 * What a table, a struck word, a formula, a footnote, a task or a bare link needs, even if it is escaped. The extensions
 * make parsing three times as slow, and change nothing in a text with none of these.
 */
const EXTENSION = /[|~$@&\\]|:-|-:|\[[\^\sx]|www\.|https?:|```/i;

export function typeset(markdown: string, placement: Placement): Root {
  try {
    const processor = EXTENSION.test(markdown) ? extended : commonMark;
    const tree = processor.runSync(processor.parse(markdown));
    fitToPage(tree, placement);
    return tree;
  } catch {
    // Nesting deep enough to overflow the stack spoils only this body.
    return { type: "root", children: [element("pre", {}, [{ type: "text", value: markdown }])] };
  }
}

export function htmlOf(tree: Root): string {
  return commonMark.stringify(tree);
}

export function element(tagName: string, properties: Element["properties"], children: ElementContent[] = []): Element {
  return { type: "element", tagName, properties, children };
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
    if (node.tagName === "a") fitLink(node);
    if (node.tagName === "img") fitImage(node);
    if (node.tagName === "input") node.properties.ariaLabel = node.properties.checked ? "done" : "not done";
    if (node.tagName === "th" && !node.children.length) node.tagName = "td";
  });
  visit(tree, "element", (node, index = 0, parent) => {
    const frame = frameOf(node);
    if (!frame || !parent) return undefined;
    parent.children[index] = frame;
    return SKIP;
  });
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

/** A link leads to another site, to evidence, to a record, or to a footnote or an id on its own page. Any other is only its words. */
function fitLink(node: Element): void {
  const { href = "", title } = node.properties;
  if (/^#(\S+-fn(ref)?-|[A-Z]\d+(\.\d+)?$)/.test(String(href))) return;
  const outside = /^(https?:\/\/|mailto:)/i.test(String(href));
  node.properties = outside
    ? { href, title, rel: ["nofollow", "noreferrer"] }
    : { dataEvidence: evidenceAt(String(href)), dataRecord: RECORD.exec(String(href))?.[1] };
}

/** The site asks nothing of another host, so a picture from one becomes a link to it. */
function fitImage(node: Element): void {
  const [src, alt] = [String(node.properties.src ?? ""), String(node.properties.alt ?? "")];
  const evidence = evidenceAt(src);
  if (evidence) node.properties = { alt: alt || evidence, dataEvidence: evidence };
  else fitLink(Object.assign(node, element("a", { href: src }, [{ type: "text", value: alt || src }])));
}

/** Writers name evidence from `ledger/`, from the repository's root, or from their own file. */
function evidenceAt(address: string): string | undefined {
  const path = /^(?:\.{0,2}\/)*(?:ledger\/)?(evidence\/[^#?]+)/.exec(address)?.[1];
  try {
    return path && decodeURIComponent(path);
  } catch {
    return path;
  }
}

function frameOf(node: Element): Element | undefined {
  const [code] = node.children;
  if (node.tagName === "table" || node.properties.display === "block") {
    return element(node.tagName === "table" ? "div" : "span", { className: ["scroll"], tabIndex: 0 }, [node]);
  }
  if (code?.type !== "element" || !String(code.properties.className).includes("language-mermaid")) return undefined;
  const [text] = code.children;
  const source = element("details", {}, [element("summary", {}, [{ type: "text", value: "Diagram source" }]), node]);
  return {
    ...element("figure", { className: ["diagram"] }, [source]),
    data: { diagram: text?.type === "text" ? text.value : "" },
  };
}

declare module "hast" {
  interface ElementData {
    /** The Mermaid source that is to be drawn in this figure. */
    diagram?: string;
  }
}
