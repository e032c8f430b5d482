// Looking a work up, and searching, in each of a lab's catalogues in turn.
import { cannotReplay, GatebookError, hasCode } from "../../core/diagnostic.ts";
import type { CataloguePolicy } from "../../core/generated/types.ts";
import { searchWorks } from "../../core/library.ts";
import type { Answer, Searching } from "../../core/lookups.ts";
import {
  type CatalogueName,
  type Hit,
  hasIdentifier,
  type Identifier,
  isSameWork,
  type Work,
} from "../../core/works.ts";
import { ads } from "./ads.ts";
import { arxiv } from "./arxiv.ts";
import { askerOf } from "./ask.ts";
import type { Catalogue } from "./catalogue.ts";
import { crossref } from "./crossref.ts";
import { datacite } from "./datacite.ts";
import { openalex } from "./openalex.ts";

const REMOTE: Record<Exclude<CatalogueName, "library">, Catalogue> = { crossref, arxiv, datacite, openalex, ads };

/** Every catalogue gives at least this many in one reply. */
const LARGEST_PAGE = 100;

/** Throws `no-sandbox` if no catalogue has the work and one could not be asked, since that one may have it. */
export async function findWork(
  identifier: Identifier,
  searching: Searching,
  library: ReadonlyMap<string, Work>,
): Promise<Answer<"work">> {
  const asked: CatalogueName[] = [];
  let outage: GatebookError | undefined;
  for (const policy of searching.catalogues) {
    const { name } = policy;
    const finding =
      name === "library"
        ? Promise.resolve([...library.values()].find((work) => hasIdentifier(work, identifier)))
        : REMOTE[name].find(askerOf(policy, REMOTE[name], searching), identifier);
    if (!finding) continue;
    const work = await finding.catch((error) => {
      outage ??= asOutage(name, error);
    });
    if (work?.title) return { work, catalogue: name };
    asked.push(name);
  }
  if (outage) throw outage;
  return { asked };
}

/** Throws `no-sandbox` if the catalogue cannot be asked. */
export async function searchCatalogue(
  policy: CataloguePolicy,
  query: string,
  count: number,
  searching: Searching,
  library: ReadonlyMap<string, Work>,
): Promise<Hit[]> {
  const { name } = policy;
  if (name === "library") return searchWorks(library, query, count);
  const [ask, size] = [askerOf(policy, REMOTE[name], searching), Math.min(count, LARGEST_PAGE)];
  const works: Work[] = [];
  for (let page = 0; works.length === page * size && works.length < count; page++) {
    const found = await REMOTE[name].search(ask, query, size, page).catch((error) => {
      throw asOutage(name, error);
    });
    works.push(...found.slice(0, size));
  }
  return works.slice(0, count).flatMap((work) => (work.title ? { ...work, catalogue: name } : []));
}

/** Each catalogue's best hit, then each one's second, and so on, with a work that two of them have given once. */
export function interleaved(lists: Hit[][], count: number): Hit[] {
  const all = Array.from({ length: count }, (_, rank) => lists.flatMap((hits) => hits[rank] ?? [])).flat();
  return all.filter((hit, index) => all.findIndex((other) => isSameWork(hit, other)) === index).slice(0, count);
}

/** A reply that cannot be read, such as a proxy's page, says nothing of the work. */
function asOutage(name: string, error: unknown): GatebookError {
  if (error instanceof GatebookError && hasCode(error, "no-sandbox")) return error;
  return cannotReplay(`The catalogue ${name} gave a reply that could not be read.`);
}
