import { searchingOf } from "../../conveyor/library.ts";
import { GatebookError } from "../../core/diagnostic.ts";
import type { CataloguePolicy } from "../../core/generated/types.ts";
import type { Searching } from "../../core/lookups.ts";
import { rulesOf } from "../../core/state.ts";
import type { Repository } from "../../git/git.ts";
import type { State } from "../../ledger/state.ts";
import { demandConfirmed } from "../../store/confirmed.ts";
import { searchCatalogue } from "../../web/catalogues/catalogues.ts";
import { missing, ok, type Verdict, warning } from "./verdict.ts";

const SECONDS = 10;

export async function tryCatalogues(state: State, repository: Repository): Promise<Verdict[]> {
  if (!rulesOf(state).references) return [];
  const searching = { ...searchingOf(state), seconds: SECONDS };
  const remote = searching.catalogues.filter(({ name }) => name !== "library");
  if (remote.length === 0) return [checkLibrary(searching)];
  const faults = await Promise.all(remote.map((each) => faultOf(each, searching, repository)));
  if (faults.every(Boolean)) {
    const mend = "To work on your own library alone, run `gatebook start --catalogues library --data <library.bib>`.";
    return [missing(`No catalogue answers, so a search or a new reference will wait. ${faults[0]}`, mend)];
  }
  const mend = "A search waits until every catalogue answers. Take this one out of `catalogues`, or mend it.";
  return remote.map(({ name }, index) => (faults[index] ? warning(faults[index], mend) : ok(`${name} answers.`)));
}

function checkLibrary({ library: { files, checked } }: Searching): Verdict {
  return files.length + Object.keys(checked).length > 0
    ? ok("Searches see only the ledger's own library.")
    : missing(
        "The only catalogue is the ledger's library, which is empty, and a draft must cite a work.",
        "Add one with `gatebook add <library.bib>`, and reduce.",
      );
}

async function faultOf(
  catalogue: CataloguePolicy,
  searching: Searching,
  repository: Repository,
): Promise<string | undefined> {
  try {
    demandConfirmed(repository, [catalogue]);
    await searchCatalogue(catalogue, "science", 1, searching, new Map());
    return undefined;
  } catch (error) {
    if (error instanceof GatebookError) return error.problem.message;
    throw error;
  }
}
