// The form puts the query in the address. Pagefind and its index are loaded only once there is one.
import { fetched, make, required } from "./dom.ts";

interface Found {
  url: string;
  content: string;
  meta: { title: string; id?: string };
  sub_results: { title: string; url: string; excerpt: string }[];
}

interface Result {
  score: number;
  data(): Promise<Found>;
}

const AT_A_TIME = 20;
const form = required<HTMLFormElement>("form.search");
const query = new URLSearchParams(location.search).get("q")?.trim();

async function search(words: string): Promise<void> {
  required<HTMLInputElement>("input", form).value = words;
  const count: number = await (await fetched(`${form.dataset.base}pagefind/count.json`)).json();
  const parts = await Promise.all(Array.from({ length: count }, (_, part) => searchPart(part, words)));
  const results = parts.flat().sort((a, b) => b.score - a.score);
  required("output").textContent = results.length === 1 ? "1 page" : `${results.length} pages`;
  const more = required(".more");
  const showMore = async (): Promise<void> => {
    const found = await Promise.all(results.splice(0, AT_A_TIME).map((result) => result.data()));
    required(".results").append(...found.map(item));
    more.hidden = results.length === 0;
  };
  more.addEventListener("click", showMore);
  await showMore();
}

/** Each part loads its own copy of Pagefind: instances of one copy would overwrite each other's memory. */
async function searchPart(part: number, words: string): Promise<Result[]> {
  const baseUrl = form.dataset.base;
  const basePath = `${baseUrl}pagefind/${part}/`;
  const index = (await import(`${basePath}pagefind.js`)).createInstance({ baseUrl, basePath });
  const results: Result[] = (await index.search(words)).results;
  return results[0] && mentions(await results[0].data(), words) ? results : [];
}

/**
 * Where an index lacks a word, Pagefind takes any start of it that the index has, so that `S1234` would find `S123`.
 * Only a word's ending may differ, and a number's may not.
 */
function mentions({ content }: Found, words: string): boolean {
  const folded = (text: string): string =>
    text
      .toLowerCase()
      .normalize("NFD")
      .replace(/[^\p{L}\p{N}\s]/gu, "");
  const text = folded(content);
  const stemOf = (word: string): string => (/\d/.test(word) ? word : word.slice(0, Math.max(3, word.length / 2)));
  return folded(words)
    .split(/\s+/)
    .every((word) => text.includes(stemOf(word)));
}

function item({ url, meta, sub_results: parts }: Found): HTMLElement {
  const link = (href: string, ...text: (Node | string)[]): HTMLElement =>
    Object.assign(make("a", "", ...text), { href });
  const lines = parts
    .slice(0, 3)
    .map((part) =>
      make("p", "", ...(part.url === url ? [] : [link(part.url, part.title), ": "]), ...marked(part.excerpt)),
    );
  return make("li", "record", make("h2", "", link(url, make("span", "id", meta.id ?? ""), " ", meta.title)), ...lines);
}

/** An excerpt is HTML made from contributors' text. Only its words and marks are taken. */
function marked(excerpt: string): (Node | string)[] {
  const { childNodes } = new DOMParser().parseFromString(excerpt, "text/html").body;
  return [...childNodes].map(({ nodeName, textContent }) =>
    nodeName === "MARK" ? make("mark", "", textContent ?? "") : (textContent ?? ""),
  );
}

if (query) {
  search(query).catch(() => {
    required("output").textContent = "The search index could not be loaded.";
  });
}
