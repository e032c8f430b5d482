// The pages that hold every term of a query, from Pagefind's indexes.
import { BASE, fetched } from "./dom.ts";
import type { Term } from "./search-terms.ts";

/** What Pagefind keeps of a page. A location is the index of a word in `content`. */
export interface Indexed {
  url: string;
  content: string;
  meta: { title: string; id?: string };
  locations: number[];
  anchors: { id: string; text?: string; location: number }[];
}

interface Result {
  id: string;
  score: number;
  data(): Promise<Indexed>;
}

interface Index {
  search(query: string | null, options?: { filters: object }): Promise<{ results: Result[] }>;
}

export interface Hit {
  score: number;
  isSuperseded: boolean;
  /** The page, and where each term is in it. */
  load(): Promise<{ page: Indexed; locations: number[][] }>;
}

/** The best first, and superseded decisions last. */
export async function hitsFor(terms: Term[]): Promise<Hit[]> {
  const count: number = await (await fetched(`${BASE}pagefind/count.json`)).json();
  const parts = await Promise.all(Array.from({ length: count }, (_, part) => hitsIn(part, terms)));
  return parts.flat().sort((a, b) => Number(a.isSuperseded) - Number(b.isSuperseded) || b.score - a.score);
}

/** Each part loads its own copy of Pagefind: instances of one copy would overwrite each other's memory. */
async function hitsIn(part: number, terms: Term[]): Promise<Hit[]> {
  const basePath = `${BASE}pagefind/${part}/`;
  const index: Index = (await import(`${basePath}pagefind.js`)).createInstance({ baseUrl: BASE, basePath });
  const byTerm: Map<string, Result[]>[] = [];
  for (const term of terms) byTerm.push(await pagesWith(index, term));
  const ids = [...(byTerm[0]?.keys() ?? [])].filter((id) => byTerm.every((pages) => pages.has(id)));
  if (!ids.length) return [];
  const { results } = await index.search(null, { filters: { standing: "superseded" } });
  const superseded = new Set(results.map(({ id }) => id));
  return ids.map((id) => {
    const found = byTerm.map((pages) => pages.get(id) ?? []);
    const score = found.flat().reduce((sum, result) => sum + result.score, 0);
    return { score, isSuperseded: superseded.has(id), load: () => loaded(found) };
  });
}

async function pagesWith(index: Index, { spellings, isExact }: Term): Promise<Map<string, Result[]>> {
  const pages = new Map<string, Result[]>();
  for (const spelling of spellings) {
    const { results } = await index.search(isExact ? `"${spelling}"` : spelling);
    if (!isExact && results[0] && !mentions(await results[0].data(), spelling)) continue;
    for (const result of results) pages.set(result.id, [...(pages.get(result.id) ?? []), result]);
  }
  return pages;
}

/** Where an index lacks a word, Pagefind takes any start of it that the index has. Only a word's ending may differ. */
function mentions({ content }: Indexed, word: string): boolean {
  const folded = (text: string): string =>
    text
      .toLowerCase()
      .normalize("NFD")
      .replace(/[^\p{L}\p{N}\s]/gu, "");
  return folded(content).includes(folded(word).slice(0, Math.max(3, word.length / 2)));
}

async function loaded(byTerm: Result[][]): ReturnType<Hit["load"]> {
  let page: Indexed | undefined;
  const locations: number[][] = [];
  for (const results of byTerm) {
    locations.push([]);
    // One at a time, since Pagefind writes each result's locations into the one copy of the page that it keeps.
    for (const result of results) {
      page = await result.data();
      locations.at(-1)?.push(...page.locations);
    }
  }
  return { page: page as Indexed, locations };
}
