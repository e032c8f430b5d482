// The parts of a pack that show tests. A worker writes code from these words, so the frozen tests are never cut.

import { originOf } from "../conveyor/origin.ts";
import { quoted } from "../conveyor/readiness.ts";
import type { Idea } from "../conveyor/state.ts";
import { mindsToAsk, testsOwed } from "../conveyor/tests/owed.ts";
import { searchInLines, searchSummary } from "../conveyor/tests/search-summary.ts";
import { counts, isUndecided, type Test, type TestResult } from "../conveyor/tests/state.ts";
import { quotedResult } from "../conveyor/tests/status.ts";
import type { Author, Role } from "../core/generated/types.ts";
import { type Input, inputsOf } from "../core/inputs.ts";
import { labelOf } from "../core/people.ts";
import { type TestSpec, USUAL_WITHIN } from "../core/test.ts";
import { counted, listed } from "../core/wording.ts";
import { entryOf, type State } from "../ledger/state.ts";
import { codeOf } from "./files.ts";
import { clipped, dataSection, inFull, listSection, section } from "./text.ts";
import type { Withheld } from "./withheld.ts";

/** Of the results that do not count, only the latest are listed. */
const NOTES_LISTED = 3;

export function owedResultsSection(state: State, idea: Idea, role: Role, by: Author, withheld?: Withheld): string {
  const names = testsOwed(state, idea, role, by).map(({ name }) => name);
  if (!names.length) return "";
  const taken = [...(withheld?.files ?? [])].filter((path) => path.startsWith("evidence/"));
  return section(
    "The results that you owe",
    `Your shift is refused unless \`results\` has your own code, or \`cannot\`, for each of these tests:`,
    inFull(names.join(", ")),
    withheld &&
      "Others' numbers and code are left out of this pack and this copy, so that yours is a second opinion. Do not look " +
        "them up with `gatebook show` or `why`, or in the log. Their files exist, so give yours other names than these:",
    taken.length > 0 && inFull(clipped(taken.join(", "), 1500)),
  );
}

export function testsSection(state: State, idea: Idea, withheld?: Withheld): string {
  const tests = (idea.tests ?? []).map((test) =>
    [
      `${test.name}, for ${test.gate}: ${statusInWords(state, test)}`,
      `- says: ${test.says}`,
      ...(test.by === "code" ? specLines(state, test.spec) : [`- needs: ${needOf(test)}`]),
      ...(test.by === "search" ? searchInLines(searchSummary(test)).map((line) => `- ${line}`) : []),
      ...resultLines(state, test, withheld),
    ].join("\n"),
  );
  return section(`The frozen tests of ${idea.id}`, tests.length > 0 && inFull(tests.join("\n\n")));
}

export function earlierTestsSection(state: State, { id, earlierTests }: Idea, withheld?: Withheld): string {
  const items = earlierTests.flatMap((tests, index) =>
    tests.map((test) =>
      [
        `Design ${index + 1}: ${test.name}, for ${test.gate}, was ${test.status}. Frozen in ${test.frozen.id}`,
        `- says: ${test.says}`,
        ...(test.by === "code" ? specLines(state, test.spec) : [`- needs: ${needOf(test)}`]),
        ...resultLines(state, test, withheld),
      ].join("\n"),
    ),
  );
  const heading = `The tests of ${counted(earlierTests.length, "earlier design")}, latest first`;
  return listSection(heading, items.reverse(), "\n\n", 6000, `\`gatebook show ${id}\``);
}

