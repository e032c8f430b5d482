// A shift that owes a first result is not shown the others' numbers or code. That keeps an honest worker from being
// led. It stops nobody who looks: the copy's log holds the numbers, since `gatebook check` needs it.

import { mindOf } from "../conveyor/mind.ts";
import type { Idea } from "../conveyor/state.ts";
import { testsHiddenFrom } from "../conveyor/tests/owed.ts";
import type { TestResult } from "../conveyor/tests/state.ts";
import type { Author, Role } from "../core/generated/types.ts";
import { policyOf } from "../core/state.ts";
import { entriesOf, type State } from "../ledger/state.ts";
import { codeOf, dataOf, recordPath } from "./files.ts";

export interface Withheld {
  results: ReadonlySet<TestResult>;
  /** The ids of the shifts that brought those results, and of others' later shifts, which may quote them. */
  shifts: ReadonlySet<string>;
  /** Those shifts' records, the results' code and modules, and any script that has landed since. */
  files: ReadonlySet<string>;
}

export function withheldFrom(state: State, idea: Idea, role: Role, by: Author): Withheld | undefined {
  const isOthers = (author: Author | null): boolean => mindOf(state, author) !== mindOf(state, by);
  const ran = ({ anchor, shift }: TestResult): boolean => anchor !== null && isOthers(shift.by);
  const present = testsHiddenFrom(state, idea, role, by).flatMap(({ results }) => results.filter(ran));
  if (!present.length) return undefined;
  // A repaired design often keeps a test, under any name.
  const results = [...present, ...idea.earlierTests.flat().flatMap((test) => test.results.filter(ran))];
  const since = Math.min(...present.map(({ shift }) => shift.seq));
  const later = entriesOf(state, idea.id).filter(
    (entry) => entry.kind === "shift" && entry.seq > since && isOthers(entry.by),
  );
  const shifts = new Set([...results.map(({ shift }) => shift), ...later].flatMap(({ id }) => id ?? []));
  const data = (idea.tests ?? []).flatMap((test) => (test.by === "code" ? dataOf(test.spec) : []));
  // A figure's code is often a test's, with another last line.
  const drawing = (idea.figures ?? []).flatMap(({ code, shift }) => (isOthers(shift.by) ? code : []));
  // A later shift's estimate or probe often computes the same number.
  const endings = ["js", ...policyOf(state).runtimes.flatMap(({ extensions = [] }) => extensions)];
  const scripts = (state.evidence.get(idea.id) ?? []).filter(
    (path) =>
      (state.files.get(path)?.seq ?? 0) > since && endings.some((ending) => path.endsWith(ending.replace(/^\.?/, "."))),
  );
  const code = [...results.flatMap((result) => codeOf(state, result)), ...drawing, ...scripts].filter(
    (path) => !data.includes(path),
  );
  return {
    results: new Set(results),
    shifts,
    files: new Set([...code, ...[...shifts].flatMap((id) => recordPath(state, id))]),
  };
}

/** Digits inside a name, as in F001, stay. */
export function withoutNumbers(text: string): string {
  return text.replace(/(?<![\p{L}\d])\d+(?:[.,]\d+)*(?:e[-+]?\d+)?/giu, "[number]");
}
