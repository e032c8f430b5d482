import { asDoi, authorNamed, type Work, wordsOf, workFrom } from "../../core/works.ts";
import { type Catalogue, inPath } from "./catalogue.ts";

interface Item {
  doi?: string | null;
  display_name?: string | null;
  publication_year?: number | null;
  authorships?: { author?: { display_name?: string | null } }[];
  primary_location?: { source?: { display_name?: string; type?: string } | null } | null;
  biblio?: { volume?: string | null; first_page?: string | null; last_page?: string | null };
  is_retracted?: boolean;
}

export const openalex: Catalogue = {
  url: "https://api.openalex.org",
  milliseconds: 100,
  key: { variable: "OPENALEX_API_KEY", as: "api_key" },
  find: (ask, identifier) =>
    ask(`/works/doi:${inPath(asDoi(identifier))}`).then((body) => (body ? workOf(JSON.parse(body)) : undefined)),
  async search(ask, words, size, page) {
    const query = { search: wordsOf(words).join(" "), per_page: size, page: page + 1 };
    return JSON.parse((await ask("/works", query)) ?? "").results.map(workOf);
  },
};

function workOf({ authorships = [], primary_location: location, biblio, ...item }: Item): Work {
  return workFrom({
    type: location?.source?.type === "journal" ? "article-journal" : undefined,
    title: item.display_name,
    authors: authorships.map(({ author }) => authorNamed(author?.display_name ?? "")),
    year: item.publication_year,
    venue: location?.source?.display_name,
    volume: biblio?.volume,
    pages: [...new Set([biblio?.first_page, biblio?.last_page])].filter(Boolean).join("-"),
    doi: item.doi,
    retracted: item.is_retracted,
  });
}
