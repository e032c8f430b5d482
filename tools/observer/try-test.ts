// Runs somebody's code for a test while it is being written, with the test's control.
import { folderIdea } from "../conveyor/deliveries.ts";
import type { OwnCode } from "../conveyor/tests/own-code.ts";
import { isSoundSpec, type SpecContext } from "../conveyor/tests/spec.ts";
import { testOf } from "../conveyor/tests/state.ts";
import { GatebookError, type Problem, wrongCall } from "../core/diagnostic.ts";
import type { Mark, TestAnchor } from "../core/generated/types.ts";
import { parseId } from "../core/ids.ts";
import { type Answer, type Lookup, lookupKey } from "../core/lookups.ts";
import { inWords } from "../core/messages.ts";
import { rulesOf } from "../core/state.ts";
import { controlAsMessage, type TestSpec, testedValue, testResultOf } from "../core/test.ts";
import { listed } from "../core/wording.ts";
import type { State } from "../ledger/state.ts";
import { type Read, readFilesOf, requestOf, withFiles } from "./draft-files.ts";
import { lookUp } from "./look-up.ts";
import { replay } from "./replay.ts";

export interface TriedTest {
  anchor: TestAnchor;
  /** The test's name, or the finding whose test it is. An anchor's own test has none. */
  test?: string;
  is: "met" | "missed" | "note";
  value: number | null;
  /** The number in each run under the control. */
  controls: (number | null)[];
  /** Why it is a note, or why an anchor would not hold. */
  fault: string | null;
}

export function anchorFor(spec: TestSpec, { code, uses, runtime }: OwnCode): TestAnchor {
  return { ...spec, kind: "test", code, ...(uses?.length && { uses }), ...(runtime && { runtime }) };
}

/** Throws if the test cannot be run as it is written. */
export async function tryTest(state: State, anchor: TestAnchor, read: Read, requires: Mark[] = []): Promise<TriedTest> {
  demandTests(state);
  const files = readFilesOf(state, anchor, read);
  // Whether its data are sourced is left to `check`, since their `source` records may not have landed.
  const marks = requires.filter((mark) => mark !== "sourced");
  await demandSound(withFiles(state, files), anchor, marks, files);
  const result = testResultOf(anchor, await replay(requestOf(state, anchor, files), files));
  return {
    anchor,
    is: result.fault ? "note" : result.side === "meets" ? "met" : "missed",
    value: testedValue(anchor, result),
    controls: result.controls ?? [],
    fault: inWords(result.fault) ?? null,
  };
}

/** With no `idea`, it is that of the code's folder, or else the only one with such a test. */
export async function tryFrozenTest(
  state: State,
  { test: typed, idea: named, ...own }: OwnCode & { test: string; idea?: string },
  read: Read,
): Promise<TriedTest> {
  demandTests(state);
  const name = typed.toLowerCase();
  const id = named ? (parseId(named)?.id ?? named) : folderIdea(own.code);
  const ideas = id ? state.ideas.pick([id]) : state.ideas.values();
  if (id && !ideas.length) throw wrongCall(`There is no idea ${id}.`, "Name the idea by its id, such as I001.");
  const [idea, ...others] = ideas.filter((each) => testOf(each, name));
  if (idea && others.length)
    throw wrongCall(`More than one idea has a test "${name}".`, `Name the idea, as in --idea ${idea.id}.`);
  const test = idea && testOf(idea, name);
  if (!test) {
    const names = [...new Set(ideas.flatMap(({ tests }) => (tests ?? []).map((each) => each.name)))];
    throw new GatebookError({
      rule: "unknown-test",
      message: `${id ?? "This ledger"} has no frozen test "${name}".`,
      mend: `${names.length ? `It has ${listed(names)}. ` : ""}For a test that is not frozen yet, replay the record that holds it.`,
    });
  }
  if (test.by !== "code") throw wrongCall(`"${name}" is decided by a ${test.by}.`, "Name a test that code decides.");
  return { test: name, ...(await tryTest(state, anchorFor(test.spec, own), read)) };
}

export function triedTestInWords({ anchor, test, is, value, controls, fault }: TriedTest): string {
  const { fact, atLeast, atMost, control } = anchor;
  const figure = (each: number | null): string => (each === null ? "no number" : String(Number(each.toPrecision(6))));
  const bounds = [atLeast === undefined ? [] : `at least ${atLeast}`, atMost === undefined ? [] : `at most ${atMost}`];
  const parts = [
    value !== null && `${fact} is ${figure(value)}, and must be ${listed(bounds.flat())}`,
    control && controls.length > 0 && `${inWords(controlAsMessage(control))}, it is ${listed(controls.map(figure))}`,
    fault,
  ];
  return `${test ? `${test}: ` : ""}${is}: ${parts.filter(Boolean).join("; ")}`;
}

function demandTests(state: State): void {
  if (rulesOf(state).tests) return;
  const message = `Tests need newer rules, and this ledger is on rules ${rulesOf(state).number}.`;
  throw new GatebookError({ rule: "needs-upgrade", message, mend: "An owner can run `gatebook upgrade`." });
}

/** The rules' own check of a test, which may ask for a look at its table. */
async function demandSound(
  state: State,
  spec: TestSpec,
  requires: Mark[],
  files: Map<string, Uint8Array>,
): Promise<void> {
  const answers = new Map<string, Answer>();
  const asked: Lookup[] = [];
  const context = {
    state,
    before: state,
    refuse(_: string, problem: Problem) {
      throw new GatebookError(problem);
    },
    lookUp(lookup: Lookup) {
      if (!answers.has(lookupKey(lookup))) asked.push(lookup);
      return answers.get(lookupKey(lookup));
    },
  } as SpecContext;
  while (!isSoundSpec(spec, requires, "", context) && asked.length) {
    for (const lookup of asked.splice(0))
      answers.set(lookupKey(lookup), await lookUp(lookup, (path) => files.get(path)));
  }
}