export function quotesSection(state: State, idea: Idea): string {
  const holders = [
    ...(idea.tests ?? []).map((test) => ({ name: test.name, anchor: quotedResult(state, test)?.anchor })),
    ...(idea.tests ? idea.table : []).flatMap(({ item, anchor, test }) => (test ? [] : { name: item, anchor })),
  ];
  const quotes = holders.flatMap(({ name, anchor }) =>
    Object.keys(state.anchors.get(anchor ?? "")?.got ?? {}).flatMap((fact) => {
      const found = quoted(state, idea, `${name}.${fact}`);
      return found ? { ...found, line: `- {{${name}.${fact}}} = ${JSON.stringify(found.value)}` } : [];
    }),
  );
  const lines = [
    ...quotes.flatMap(({ isTested, line }) => (isTested ? line : [])),
    ...quotes.flatMap(({ isTested, line }) => (isTested ? [] : `${line} (computed, not tested)`)),
  ];
  return dataSection("What the draft may quote", lines.join("\n"), 4000, `\`gatebook show ${idea.id}\``);
}

export function specLines(state: State, spec: TestSpec): string[] {
  const { how, fact, within = USUAL_WITHIN, control } = spec;
  return [
    `- fact: ${fact}`,
    `- needs: ${thresholdOf(spec)}; two results agree within ${within} of the larger`,
    `- how: ${how.trim()}`,
    ...inputsOf(spec).map((input) => `- input: ${input.name} (${originInWords(state, input)})`),
    `- control: ${control ? JSON.stringify(control) : "none"}`,
  ];
}

export function thresholdOf({ fact, atLeast, atMost }: Pick<TestSpec, "fact" | "atLeast" | "atMost">): string {
  const bounds = [atLeast === undefined ? [] : `at least ${atLeast}`, atMost === undefined ? [] : `at most ${atMost}`];
  return `${fact} ${bounds.flat().join(" and ")}`;
}

export function underControl(values: (number | null)[]): string {
  const each = values.map((value) => (value === null ? "no number" : Number(value.toPrecision(4))));
  return each.length ? `, and under the control ${each.join(", ")}` : "";
}

export function originInWords(state: State, input: Input): string {
  const origin = originOf(state, input);
  if (origin === "agent") return "not sourced";
  const { url, from } = state.sources.get(input.sha256 ?? input.name) ?? {};
  const place = clipped(from ?? url ?? input.url ?? "", 200);
  return `sourced, ${origin === "owner" ? "by an owner" : "fetched"}: ${place}`;
}

function statusInWords(state: State, test: Test): string {
  if (test.by !== "code" || !isUndecided(test)) return test.status;
  const minds = mindsToAsk(state, test);
  return `${test.status}, and ${minds.length ? `waits for a result from ${listed(minds, "or")}` : "nobody is left to recompute it"}`;
}

function needOf(test: Test): string {
  if (test.by === "code") return thresholdOf(test.spec);
  if (test.by === "search")
    return `a verdict from L on each work that ${listed(test.catalogues)} returned, and no \`same\``;
  const cited = test.cites ?? `a ${test.by}, whose id a result has yet to give,`;
  return `${cited} to ${test.by === "claim" ? "be verified" : `merge ${JSON.stringify(test.expect)}`}`;
}

function resultLines(state: State, test: Test, withheld: Withheld | undefined): string[] {
  const notes = test.results.filter((result) => !counts(result)).slice(-NOTES_LISTED);
  return test.results
    .filter((result) => counts(result) || notes.includes(result))
    .map((result) => {
      const { id, by } = result.shift;
      const said = withheld?.results.has(result) ? "withheld" : resultInWords(state, test, result);
      return `- result in ${id}${by ? `, by ${labelOf(by)}` : ""}: ${said}`;
    });
}

function resultInWords(state: State, { name }: Test, result: TestResult): string {
  const { fault, controls = [] } = state.anchors.get(result.anchor ?? "") ?? {};
  const [code] = codeOf(state, result);
  if (result.is === "cannot") {
    const entry = entryOf(state, result.shift.id ?? "");
    const given = entry?.kind === "shift" ? entry.data.results?.find(({ test }) => test === name) : undefined;
    return `cannot be coded: ${given?.cannot}`;
  }
  if (result.is === "note") return `a note, which does not count${fault ? `: ${clipped(fault, 300)}` : ""}`;
  return code ? `${result.is}; ${code} gave ${result.value}${underControl(controls)}` : result.is;
}
