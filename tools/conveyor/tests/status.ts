// A test's status follows from each mind's latest result.

import type { Message } from "../../core/messages.ts";
import { resultsAgree } from "../../core/test.ts";
import type { ConveyorContext } from "../effects.ts";
import { mindOf } from "../mind.ts";
import type { Idea } from "../state.ts";
import { type ConveyorState, ideaOf, stands } from "../state.ts";
import {
  type CodeTest,
  counts,
  hitsToJudge,
  nameOfHit,
  type SearchTest,
  type Test,
  type TestResult,
  type TestStatus,
  testsOfGate,
} from "./state.ts";

export function latestResults(state: ConveyorState, test: Test): TestResult[] {
  return [...new Map(test.results.filter(counts).map((result) => [mindOf(state, result.shift.by), result])).values()];
}

export function statusOf(state: ConveyorState, test: Test): TestStatus {
  if (test.by === "search") return statusOfSearch(state, test);
  if (test.by !== "code") {
    const last = test.results.at(-1);
    if (last?.is === "missed") return "failed";
    return last?.is === "met" && !state.anchors.get(last.anchor ?? "")?.fault ? "passed" : "open";
  }
  const latest = latestResults(state, test);
  const met = latest.filter(({ is }) => is === "met");
  const missed = latest.length - met.length;
  if (latest.length === 1 && !test.requires.includes("recomputed")) return missed ? "failed" : "passed";
  if (confirmed(test, met).length > 0 && met.length > missed) return "passed";
  if (missed >= 2) return "failed";
  return latest.length >= 2 ? "disputed" : "open";
}

function statusOfSearch(state: ConveyorState, test: SearchTest): TestStatus {
  const { verdicts = [] } = test;
  // A `same` counts from before its finding is recorded, since that finding is anchored on this test's failure.
  const sameStands = verdicts.some(({ finding: id }) => {
    const finding = state.findings.get(id ?? "");
    return id !== null && (!finding || stands(finding));
  });
  if (sameStands) return "failed";
  return hitsToJudge(test).every((hit) => verdicts.some(({ work }) => work === nameOfHit(hit))) ? "passed" : "open";
}

/** The results with which another mind's agrees. */
function confirmed({ spec }: CodeTest, met: TestResult[]): TestResult[] {
  return met.filter((one) =>
    met.some((other) => other !== one && resultsAgree(spec, one.value ?? 0, other.value ?? 0)),
  );
}

/** The result that a draft quotes and a row rests on: the author's latest `met`, unless two others agree and it does not. */
export function quotedResult(state: ConveyorState, test: Test): TestResult | undefined {
  const met = latestResults(state, test).filter(({ is }) => is === "met");
  const agreed = test.by === "code" ? confirmed(test, met) : [];
  const candidates = agreed.length ? agreed : met;
  const author = mindOf(state, test.frozen.by);
  return candidates.find(({ shift }) => mindOf(state, shift.by) === author) ?? candidates[0];
}

export function updateStatuses(id: string, context: ConveyorContext): void {
  for (const test of ideaOf(context.state, id).tests ?? []) {
    const to = statusOf(context.state, test);
    if (to !== test.status) context.record({ type: "test-status", idea: id, test: test.name, from: test.status, to });
  }
}

/** Why a gate cannot be passed, if it cannot. */
export function passLack(idea: Idea, gate: string): Message | undefined {
  const tests = testsOfGate(idea, gate);
  if (!tests.length) return { code: "gate-has-no-test", gate };
  const parts = tests.flatMap(({ name, status }): Message[] =>
    status === "passed" ? [] : [{ code: "test-not-passed", test: name, status }],
  );
  return parts.length ? { code: "tests-lacking", parts } : undefined;
}
