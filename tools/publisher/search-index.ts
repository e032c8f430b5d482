// Pagefind cannot add to an index. So a large site has several, which the browser searches together, and a build makes again only
// those in which a page has changed.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as pagefind from "pagefind";
import { digestOf, sha256Hex } from "../log/digest.ts";
import type { Reprint } from "./reprint.ts";

const PAGES_AN_INDEX = 200;
const MOST_INDEXES = 9;
/** They would fill every excerpt. */
const LABELS = ["dt", ".byline"];
/** Pagefind's own search boxes, and its engine for other languages. */
const UNUSED = /-ui\.|-highlight\.|^wasm\.unknown/;

/** Writes `pagefind/0/`, `pagefind/1/` and so on under `built`, and their number in `pagefind/count.json`. */
export async function indexPages(reprint: Reprint, built: string, tell: (text: string) => void): Promise<void> {
  const pages = [...reprint.parts.values()].flatMap(({ searched, files }) => (searched ? Object.entries(files) : []));
  const count = Math.min(MOST_INDEXES, Math.ceil(pages.length / PAGES_AN_INDEX));
  const groups = Array.from({ length: count }, (): [string, string][] => []);
  for (const page of pages.sort(([a], [b]) => (a < b ? -1 : 1))) groups[indexFor(page[0], count)]?.push(page);
  const write = (file: string, content: Uint8Array | string): [string, string] => {
    mkdirSync(dirname(join(built, file)), { recursive: true });
    writeFileSync(join(built, file), content);
    return [file, sha256Hex(content)];
  };
  const filled = groups.filter((group) => group.length);
  for (const [number, group] of filled.entries()) {
    const [folder, given] = [`pagefind/${number}/`, digestOf(group)];
    if (reprint.keeps(folder, given)) continue;
    tell(`Indexing for search, part ${number + 1} of ${filled.length}…`);
    const paths = group.map(([file]) => [file, join(reprint.kept.has(file) ? reprint.out : built, file)] as const);
    const files = (await indexOf(paths)).map(({ path, content }) => write(folder + path, content));
    reprint.parts.set(folder, { files: Object.fromEntries(files), given, reads: {}, searched: false });
  }
  write("pagefind/count.json", String(filled.length));
  await pagefind.close();
}

/** The first index is for the few pages with no number, most of which change with every entry. */
function indexFor(file: string, count: number): number {
  const number = /^\w+\/[A-Z]?(\d+)\//.exec(file)?.[1];
  return number && count > 1 ? 1 + (Number(number) % (count - 1)) : 0;
}

async function indexOf(pages: (readonly [file: string, path: string])[]): Promise<pagefind.IndexFile[]> {
  const { index } = checked(await pagefind.createIndex({ forceLanguage: "en", excludeSelectors: LABELS }));
  if (!index) throw new Error("Pagefind did not start.");
  for (const [sourcePath, path] of pages) {
    checked(await index.addHTMLFile({ sourcePath, content: readFileSync(path, "utf8") }));
  }
  const { files } = checked(await index.getFiles());
  await index.deleteIndex();
  return files.filter(({ path }) => !UNUSED.test(path));
}

function checked<R extends { errors: string[] }>(reply: R): R {
  if (reply.errors.length) throw new Error(`The search index could not be made: ${reply.errors.join("; ")}`);
  return reply;
}
