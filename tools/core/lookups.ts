// Questions that a rule asks of the world, and that run no submitted code. The log keeps each answer.
import { digestOf } from "../log/digest.ts";
import type { TableFault } from "./data-table.ts";
import type { CataloguePolicy } from "./generated/types.ts";
import type { Input } from "./inputs.ts";
import type { CatalogueName, Hit, Identifier, Work } from "./works.ts";

export interface Fetching {
  allowedHosts: string[];
  MiB: number;
  seconds: number;
}

/** The hits of each query that are kept, and that L must judge. */
export const HITS_TO_JUDGE = 10;

type LibraryFiles = { path: string; sha256: string }[];

export interface Searching {
  catalogues: CataloguePolicy[];
  allowedHosts: string[];
  seconds: number;
  /** What the catalogue `library` holds: the owner's files, and the checked references by their keys. */
  library: { files: LibraryFiles; checked: Record<string, Work> };
}

export interface Lookups {
  /** What the first catalogue to have a work says of it, or else which ones were asked. */
  work: {
    asks: { identifier: Identifier; searching: Searching };
    answer: { work: Work; catalogue: CatalogueName } | { asked: CatalogueName[] };
  };
  /** The first hits of a query, from all the catalogues together. */
  search: { asks: { query: string; searching: Searching }; answer: { hits: Hit[] } };
  /** The work under a key in the owner's library. */
  library: { asks: { key: string; files: LibraryFiles }; answer: { work: Work | null } };
  /** What an address serves. */
  fetch: {
    asks: { url: string; fetching: Fetching };
    /** `content` is the file in base64. It is filed as evidence, and stays out of the log. */
    answer: { sha256: string; bytes: number; content?: string } | { fault: string };
  };
  /** Whether a control can change this column of this input. */
  column: {
    asks: {
      input: Input & { sha256: string };
      column: string | number;
      how: "shuffle" | "add" | "times";
      fetching: Fetching;
    };
    answer: { fault: TableFault | { code: "out-of-reach"; said: string } | null };
  };
}

export type Lookup<Kind extends keyof Lookups = keyof Lookups> = {
  [K in Kind]: { kind: K } & Lookups[K]["asks"];
}[Kind];
export type Answer<Kind extends keyof Lookups = keyof Lookups> = Lookups[Kind]["answer"];

export function lookupKey(lookup: Lookup): string {
  return digestOf(lookup);
}
