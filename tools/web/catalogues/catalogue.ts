import type { Identifier, Work } from "../../core/works.ts";

/** Asks the catalogue for a path and a query. Gives the body, or nothing where it says that it has no such thing. */
export type Ask = (path: string, query?: Record<string, string | number>) => Promise<string | undefined>;

export interface Catalogue {
  /** Its own address. A key goes nowhere else. */
  url: string;
  /** The least time from one request's end to the next, by its terms. */
  milliseconds: number;
  /** The environment variable that holds its key, and how the key is sent. */
  key?: { variable: string; as: "bearer" | "api_key" };
  /** Absent where it holds no works with that kind of identifier. */
  find(ask: Ask, identifier: Identifier): Promise<Work | undefined> | undefined;
  /** One page of hits, best first. Pages count from 0. */
  search(ask: Ask, words: string, size: number, page: number): Promise<Work[]>;
}

/** The slashes of a DOI stay, as the catalogues write them in their own addresses. */
export function inPath(doi: string): string {
  // A part made of dots would lead out of the path.
  return doi.split("/").some((part) => /^\.+$/.test(part))
    ? encodeURIComponent(doi)
    : doi.split("/").map(encodeURIComponent).join("/");
}
