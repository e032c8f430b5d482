// The form puts the query in the address. Pagefind and its index are loaded only once there is one.
import { ID_NOUNS, parseId } from "#tools/core/ids";
import type { IdTarget } from "#tools/publisher/ids";
import { BASE, fetched, make, required } from "./dom.ts";
import { keepLength, keptLength, restoreScroll } from "./long-list.ts";
import { type Hit, hitsFor, type Indexed } from "./search-index.ts";
import { termsIn } from "./search-terms.ts";

/** A record, or the text under a heading, with the locations in it of the words that were found. */
interface Place {
  anchor: Indexed["anchors"][number] | undefined;
  end: number;
  locations: number[];
  terms: number;
}

const [AT_A_TIME, PLACES_SHOWN, WORDS_BEFORE, WORDS_AFTER] = [20, 3, 12, 20];
const ID = /^[A-Z]\d+(\.\d+)?$/;

async function search(query: string): Promise<void> {
  required<HTMLInputElement>("form.search input").value = query;
  const [named, hits] = await Promise.all([itemForId(query), hitsFor(termsIn(query))]);
  const [list, more] = [required(".results"), required(".more")];
  if (named) list.append(named);
  let shown = 0;
  const showUpTo = async (length: number): Promise<void> => {
    const next = hits.slice(shown, length);
    shown += next.length;
    list.append(...(await Promise.all(next.map(item))));
    more.hidden = shown === hits.length;
    const pages = `${more.hidden ? "" : `the first ${shown} of `}${hits.length} ${hits.length === 1 ? "page" : "pages"}`;
    required("output").textContent = named ? `1 record with this id, and ${pages}` : pages;
  };
  more.addEventListener("click", () => {
    keepLength(shown + AT_A_TIME);
    void showUpTo(shown + AT_A_TIME);
  });
  await showUpTo(keptLength() ?? AT_A_TIME);
  restoreScroll();
}

async function itemForId(query: string): Promise<HTMLElement | undefined> {
  const [, record = "", anchor = ""] = /^(.*?)(\.\d+)?$/.exec(query) ?? [];
  const parsed = parseId(record);
  if (!parsed) return undefined;
  const targets: Record<string, IdTarget> = await (await fetched(`${BASE}search/ids/${parsed.letter}.json`)).json();
  const [address, title = ""] = targets[parsed.id + anchor] ?? [];
  if (!address) return undefined;
  const noun = make("p", "aside", `The ${anchor ? "anchor" : ID_NOUNS[parsed.letter]} with this id.`);
  return make("li", "record", heading(BASE + address, parsed.id + anchor, title), noun);
}

function link(href: string, ...text: (Node | string)[]): HTMLElement {
  return Object.assign(make("a", "", ...text), { href });
}

function heading(href: string, id: string, title: string): HTMLElement {
  return make("h2", "", link(href, make("span", "id", id), " ", title));
}

async function item({ load, isSuperseded }: Hit): Promise<HTMLElement> {
  const { page, locations } = await load();
  const words = page.content.split(/\s+/);
  const places = placesIn(page, words.length, locations);
  const hrefOf = (place: Place | undefined): string => {
    const found = new Set(
      place?.locations.map((at) => ["mark", bare(words[at] ?? "")].map(encodeURIComponent).join("=")),
    );
    return `${page.url}?${[...found].slice(0, 10).join("&")}${place?.anchor ? `#${place.anchor.id}` : ""}`;
  };
  const lines = places.map((place) => {
    const { id = "", text = "" } = place.anchor ?? {};
    const lead = id ? [link(hrefOf(place), ID.test(id) ? id : text || `Entry ${id.slice(1)}`), ": "] : [];
    return make("p", "", ...lead, ...excerpt(words, place));
  });
  const title = heading(hrefOf(places[0]), page.meta.id ?? "", page.meta.title);
  if (isSuperseded) title.append(" ", make("span", "label", "superseded"));
  const rest = lines.splice(PLACES_SHOWN);
  const folded = make("details", "", make("summary", "", `${rest.length} more on this page`), ...rest);
  return make("li", "record", title, ...lines, rest.length ? folded : "");
}

/** A word without the punctuation around it. */
function bare(word: string): string {
  return word.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, "");
}

/** Those that hold the most terms first, and otherwise in the page's order. */
function placesIn({ anchors }: Indexed, length: number, byTerm: number[][]): Place[] {
  const starts = [
    undefined,
    ...anchors.filter(({ id, text }) => id !== "main" && (ID.test(id) || /^e\d+$/.test(id) || text)),
  ];
  const places = starts.map((anchor, index): Place => {
    const [start, end] = [anchor?.location ?? 0, starts[index + 1]?.location ?? length];
    const within = byTerm.map((locations) => locations.filter((at) => at >= start && at < end));
    const locations = within.flat().sort((a, b) => a - b);
    return { anchor, end, locations, terms: within.filter((each) => each.length).length };
  });
  return places.filter(({ terms }) => terms).sort((a, b) => b.terms - a.terms);
}

function excerpt(words: string[], { anchor, end, locations }: Place): (Node | string)[] {
  const [first = 0] = locations;
  const from = Math.max(anchor?.location ?? 0, first - WORDS_BEFORE);
  const to = Math.min(end, first + WORDS_AFTER);
  const marked = words
    .slice(from, to)
    .flatMap((word, index) => [locations.includes(from + index) ? make("mark", "", word) : word, " "]);
  return [from > (anchor?.location ?? 0) ? "… " : "", ...marked, to < end ? "…" : ""];
}

const query = new URLSearchParams(location.search).get("q")?.trim();
if (query) {
  search(query).catch(() => {
    required("output").textContent = "The search index could not be loaded.";
  });
}
