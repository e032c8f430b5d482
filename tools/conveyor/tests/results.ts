// A result is somebody's own code for a frozen test. It states no value: the reducer runs it and logs what it printed.

import { loggedFault } from "../../core/anchor.ts";
import type { Anchor, ResultField } from "../../core/generated/types.ts";
import type { LoggedMessage } from "../../core/messages.ts";
import { testedValue } from "../../core/test.ts";
import { listed } from "../../core/wording.ts";
import type { ShiftData } from "../changes.ts";
import type { ConveyorContext } from "../effects.ts";
import { mindOf } from "../mind.ts";
import { landAsNote } from "../severity.ts";
import { ideaOf } from "../state.ts";
import { knownTest, mayCite, nameOfTest } from "./freeze.ts";
import { MOST_RESULTS, resultsBy, testsOwed } from "./owed.ts";
import { copyFault, type OwnCode, runOwnCode } from "./own-code.ts";
import { type CodeTest, counts, isCiting, type Test, type TestResult, testOf } from "./state.ts";
import { updateStatuses } from "./status.ts";

type Given = Pick<TestResult, "is" | "anchor" | "value">;

export function decideResults(id: string, shift: ShiftData, context: ConveyorContext): void {
  const { role, tests = [], results = [] } = shift;
  demandOwed(id, shift, context);
  for (const [index, field] of results.entries()) {
    const pointer = `/results/${index}`;
    const idea = ideaOf(context.state, id);
    // A test of this very shift that could not be frozen has had its own diagnostic.
    if (!testOf(idea, field.test) && tests.map(nameOfTest).includes(field.test)) continue;
    const test = knownTest(idea, field.test, `${pointer}/test`, context);
    if (results.findIndex((other) => other.test === field.test) < index) {
      context.refuse(`${pointer}/test`, {
        rule: "duplicate-name",
        message: `this shift has two results for "${field.test}"`,
        mend: "Keep one.",
      });
    } else if (test?.by === "search") {
      const mend = "Take this result out.";
      context.refuse(`${pointer}/test`, { rule: "bad-result", message: `L's verdicts decide "${test.name}"`, mend });
    } else if (test) {
      const given =
        test.by === "code" ? byCode(id, test, field, pointer, context) : byCitation(id, test, field, pointer, context);
      if (given)
        context.record({ type: "result", idea: id, test: test.name, ...given, isRecomputation: role === "R4-lite" });
    }
  }
  if (role === "R3" || role === "R5" || role === "R6") lookAtCitations(id, context);
  updateStatuses(id, context);
}

function demandOwed(id: string, { role, results = [] }: ShiftData, context: ConveyorContext): void {
  const { state, by, seq } = context;
  const idea = ideaOf(state, id);
  const frozenNow = idea.tests?.filter((test) => test.by === "code" && test.frozen.seq === seq) ?? [];
  const owed = [...frozenNow, ...(by ? testsOwed(state, idea, role, by) : [])]
    .map(({ name }) => name)
    .filter((name) => !results.some(({ test }) => test === name));
  if (!owed.length) return;
  context.refuse("/results", {
    rule: "not-delivered",
    message: `${role} owes a result for ${listed(owed.map((name) => `"${name}"`))}`,
    mend: `Add \`{ test: ${owed[0]}, code: evidence/${id}/<your file> }\` under \`results\`; or \`{ test: ${owed[0]}, cannot: <reason> }\`.`,
  });
}

function byCode(
  id: string,
  test: CodeTest,
  field: ResultField,
  pointer: string,
  context: ConveyorContext,
): Given | undefined {
  const { code, cannot, claim, decision } = field;
  if (Boolean(code) === Boolean(cannot) || claim || decision) {
    const mend = "Give `code`, or `cannot` with the reason.";
    return void context.refuse(`${pointer}/test`, {
      rule: "bad-result",
      message: `a result for "${test.name}" is code, or says why there is none`,
      mend,
    });
  }
  if (!code) return { is: "cannot", anchor: null, value: null };
  const asNote = (fault: LoggedMessage, anchor: string | null): Given => {
    landAsNote(id, { code: "a-result", test: test.name }, { anchor, fault }, `${pointer}/code`, context);
    return { is: "note", anchor, value: null };
  };
  const { state } = context;
  const mind = mindOf(state, context.by);
  if (resultsBy(state, test, mind).filter(counts).length >= MOST_RESULTS)
    return asNote({ code: "results-used-up", most: MOST_RESULTS }, null);
  const evaluated = runOwnCode(test.spec, field as OwnCode, pointer, context);
  if (!evaluated) return undefined;
  const others = test.results.filter((result) => counts(result) && mindOf(state, result.shift.by) !== mind);
  const fault =
    loggedFault(evaluated) ?? copyFault(evaluated, state.anchors.pick(others.map(({ anchor }) => anchor ?? "")));
  if (fault) return asNote(fault, evaluated.id);
  return {
    is: evaluated.side === "meets" ? "met" : "missed",
    anchor: evaluated.id,
    value: testedValue(test.spec, evaluated),
  };
}

/** Gives the test its id, if it has none yet, and looks at how that claim or decision stands. */
function byCitation(
  id: string,
  test: Test & { cites: string | null },
  field: ResultField,
  pointer: string,
  context: ConveyorContext,
): Given | undefined {
  if (field.cannot) return { is: "cannot", anchor: null, value: null };
  const named = (test.by === "claim" ? field.claim : field.decision) ?? test.cites;
  if (!named || field.code || (test.cites && named !== test.cites)) {
    const message = `"${test.name}" is decided by ${test.cites ?? `a ${test.by}`}`;
    return void context.refuse(`${pointer}/test`, {
      rule: "bad-result",
      message,
      mend: test.cites ? "Take this result out." : `Give its id as \`${test.by}\`.`,
    });
  }
  if (!mayCite(ideaOf(context.state, id), test.gate, named, `${pointer}/${test.by}`, context)) return undefined;
  if (!test.cites) context.record({ type: "binding", idea: id, test: test.name, cites: named });
  return lookAt(test, named, pointer, context);
}

/** A claim may have been verified since anyone last looked. */
function lookAtCitations(id: string, context: ConveyorContext): void {
  for (const test of ideaOf(context.state, id).tests ?? []) {
    if (!isCiting(test) || !test.cites || test.status !== "open" || test.results.at(-1)?.shift.seq === context.seq)
      continue;
    const given = lookAt(test, test.cites, "/tests", context);
    if (given.is !== "note")
      context.record({ type: "result", idea: id, test: test.name, ...given, isRecomputation: false });
  }
}

function lookAt(test: Test, cited: string, pointer: string, context: ConveyorContext): Given {
  const anchor: Anchor =
    test.by === "decision"
      ? { kind: "decision", decision: cited, expect: test.expect }
      : { kind: "claim", claim: cited, status: "verified" };
  const { id, fault, faultCode } = context.evaluate(pointer, anchor);
  const isRefuted = faultCode?.code === "claim-differs" && faultCode.status === "refuted";
  return { is: isRefuted ? "missed" : fault ? "note" : "met", anchor: id, value: null };
}
