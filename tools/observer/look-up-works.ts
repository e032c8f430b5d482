import { cannotReplay } from "../core/diagnostic.ts";
import { worksIn } from "../core/library.ts";
import { type Answer, HITS_TO_JUDGE, type Lookup } from "../core/lookups.ts";
import type { Work } from "../core/works.ts";
import { announce } from "../progress/steps.ts";
import { findWork, interleaved, searchCatalogue } from "../web/catalogues/catalogues.ts";

type FindFile = (path: string, sha256: string) => Uint8Array | undefined;

export async function lookUpWorks(lookup: Lookup<"work" | "search" | "library">, find: FindFile): Promise<Answer> {
  if (lookup.kind === "library") return { work: ownersWorks(lookup.files, find).get(lookup.key) ?? null };
  announce("Asking the catalogues");
  const { searching } = lookup;
  const library = new Map([
    ...ownersWorks(searching.library.files, find),
    ...Object.entries(searching.library.checked),
  ]);
  if (lookup.kind === "work") return findWork(lookup.identifier, searching, library);
  const lists = [];
  for (const catalogue of searching.catalogues)
    lists.push(await searchCatalogue(catalogue, lookup.query, HITS_TO_JUDGE, searching, library));
  return { hits: interleaved(lists, HITS_TO_JUDGE) };
}

function ownersWorks(files: { path: string; sha256: string }[], find: FindFile): Map<string, Work> {
  return worksIn(
    files.map(({ path, sha256 }) => {
      const bytes = find(path, sha256);
      if (!bytes) throw cannotReplay(`ledger/${path} is not here as the log describes it.`);
      return bytes;
    }),
  );
}
