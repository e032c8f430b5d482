// What a sceptical reader needs beside a draft.

import { isKnownKey } from "../conveyor/library.ts";
import { valuesOf } from "../conveyor/quotes.ts";
import { findingsOf, gateOf, type Idea } from "../conveyor/state.ts";
import type { EvaluatedAnchor } from "../core/anchor.ts";
import { labelOf } from "../core/people.ts";
import { keysOf, policyOf } from "../core/state.ts";
import { counted } from "../core/wording.ts";
import { entriesOf, type State } from "../ledger/state.ts";
import { caveatsOn, type Read } from "../ledger/steering.ts";
import { valueAsText } from "../records/markdown/numbers.ts";
import type { Values } from "../records/markdown/read.ts";
import { quotesIn, spansIn } from "../records/markdown/spans.ts";
import { numbersOf, tracedInWords } from "../records/markdown/typed-numbers.ts";
import { anchorInFull, thresholdInWords, valueInWords } from "./anchors.ts";
import { caveatsOf, rowCaveat } from "./caveats.ts";
import { pictureInWords, picturesIn } from "./figures.ts";
import { bullets, page, plain, table } from "./markdown.ts";
import { controlsInWords, resultSummaryInWords, type TestSummary, testSummaries } from "./tests.ts";

const ON_ANCHORS =
  "A gate moves only on an anchor, which shows that a number follows from code and data, and not that it is the right number to ask for.";
const ON_TESTS =
  "A gate passes only on tests that were frozen with the design. That does not show that they were the right tests to ask for.";
const MOST_NUMBERS = 20;

/** The gates, tests and doubts behind a draft, under the checkpoint with which a reader can check them. */
export function appendixOf(state: State, idea: Idea, checkpoint: string, draft: string, read: Read): string {
  const gates = policyOf(state).gates.map(({ name }) => ({ name, ...gateOf(idea, name) }));
  const tests = testSummaries(state, idea);
  const all = findingsOf(state, idea).filter(({ status }) => status !== "note");
  const lines = (areDoubts: boolean): string[] =>
    all
      .filter(({ status }) => (status === "doubt") === areDoubts)
      .map(
        ({ id, severity, status, summary }) => `${severity} ${id}${areDoubts ? "" : `, ${status}`}: ${line(summary)}`,
      );
  const shown = new Set(tests.flatMap(({ results }) => results.map(({ anchor }) => anchor)));
  const cited = [...gates, ...idea.table, ...all]
    .map(({ anchor }) => anchor)
    .concat(all.map(({ closedOn }) => closedOn));
  const anchors = state.anchors.pick([...new Set(cited)].flatMap((id) => (id === null || shown.has(id) ? [] : id)));
  const scripted = entriesOf(state, idea.id).some(({ by }) => by?.scripted)
    ? " Scripts, and not models, did some or all of this work."
    : "";
  const replayed = entriesOf(state, idea.id).some(({ by }) => by?.replayed)
    ? " Its shifts are replayed from an earlier run."
    : "";
  const [origin = "", size, root] = checkpoint.split("\n");
  return page(
    "## Appendix: what was checked",
    `In its Gatebook ledger, ${idea.id} is ${idea.lifecycle}. ${idea.tests ? ON_TESTS : ON_ANCHORS}${scripted}${replayed}`,
    bullets(caveatsOf(state, idea).map(line)),
    `**Gates.** ${gates.map(({ name, status, anchor }) => `${line(name)} is ${status}${anchor && !idea.tests ? `, on ${anchor}` : ""}`).join("; ")}.`,
    table(["Gate", "Says", "Threshold", "Value", "Control", "Second result"], tests.map(testRow)),
    idea.tests ? sentence("Assumptions", assumptionsOf(tests), "No test reads a file that an agent made") : "",
    sentence(
      "Feasibility",
      idea.table.map(
        (row) => `${line(row.item)} (${[row.anchor ?? "no anchor", rowCaveat(idea, row)].filter(Boolean).join(", ")})`,
      ),
    ),
    idea.tests ? list("Doubts", lines(true)) || "**Doubts.** None stands." : "",
    list(
      "Caveats",
      caveatsOn(state, idea.id, read).map(({ shift, text }) => line(`${text} (${shift})`)),
    ),
    list("Findings", lines(false)),
    sentence("The mock panel's scores", scoresOf(state, idea), "None has been given"),
    numbersLine(draft, valuesOf(state, idea)),
    sentence("References", referencesOf(state, idea)),
    sentence(
      "Figures",
      picturesIn(idea, draft).map((picture) => line(pictureInWords(state, picture))),
    ),
    sentence("Who wrote what", writersOf(idea)),
    list("Anchors", anchors.map(anchorLine)),
    `This is as of the checkpoint of ${line(origin)} at ${size} entries, with this root and key:`,
    ["```", root, ...(keysOf(state).key.match(/.{1,64}/g) ?? []), "```"].join("\n"),
  );
}

