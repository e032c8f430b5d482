import { type Work, workFrom } from "../../core/works.ts";
import { type Catalogue, inPath } from "./catalogue.ts";

interface Item {
  DOI?: string;
  type?: string;
  title?: string[];
  subtitle?: string[];
  author?: { family?: string; given?: string; name?: string }[];
  issued?: { "date-parts"?: (number | null)[][] };
  "container-title"?: string[];
  publisher?: string;
  volume?: string;
  page?: string;
  "article-number"?: string;
  "updated-by"?: { type?: string }[];
}

const TYPES: Record<string, string> = {
  "journal-article": "article-journal",
  "proceedings-article": "paper-conference",
  "book-chapter": "chapter",
  book: "book",
  monograph: "book",
  dataset: "dataset",
};
const TAKEN_BACK = ["retraction", "withdrawal", "removal"];

/** The public pool allows five requests a second, one at a time. */
export const crossref: Catalogue = {
  url: "https://api.crossref.org",
  milliseconds: 200,
  find: (ask, identifier) =>
    "doi" in identifier
      ? ask(`/works/${inPath(identifier.doi)}`).then((body) => (body ? workOf(JSON.parse(body).message) : undefined))
      : undefined,
  async search(ask, words, size, page) {
    const query = { "query.bibliographic": words, rows: size, ...(page && { offset: page * size }) };
    return JSON.parse((await ask("/works", query)) ?? "").message.items.map(workOf);
  },
};

function workOf(item: Item): Work {
  return workFrom({
    type: TYPES[item.type ?? ""],
    title: [item.title?.[0], item.subtitle?.[0]].filter(Boolean).join(": "),
    authors: (item.author ?? []).map(({ family, given, name }) => ({ family: family ?? name, given })),
    year: item.issued?.["date-parts"]?.[0]?.[0],
    venue: item["container-title"]?.[0] ?? item.publisher,
    volume: item.volume,
    pages: item.page ?? item["article-number"],
    doi: item.DOI,
    retracted: item["updated-by"]?.some(({ type }) => TAKEN_BACK.includes(type ?? "")),
  });
}
