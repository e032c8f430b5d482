// The manual's pages, and the fenced blocks in them.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { visit } from "unist-util-visit";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const underDocs = readdirSync(join(ROOT, "docs"), { recursive: true, encoding: "utf8" })
  .map((path) => path.replaceAll("\\", "/"))
  .sort();
export const PAGES = ["README.md", ...underDocs.filter((path) => path.endsWith(".md")).map((path) => `docs/${path}`)];

export const textOf = (path: string) => readFileSync(join(ROOT, path), "utf8");

const trees = new Map();

/** A page's Markdown nodes of these types, in order. */
export function nodesOf(page: string, ...types: string[]) {
  const nodes = [];
  if (!trees.has(page)) trees.set(page, unified().use(remarkParse).use(remarkGfm).parse(textOf(page)));
  visit(trees.get(page), types, (node) => void nodes.push(node));
  return nodes;
}

export const blocksOf = (page: string): { page: string; line: number; lang: string; text: string }[] =>
  nodesOf(page, "code").map(({ lang, value, position }) => ({
    page,
    line: position.start.line,
    lang,
    text: `${value}\n`,
  }));

/** The text of the one block of a page that holds these words. */
export function blockWith(page: string, words: string) {
  const found = blocksOf(page).filter(({ text }) => text.includes(words));
  if (found.length !== 1) throw new Error(`${found.length} blocks of ${page} hold "${words}".`);
  return found[0].text;
}
