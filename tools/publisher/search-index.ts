// Pagefind cannot add to an index. So a large site has several, which the browser searches together, and a build makes
// again only those in which a page has changed.
import * as pagefind from "pagefind";
import { sha256Hex } from "../log/digest.ts";
import { draft, readDrafted } from "./output.ts";
import type { PageCache } from "./page-cache.ts";
import type { SitePage } from "./templates.ts";

const COUNT = "pagefind/count.json";
const PAGES_AN_INDEX = 200;
const MOST_INDEXES = 9;
/** Labels would fill every excerpt, and a formula's source would repeat it. */
const UNSEARCHED = ["dt", ".byline", "annotation"];
/** Pagefind's own search boxes, and its engine for other languages. */
const UNUSED = /-ui\.|-highlight\.|^wasm\.unknown/;

/**
 * The pages of each index, and last the files that are not pages. The first index is for the few pages with no number,
 * most of which change with every entry.
 */
export function shardsOf(files: SitePage[]): SitePage[][] {
  const isPage = ({ file }: SitePage): boolean => file.endsWith(".html");
  const pages = files.filter(isPage);
  const count = Math.min(MOST_INDEXES, Math.ceil(pages.length / PAGES_AN_INDEX));
  const shards = Array.from({ length: count }, (): SitePage[] => []);
  for (const page of pages) {
    const number = /^\w+\/[A-Z]?(\d+)\//.exec(page.file)?.[1];
    shards[number && count > 1 ? 1 + (Number(number) % (count - 1)) : 0]?.push(page);
  }
  return [...shards, files.filter((file) => !isPage(file))];
}

/** Writes `pagefind/0/`, `pagefind/1/` and so on, and their number in `pagefind/count.json`. */
export class SearchIndex {
  #count = 0;
  #queue = Promise.resolve();

  constructor(
    private readonly cache: PageCache,
    private readonly out: string,
  ) {}

  /** Starts to index a shard whose pages have been rendered. */
  add(shard: SitePage[]): void {
    const { cache, out } = this;
    const pages = shard.map(({ file }) => file).filter((file) => cache.parts.get(file)?.searched);
    if (!pages.length) return;
    const folder = `pagefind/${this.#count++}/`;
    const given = sha256Hex(pages.map((file) => `${file} ${cache.parts.get(file)?.searched}`).join("\n"));
    if (cache.keeps(folder, given)) return;
    this.#queue = this.#queue.then(async () => {
      const made = await indexOf(pages, (file) => readDrafted(out, file));
      for (const { path, content } of made) draft(out, folder + path, content);
      cache.parts.set(folder, { files: made.map(({ path }) => folder + path), given });
    });
  }

  async finish(): Promise<void> {
    await this.#queue;
    draft(this.out, COUNT, Buffer.from(String(this.#count)));
    this.cache.parts.set(COUNT, { files: [COUNT] });
    await pagefind.close();
  }
}

async function indexOf(pages: string[], read: (file: string) => string): Promise<pagefind.IndexFile[]> {
  const { index } = checked(await pagefind.createIndex({ forceLanguage: "en", excludeSelectors: UNSEARCHED }));
  if (!index) throw new Error("Pagefind did not start.");
  // Pagefind would run the last word of one of these into the first of the next.
  const spaced = (html: string): string => html.replace(/<\/(dd|th)>/g, " $&");
  // A few at a time, since a large index's pages would take hundreds of megabytes on their way to Pagefind.
  for (let first = 0; first < pages.length; first += PAGES_AN_INDEX) {
    const added = pages
      .slice(first, first + PAGES_AN_INDEX)
      .map((sourcePath) => index.addHTMLFile({ sourcePath, content: spaced(read(sourcePath)) }));
    (await Promise.all(added)).forEach(checked);
  }
  const { files } = checked(await index.getFiles());
  await index.deleteIndex();
  return files.filter(({ path }) => !UNUSED.test(path));
}

function checked<R extends { errors: string[] }>(reply: R): R {
  if (reply.errors.length) throw new Error(`The search index could not be made: ${reply.errors.join("; ")}`);
  return reply;
}
