import { arxivOf, authorNamed, hasIdentifier, type Work, wordsOf, workFrom } from "../../core/works.ts";
import type { Ask, Catalogue } from "./catalogue.ts";

interface Item {
  title?: string[];
  author?: string[];
  year?: string;
  pub?: string;
  volume?: string;
  page?: string[];
  doi?: string[];
  identifier?: string[];
  doctype?: string;
}

const FIELDS = "title,author,year,pub,volume,page,doi,identifier,doctype";

/** Its limit is a number of requests a day, and not a pace. */
export const ads: Catalogue = {
  url: "https://api.adsabs.harvard.edu",
  milliseconds: 200,
  key: { variable: "ADS_API_TOKEN", as: "bearer" },
  async find(ask, identifier) {
    const [field, value] = "doi" in identifier ? ["doi", identifier.doi] : ["identifier", `arXiv:${identifier.arxiv}`];
    const works = await query(ask, `${field}:${JSON.stringify(value)}`, 5, 0);
    return works.find((work) => hasIdentifier(work, identifier));
  },
  search: (ask, words, size, page) => query(ask, wordsOf(words).join(" "), size, page * size),
};

async function query(ask: Ask, q: string, rows: number, start: number): Promise<Work[]> {
  const body = await ask("/v1/search/query", { q, fl: FIELDS, rows, start, sort: "score desc" });
  return JSON.parse(body ?? "").response.docs.map(workOf);
}

function workOf(item: Item): Work {
  return workFrom({
    type: item.doctype === "article" ? "article-journal" : undefined,
    title: item.title?.[0],
    authors: (item.author ?? []).map((name) => (name.includes(",") ? authorNamed(name) : { family: name })),
    year: item.year,
    venue: item.pub,
    volume: item.volume,
    pages: item.page?.[0],
    doi: item.doi?.[0],
    arxiv: item.identifier?.find((each) => arxivOf(each)),
  });
}
