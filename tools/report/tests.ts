// A design's tests for a reader: what was asked, what each mind's code gave, and what the controls gave.

import { mindOf } from "../conveyor/mind.ts";
import { type Origin, originOf } from "../conveyor/origin.ts";
import type { Idea } from "../conveyor/state.ts";
import { type SearchSummary, searchInLines, searchSummary } from "../conveyor/tests/search-summary.ts";
import {
  ALL_MARKS,
  hitsToJudge,
  type SearchTest,
  type Test,
  type TestResult,
  type TestStatus,
} from "../conveyor/tests/state.ts";
import { latestResults } from "../conveyor/tests/status.ts";
import type { Author, Mark } from "../core/generated/types.ts";
import { inputsOf } from "../core/inputs.ts";
import { inWords } from "../core/messages.ts";
import { labelOf } from "../core/people.ts";
import { controlAsMessage, type TestSpec, USUAL_WITHIN } from "../core/test.ts";
import { counted, listed } from "../core/wording.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { entryOf, type State } from "../ledger/state.ts";
import { thresholdInWords, valueInWords } from "./anchors.ts";

export interface ResultSummary extends Pick<TestResult, "is" | "anchor" | "value"> {
  shift: string | null;
  by: Author | null;
  /** Its family, or under `minds: agent` its agent. */
  mind: string;
  /** It is its mind's latest, and so one of those that decide the test. */
  decides: boolean;
  /** The number under each run of the control, or null where that run gave none. */
  controls: (number | null)[];
  /** Why it is a note, or why its writer could not code the test. */
  reason: string | null;
}

/** What a test by code asks. Any other test has none of it. */
export interface SpecSummary extends Pick<TestSpec, "how" | "fact" | "atLeast" | "atMost"> {
  within: number;
  /** Such as "when Rate is shuffled". */
  control: string | null;
  inputs: { name: string; origin: Origin; from: string | null }[];
  /** The files that it reads which an agent wrote or worked out. */
  assumptions: string[];
}

export interface TestSummary {
  name: string;
  gate: string;
  says: string;
  status: TestStatus;
  spec: SpecSummary | null;
  search: SearchSummary | null;
  /** The search, the claim or the decision that decides it, in place of code. */
  cites: string | null;
  /** What its gate did not require of it. */
  waived: Mark[];
  results: ResultSummary[];
}

export function testSummaries(state: State, { tests }: Pick<Idea, "tests">): TestSummary[] {
  return (tests ?? []).map((test) => testSummary(state, test));
}

export function testSummary(state: State, test: Test): TestSummary {
  const { name, gate, says, status } = test;
  const latest = latestResults(state, test);
  return {
    ...{ name, gate, says, status },
    spec: test.by === "code" ? specSummary(state, test.spec) : null,
    search: test.by === "search" ? searchSummary(test) : null,
    cites: citesOf(test),
    waived: waivedOf(test),
    results: test.results.map((result) => ({
      ...resultSummary(state, name, result),
      decides: latest.includes(result),
    })),
  };
}

export function waivedOf(test: Test): Mark[] {
  return test.by === "code" ? ALL_MARKS.filter((mark) => !test.requires.includes(mark)) : [];
}

function citesOf(test: Test): string | null {
  if (test.by === "code") return null;
  if (test.by !== "search") return test.cites ?? `a ${test.by} that is yet to be named`;
  const where = isOfLibraryAlone(test) ? "the owner's library alone" : listed(test.catalogues);
  return `a search of ${where} on ${test.frozen.at.slice(0, 10)}, with ${counted(hitsToJudge(test).length, "hit")}`;
}

export function isOfLibraryAlone({ catalogues }: SearchTest): boolean {
  return catalogues.every((name) => name === "library");
}