function testRow(test: TestSummary): string[] {
  const { gate, name, status, says, spec, cites, search } = test;
  const deciding = test.results.filter(({ decides }) => decides);
  const [first = "none", ...others] = deciding.map((result) => {
    const { value, is, by } = result;
    const words = value === null ? resultSummaryInWords(test, result) : `${valueInWords(value)}, ${is}`;
    return by ? `${words}, by ${labelOf(by)}` : words;
  });
  const control = controlsInWords(
    deciding.flatMap(({ controls }) => controls),
    spec?.control,
  );
  return [
    `${gate}${name === gate ? "" : ` (${name})`}: ${status}`,
    says,
    spec ? thresholdInWords(spec) : `rests on ${cites}`,
    search ? verdictsInWords(search) : first,
    search ? `it returns ${search.finds}` : control || "none",
    others.join("; ") || "none",
  ].map(line);
}

function verdictsInWords({ works }: NonNullable<TestSummary["search"]>): string {
  const judged = works.map(({ verdict }) => verdict?.is ?? "not judged");
  return [...new Set(judged)].map((is) => `${judged.filter((each) => each === is).length} ${is}`).join(", ");
}

function assumptionsOf(tests: TestSummary[]): string[] {
  return tests.flatMap(({ name, spec }) =>
    (spec?.assumptions ?? []).map((path) => line(`the test "${name}" reads ${path}, which an agent made`)),
  );
}

function scoresOf(state: State, idea: Idea): string[] {
  return entriesOf(state, idea.id).flatMap(({ effects, by, id }) =>
    effects.flatMap((effect) => {
      if (effect.type !== "panel" || effect.score === null) return [];
      const draft = effect.draft === idea.draft?.sha256 ? "this draft" : "an earlier draft";
      return line(`${effect.score} out of 10 for ${draft}, in ${id}${by ? ` by ${labelOf(by)}` : ""}`);
    }),
  );
}

function numbersLine(draft: string, values: Values): string {
  const numbers = numbersOf(draft, values);
  const untested = quotesIn(draft).flatMap(({ name }) => {
    const { value, isTested } = values(name) ?? {};
    return isTested === false ? `${name} = ${valueAsText(value ?? null)}` : [];
  });
  const some = (heading: string, all: string[]): string => {
    const more = all.length > MOST_NUMBERS ? `; and ${all.length - MOST_NUMBERS} more` : "";
    return all.length ? ` ${heading}: ${all.slice(0, MOST_NUMBERS).map(line).join("; ")}${more}.` : "";
  };
  const typed = numbers.typed.map(({ text }) => text);
  const traced = tracedInWords(numbers);
  return (
    traced && `**Numbers.** ${traced}.${some("Typed", typed)}${some("Computed, not tested", [...new Set(untested)])}`
  );
}

function referencesOf(state: State, { draft }: Idea): string[] {
  const known = (draft?.cites ?? []).filter((key) => isKnownKey(state, key));
  const checked = known.filter((key) => state.references.get(key)).length;
  const owners = known.length - checked;
  return [
    checked ? `${counted(checked, "work")} checked in a catalogue` : [],
    owners ? `${counted(owners, "work")} from an owner's library, which no catalogue has checked` : [],
  ].flat();
}

function writersOf({ proposed, frozen, last, draft }: Idea): string[] {
  const parts = {
    "the idea": proposed,
    "the design": frozen,
    "the literature check": last.L,
    "the attack": last.R4,
    "the last ruling": last.R5,
    "the draft": draft?.written,
  };
  return Object.entries(parts).flatMap(([part, stamp]) => (stamp?.by ? line(`${part} by ${labelOf(stamp.by)}`) : []));
}

function anchorLine(evaluated: EvaluatedAnchor): string {
  const code = "code" in evaluated.anchor && evaluated.anchor.code ? `, by ${evaluated.anchor.code}` : "";
  return line(`${anchorInFull(evaluated)[0]}${code}`);
}

function sentence(heading: string, parts: string[], otherwise = ""): string {
  const words = parts.join("; ") || otherwise;
  return words && `**${heading}.** ${words}.`;
}

function list(heading: string, lines: string[]): string {
  return lines.length ? `**${heading}.**\n\n${bullets(lines)}` : "";
}

/** Untrusted text, in which only formulas are markup. `\[…\]` would be one, so only the opening bracket is escaped. */
function line(text: string): string {
  const words = (part: string): string => plain(part).replaceAll("\\]", "]");
  const formulas = spansIn(text).filter((span) => span.kind === "formula");
  const parts = formulas.map(({ start, end, tex }, index) => {
    const set = /`|<[a-z!/]|\]\(/i.test(tex) ? words(text.slice(start, end)) : `\\(${tex.replace(/\s+/g, " ")}\\)`;
    return words(text.slice(formulas[index - 1]?.end ?? 0, start)) + set;
  });
  return parts.join("") + words(text.slice(formulas.at(-1)?.end ?? 0));
}
