// A test by search, for a worker's pack and for a reader.
import { workInWords } from "../../core/work-words.ts";
import { hitsToJudge, nameOfHit, type SearchTest, type WorkVerdict } from "./state.ts";

export interface SearchSummary {
  at: string;
  catalogues: string[];
  queries: string[];
  finds: string;
  /** Its hits, and then any other work that L has judged. */
  works: { name: string; described: string; verdict: Pick<WorkVerdict, "is" | "why"> | null }[];
}

export function searchSummary(test: SearchTest): SearchSummary {
  const { frozen, catalogues, queries, finds, verdicts = [] } = test;
  const described = new Map(hitsToJudge(test).map((hit) => [nameOfHit(hit), workInWords(hit)]));
  for (const { work, title } of verdicts) described.set(work, described.get(work) ?? title);
  const works = [...described].map(([name, described]) => {
    const verdict = verdicts.find(({ work }) => work === name);
    return { name, described, verdict: verdict ? { is: verdict.is, why: verdict.why } : null };
  });
  return { at: frozen.at, catalogues, queries: queries.map(({ query }) => query), finds, works };
}

export function searchInLines({ queries, finds, works }: SearchSummary): string[] {
  return [
    ...queries.map((query) => `query: ${query}`),
    `control: the search returns @${finds}`,
    ...works.map(
      ({ name, described, verdict }) => `work ${name}: ${described}${verdict ? `; ${verdict.is}: ${verdict.why}` : ""}`,
    ),
  ];
}