export function specSummary(state: State, spec: TestSpec): SpecSummary {
  const { how, fact, atLeast, atMost, within = USUAL_WITHIN, control } = spec;
  const described = inputsOf({ inputs: [...(spec.inputs ?? []), ...(control?.with ? [control.with] : [])] }).map(
    (input) => {
      const source = state.sources.get(input.sha256 ?? input.name);
      return {
        name: input.name,
        origin: originOf(state, input),
        from: input.url ?? source?.url ?? source?.from ?? null,
      };
    },
  );
  return {
    ...{ how, fact, atLeast, atMost, within },
    control: control ? inWords(controlAsMessage(control)) : null,
    inputs: described.slice(0, spec.inputs?.length ?? 0),
    assumptions: described.flatMap(({ name, origin }) => (origin === "agent" ? name : [])),
  };
}

/** Why a shift's result of a test is only a note, if the shift's entry says. */
export function noteOnResult({ effects }: LedgerEntry, test: string): string | undefined {
  const note = effects.find(
    (effect) =>
      effect.type === "note" &&
      typeof effect.about !== "string" &&
      effect.about.code === "a-result" &&
      effect.about.test === test,
  );
  return note?.type === "note" ? inWords(note.reason) : undefined;
}

function resultSummary(
  state: State,
  test: string,
  { is, anchor, value, shift }: TestResult,
): Omit<ResultSummary, "decides"> {
  const entry = entryOf(state, shift.id ?? "");
  const cannot =
    entry?.kind === "shift" ? entry.data.results?.find((result) => result.test === test)?.cannot : undefined;
  const evaluated = state.anchors.get(anchor ?? "");
  const reason = (entry && noteOnResult(entry, test)) ?? cannot ?? evaluated?.fault ?? null;
  return {
    is,
    anchor,
    value,
    shift: shift.id,
    by: shift.by,
    mind: mindOf(state, shift.by),
    controls: evaluated?.controls ?? [],
    reason,
  };
}

/** `period (soundness) is passed: peak ≥ 15; 31.2 by ada/claude and 31.2 by bo/codex`. */
export function testInWords({ name, gate, status, spec, cites, results }: TestSummary): string {
  const values = results.flatMap(({ decides, value, by }) =>
    decides && value !== null && by ? `${valueInWords(value)} by ${labelOf(by)}` : [],
  );
  const asks = spec ? thresholdInWords(spec) : `rests on ${cites}`;
  return `the test "${name}"${name === gate ? "" : ` of ${gate}`} is ${status}: ${[asks, listed(values)].filter(Boolean).join("; ")}`;
}

/** One result, with its controls: `met, 31.2 (4.1 to 6.3 when Rate is shuffled)`. */
export function resultSummaryInWords(
  { spec }: Pick<TestSummary, "spec">,
  { is, value, controls, reason }: ResultSummary,
): string {
  if (is === "cannot") return `cannot be coded: ${reason}`;
  if (is === "note") return `a note: ${reason}`;
  const under = controlsInWords(controls, spec?.control);
  return value === null ? is : `${is}, ${valueInWords(value)}${under && ` (${under})`}`;
}

export function controlsInWords(controls: (number | null)[], when: string | null | undefined): string {
  const numbers = controls.filter((value) => value !== null);
  const ends = [...new Set([Math.min(...numbers), Math.max(...numbers)].map(valueInWords))];
  return numbers.length && when ? `${ends.join(" to ")} ${when}` : "";
}

/** A test in full, as `show` lists it. */
export function testInFull(test: TestSummary): string[] {
  const { spec } = test;
  return [
    testInWords(test),
    `  says: ${test.says}`,
    ...(spec ? [`  how: ${spec.how}`] : []),
    ...(test.search ? searchInLines(test.search).map((line) => `  ${line}`) : []),
    ...(spec?.inputs ?? []).map(
      ({ name, origin, from }) =>
        `  reads: ${name} (${origin === "agent" ? "an assumption: an agent's own work" : `${origin}: ${from}`})`,
    ),
    ...test.results.map(
      (result) => `  ${result.shift} by ${result.by && labelOf(result.by)}: ${resultSummaryInWords(test, result)}`,
    ),
  ];
}
