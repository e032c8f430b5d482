// One search of a lab's catalogues, for the command and for the tools.

import { libraryFiles, searchingOf } from "../conveyor/library.ts";
import { ofCatalogue } from "../core/destinations.ts";
import { hasCode, wrongCall } from "../core/diagnostic.ts";
import { worksIn } from "../core/library.ts";
import { HITS_TO_JUDGE, type Searching } from "../core/lookups.ts";
import { listed } from "../core/wording.ts";
import { workInWords } from "../core/work-words.ts";
import { type Hit, type Work, wordsOf } from "../core/works.ts";
import { repositoryOf } from "../store/branch.ts";
import { demandConfirmed } from "../store/confirmed.ts";
import type { Ledger } from "../store/open.ts";
import { interleaved, searchCatalogue } from "../web/catalogues/catalogues.ts";

export interface Query {
  query: string;
  catalogue?: string;
  count?: number;
}

export interface Found {
  json: { query: string; catalogues: string[]; hits: Hit[]; faults: string[] };
  text: string;
  /** No catalogue could be asked. */
  failed: boolean;
}

export function searchLab({ root, state, read }: Ledger, query: Query): Promise<Found> {
  const keyed = searchingOf(state).catalogues.filter((each) => ofCatalogue(each) && query.catalogue !== "library");
  const repository = keyed.length > 0 && repositoryOf(root);
  if (repository) demandConfirmed(repository, keyed);
  const library = worksIn(libraryFiles(state).map(({ path }) => read(path)));
  for (const { key, work } of state.references.values()) library.set(key, work);
  return searchWith(searchingOf(state), library, query);
}

export async function searchWith(
  searching: Searching,
  library: ReadonlyMap<string, Work>,
  { query, catalogue, count = HITS_TO_JUDGE }: Query,
): Promise<Found> {
  if (!wordsOf(query).length)
    throw wrongCall("There is no word to search for.", "Give some, such as an author and a topic.");
  const named = catalogue?.toLowerCase();
  const all = named === "library" ? [{ name: "library" } as const] : searching.catalogues;
  const catalogues = all.filter(({ name }) => !named || name === named).slice(0, named ? 1 : undefined);
  if (!catalogues.length) {
    const names = new Set([...all.map(({ name }) => name), "library"]);
    throw wrongCall(
      `This lab has no catalogue ${named}.`,
      `Name ${listed([...names], "or")}, or add it to \`catalogues\` in ledger.yaml.`,
    );
  }

  const faults: string[] = [];
  const lists = await Promise.all(
    catalogues.map((each) =>
      searchCatalogue(each, query, count, searching, library).catch((error): Hit[] => {
        if (!hasCode(error, "no-sandbox")) throw error;
        faults.push(error.message);
        return [];
      }),
    ),
  );
  const hits = interleaved(lists, count);
  const failed = faults.length === catalogues.length;
  const lines = hits.map((hit) => `${hit.key ? `@${hit.key}` : hit.catalogue}: ${workInWords(hit)}`);
  const ending = failed ? "With no network, `--catalogue library` searches the ledger's own." : "Nothing was found.";
  return {
    json: { query, catalogues: catalogues.map(({ name }) => name), hits, faults },
    text: [...faults, ...(lines.length ? lines : [ending])].join("\n"),
    failed,
  };
}
