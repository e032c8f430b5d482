import { libraryFiles, searchingOf } from "../../conveyor/library.ts";
import { type Diagnostic, hasCode, wrongCall } from "../../core/diagnostic.ts";
import { worksIn } from "../../core/library.ts";
import { HITS_TO_JUDGE } from "../../core/lookups.ts";
import { listed } from "../../core/wording.ts";
import { workInWords } from "../../core/work-words.ts";
import { type Hit, wordsOf } from "../../core/works.ts";
import { openLedger } from "../../store/open.ts";
import { interleaved, searchCatalogue } from "../../web/catalogues/catalogues.ts";
import type { Call, Reply } from "../command.ts";
import { countOf } from "../count.ts";

const MOST_HITS = 1000;

export async function run({ dir, args, options }: Call<{ catalogue?: string; count?: string }>): Promise<Reply> {
  const { state, read } = openLedger(dir);
  const query = args.join(" ");
  if (!wordsOf(query).length)
    throw wrongCall("There is no word to search for.", "Give some, such as an author and a topic.");
  const count = countOf("--count", options.count, MOST_HITS) ?? HITS_TO_JUDGE;
  const searching = searchingOf(state);
  const named = options.catalogue?.toLowerCase();
  const all = named === "library" ? [{ name: "library" } as const] : searching.catalogues;
  const catalogues = all.filter(({ name }) => !named || name === named).slice(0, named ? 1 : undefined);
  if (!catalogues.length) {
    const names = new Set([...all.map(({ name }) => name), "library"]);
    throw wrongCall(
      `This lab has no catalogue ${named}.`,
      `Name ${listed([...names], "or")}, or add it to \`catalogues\` in ledger.yaml.`,
    );
  }
  const library = worksIn(libraryFiles(state).map(({ path }) => read(path)));
  for (const { key, work } of state.references.values()) library.set(key, work);

  const faults: Diagnostic["message"][] = [];
  const lists = await Promise.all(
    catalogues.map((catalogue) =>
      searchCatalogue(catalogue, query, count, searching, library).catch((error): Hit[] => {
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
