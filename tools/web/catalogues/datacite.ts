import { asDoi, authorNamed, type Work, wordsOf, workFrom } from "../../core/works.ts";
import { type Catalogue, inPath } from "./catalogue.ts";

interface Item {
  attributes: {
    doi?: string;
    titles?: { title?: string }[];
    creators?: { name?: string; nameType?: string; familyName?: string; givenName?: string }[];
    publicationYear?: number | string;
    publisher?: string | { name?: string };
    types?: { citeproc?: string };
  };
}

/** It has the DOIs of Zenodo and arXiv, and allows a caller with no account 500 requests in five minutes. */
export const datacite: Catalogue = {
  url: "https://api.datacite.org",
  milliseconds: 600,
  find: (ask, identifier) =>
    ask(`/dois/${inPath(asDoi(identifier))}`).then((body) => (body ? workOf(JSON.parse(body).data) : undefined)),
  async search(ask, words, size, page) {
    // Punctuation is syntax in its queries.
    const query = { query: wordsOf(words).join(" "), sort: "relevance", "page[size]": size, "page[number]": page + 1 };
    return JSON.parse((await ask("/dois", query)) ?? "").data.map(workOf);
  },
};

function workOf({ attributes: { doi, titles, creators = [], publicationYear, publisher, types } }: Item): Work {
  return workFrom({
    type: types?.citeproc,
    title: titles?.[0]?.title,
    authors: creators.map(({ name = "", nameType, familyName, givenName }) => {
      if (familyName) return { family: familyName, given: givenName };
      return nameType === "Organizational" ? { family: name } : authorNamed(name);
    }),
    year: publicationYear,
    venue: typeof publisher === "object" ? publisher?.name : publisher,
    doi,
  });
}
