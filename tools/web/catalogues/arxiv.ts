import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { authorNamed, hasIdentifier, type Work, wordsOf, workFrom } from "../../core/works.ts";
import type { Ask, Catalogue } from "./catalogue.ts";

/** Its terms ask for one request in three seconds. */
export const arxiv: Catalogue = {
  url: "https://export.arxiv.org",
  milliseconds: 3000,
  find(ask, identifier) {
    if (!("arxiv" in identifier)) return undefined;
    const once = async (): Promise<Work | undefined> =>
      (await feed(ask, { id_list: identifier.arxiv })).find((work) => hasIdentifier(work, identifier));
    // It sometimes gives an empty feed for an id that it has.
    return once().then((work) => work ?? once());
  },
  search: (ask, words, size, page) =>
    feed(ask, {
      search_query: wordsOf(words)
        .map((word) => `all:${word}`)
        .join(" AND "),
      start: page * size,
      max_results: size,
    }),
};

async function feed(ask: Ask, query: Record<string, string | number>): Promise<Work[]> {
  const { root } = parseXml((await ask("/api/query", query)) ?? "");
  if (root?.name !== "feed") throw new SyntaxError("it is no Atom feed");
  return childrenOf(root, "entry").map(workOf);
}

function childrenOf({ children }: XmlElement, name: string): XmlElement[] {
  return children.filter((child): child is XmlElement => child instanceof XmlElement && child.name === name);
}

function workOf(entry: XmlElement): Work {
  const text = (name: string, parent = entry): string => childrenOf(parent, name)[0]?.text ?? "";
  return workFrom({
    title: text("title"),
    authors: childrenOf(entry, "author").map((author) => authorNamed(text("name", author))),
    year: text("published").slice(0, 4),
    venue: text("arxiv:journal_ref"),
    doi: text("arxiv:doi").split(/\s/)[0],
    arxiv: text("id"),
    // The feed has no field for it, so this goes by the comment that authors leave on a withdrawal.
    retracted: /^\s*withdrawn\b|\b(?:has been|is|was) withdrawn\b/i.test(text("arxiv:comment")),
  });
}
