// The form puts the query in the address. Pagefind and its index are loaded only once there is one.
import { fetched, make, required } from "./dom.ts";

interface Found {
  url: string;
  excerpt: string;
  meta: { title: string; id?: string };
  sub_results: { title: string; url: string; excerpt: string }[];
}

const AT_A_TIME = 20;
const form = required<HTMLFormElement>("form.search");
const query = new URLSearchParams(location.search).get("q")?.trim();

async function search(words: string): Promise<void> {
  required<HTMLInputElement>("input", form).value = words;
  const baseUrl = form.dataset.base;
  const count: number = await (await fetched(`${baseUrl}pagefind/count.json`)).json();
  const pagefind = await import(`${baseUrl}pagefind/0/pagefind.js`);
  await pagefind.options({ baseUrl, basePath: `${baseUrl}pagefind/0/` });
  await pagefind.init();
  const others = Array.from({ length: count - 1 }, (_, index) => `${baseUrl}pagefind/${index + 1}/`);
  await Promise.all(others.map((folder) => pagefind.mergeIndex(folder, { baseUrl })));
  const results: { data(): Promise<Found> }[] = (await pagefind.search(words)).results;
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
