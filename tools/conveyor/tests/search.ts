// A test by search: the reducer runs its queries when the design freezes. work-verdicts.ts has L's verdicts on the hits.
import type { TestField } from "../../core/generated/types.ts";
import { isSameWork, type Work } from "../../core/works.ts";
import type { ConveyorContext } from "../effects.ts";
import { isKnownKey, libraryFiles, likeliestKey, searchingOf } from "../library.ts";
import type { Idea } from "../state.ts";
import { type Method, searchTestsOf } from "./state.ts";

export function searchMethod(
  idea: Idea,
  { gate, search = [], finds }: TestField,
  pointer: string,
  context: ConveyorContext,
): Method | undefined {
  const refuse = (at: string, message: string, mend: string): undefined =>
    void context.refuse(`${pointer}/${at}`, { rule: "bad-test", message, mend });
  const other = searchTestsOf(idea).find((test) => test.gate !== gate);
  if (other) return refuse("search", `a search already serves ${other.gate}`, "Give this gate a test of its own.");
  if (!finds || !search.length) {
    const mend = "Give `search` its queries, and `finds` the key of a near work in the library that they must return.";
    return refuse("says", "a test by search needs `search` and `finds`", mend);
  }
  if (!isKnownKey(context.state, finds)) {
    const meant = likeliestKey(context.state, finds);
    const mend = meant ? `Did you mean ${meant}?` : "Put a `reference` record for that work beside your shift.";
    return refuse("finds", `the library has no key ${finds}`, mend);
  }
  const searching = searchingOf(context.state);
  const near = workWithKey(finds, context);
  const answers = search.map((query) => context.lookUp({ kind: "search", query, searching }));
  if (!near || answers.includes(undefined)) return undefined;
  const queries = search.map((query, index) => ({ query, hits: answers[index]?.hits ?? [] }));
  if (!queries.some(({ hits }) => hits.some((hit) => isSameWork(hit, near)))) {
    const mend =
      "Word a query so that it does, and try it with `gatebook search`. Else the search is too narrow to mean anything.";
    return refuse("finds", `no query returns ${finds} among its first hits`, mend);
  }
  return { by: "search", finds, catalogues: searching.catalogues.map(({ name }) => name), queries };
}

function workWithKey(key: string, context: ConveyorContext): Work | undefined {
  const checked = context.state.references.get(key)?.work;
  return checked ?? context.lookUp({ kind: "library", key, files: libraryFiles(context.state) })?.work ?? undefined;
}
