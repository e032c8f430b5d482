// Numbers figures and tables, and resolves `@fig:`, `@tbl:`, `@eq:` and `@sec:`. The syntax is pandoc-crossref's.
import type { Image, Nodes, Paragraph, PhrasingContent, RootContent, Table } from "mdast";
import { CROSS_REFERENCE } from "./citations.ts";
import type { Citation, Part } from "./nodes.ts";
import { withoutCode } from "./spans.ts";

const GIVEN_LABEL = /^\s*\{#((?:fig|eq):[^\s{}]{1,99})[^{}]{0,99}\}/i;
const TABLE_LABEL = /\s*\{#((?:tbl|tab):[^\s{}]{1,99})\}\s*$/i;
const NOUN_BEFORE = /\b(?:fig(?:ure)?s?|tab(?:le)?s?|eq(?:uation|n)?s?)\.?[\s~]*$/i;
const FIGURE_TARGET = /\][(:]\s{0,9}<?figure:([^\s()<>]{0,99})/gi;

/** The name in the address `figure:name`. */
export function figureNamed(target: string): string | undefined {
  return /^figure:(.*)/is.exec(target)?.[1]?.toLowerCase();
}

/** Rules 2 measures a draft with this. */
export function figuresPlaced(markdown: string): string[] {
  const names = [...withoutCode(markdown).matchAll(FIGURE_TARGET)].map(([, name = ""]) => name.toLowerCase());
  return [...new Set(names)].slice(0, 100);
}

export function labelKey(label: string): string {
  return label.toLowerCase().replace(/^tab:/, "tbl:");
}

/** A paragraph with its `{#labels}` taken up, and split so that each replayed or labelled figure stands alone. */
export function withFiguresApart(paragraph: Paragraph): RootContent[] {
  const runs: PhrasingContent[][] = [[]];
  for (const [index, node] of paragraph.children.entries()) {
    const next = paragraph.children[index + 1];
    const isLabellable = node.type === "image" || (node.type === "formula" && node.isDisplay);
    const [typed, label] = (isLabellable && next?.type === "text" && GIVEN_LABEL.exec(next.value)) || [];
    if (typed && next?.type === "text") next.value = next.value.slice(typed.length);
    if (label && node.type === "formula")
      node.value = node.value.replace(/(?:\\end\{\w+\*?\})?\s*$/, (end) => `\\label{${label}}${end}`);
    if (label && node.type === "image") node.label = label;
    if (node.type === "image" && (label || figureNamed(node.url) !== undefined)) runs.push([node], []);
    else if (node.type !== "text" || node.value) runs.at(-1)?.push(node);
  }
  if (runs.length === 1) return [{ ...paragraph, children: runs[0] ?? [] }];
  return runs
    .filter((run) => run.some((node) => node.type !== "break" && (node.type !== "text" || node.value.trim())))
    .map((children) => ({ ...paragraph, position: children[0]?.position ?? paragraph.position, children }));
}

/** Gives the parts by their labels. A figure's name, or its file's, serves as one. */
export function numberFiguresAndTables(nodes: Nodes[]): Map<string, Part> {
  const parts = new Map<string, Part>();
  const number = (node: Image | Table, noun: string, count: number, labels: (string | undefined)[]): void => {
    node.part = { noun, number: String(count), place: `${noun.toLowerCase()}--${count}` };
    for (const label of labels) if (label && !parts.has(labelKey(label))) parts.set(labelKey(label), node.part);
  };
  for (const [index, image] of nodes.flatMap(figureIn).entries()) {
    const name = figureNamed(image.url) ?? /([^/]+)\.\w+$/.exec(image.url)?.[1];
    number(image, "Figure", index + 1, [image.label, name && `fig:${name}`]);
  }
  for (const [index, table] of nodes.flatMap((node) => (node.type === "table" && node.caption ? node : [])).entries()) {
    const last = table.caption?.at(-1);
    const given = last?.type === "text" ? TABLE_LABEL.exec(last.value) : null;
    if (given && last?.type === "text") last.value = last.value.slice(0, given.index);
    number(table, "Table", index + 1, [given?.[1]]);
  }
  return parts;
}

function figureIn(node: Nodes): Image[] {
  const [only, second] = node.type === "paragraph" ? node.children : [];
  if (only?.type !== "image" || second || /^(?:https?:)?\/\//i.test(only.url)) return [];
  return only.alt || only.label || figureNamed(only.url) !== undefined ? [only] : [];
}

/** "Figure 2", or only the number where the writer has typed the noun. */
export function partInWords({ noun, number }: Part, before: string, isBare = false): string {
  return isBare || !noun || NOUN_BEFORE.test(before.slice(-20)) ? number : `${noun}\u00a0${number}`;
}

/** Puts links in place of the citations that name parts. `find` may warn of a label that it lacks. */
export function linkParts(nodes: Nodes[], find: (label: string) => Part | undefined): void {
  const linked = (siblings: PhrasingContent[]): PhrasingContent[] =>
    siblings.flatMap((node, index) => {
      if (node.type !== "citation" || !node.items.every(({ key }) => CROSS_REFERENCE.test(key))) return node;
      const before = siblings[index - 1];
      return linksFor(node, before?.type === "text" ? before.value : "", find);
    });
  for (const node of nodes) {
    if ("children" in node) node.children = linked(node.children as PhrasingContent[]) as typeof node.children;
    if ("caption" in node && node.caption) node.caption = linked(node.caption);
  }
}

function linksFor({ items }: Citation, before: string, find: (label: string) => Part | undefined): PhrasingContent[] {
  return items.flatMap(({ key, prefix, suffix, mode }, index): PhrasingContent[] => {
    const part = find(key);
    const lead = `${index ? ", " : ""}${prefix && `${prefix} `}`;
    const value = part ? partInWords(part, before + lead, mode === "year-only") : `@${key}`;
    const named: PhrasingContent = part
      ? { type: "link", url: "", place: part.place, children: [{ type: "text", value }] }
      : { type: "text", value };
    return [{ type: "text", value: lead }, named, { type: "text", value: suffix }];
  });
}
