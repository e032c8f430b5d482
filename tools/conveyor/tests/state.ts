import type { Stamp } from "../../core/entry.ts";
import type { Mark } from "../../core/generated/types.ts";
import type { JsonObject } from "../../core/json.ts";
import type { TestSpec } from "../../core/test.ts";
import type { IdeaEffect } from "../effects.ts";
import type { Idea } from "../state.ts";

export type TestStatus = "open" | "passed" | "failed" | "disputed";

export const ALL_MARKS: Mark[] = ["sourced", "controlled", "recomputed"];

/** How a test is decided: by code, or by a claim or a decision, whose id a later shift may give. */
export type Method =
  | { by: "code"; spec: TestSpec }
  | { by: "claim"; cites: string | null }
  | { by: "decision"; cites: string | null; expect: JsonObject };

/** `requires` is what its gate asked when it was frozen. */
export type FrozenTest = { name: string; gate: string; says: string; requires: Mark[] } & Method;

export interface TestResult {
  is: "met" | "missed" | "note" | "cannot";
  /** The run of its code, with the numbers. */
  anchor: string | null;
  value: number | null;
  /** It came in an R4-lite shift, of which each mind has only so many. */
  isRecomputation: boolean;
  shift: Stamp;
}

export type Test = FrozenTest & { frozen: Stamp; status: TestStatus; statusAt: number; results: TestResult[] };
export type CodeTest = Test & { by: "code" };

export function testOf(idea: Idea, name: string | undefined): Test | undefined {
  return idea.tests?.find((test) => test.name === name);
}

export function testsOfGate(idea: Idea, gate: string): Test[] {
  return idea.tests?.filter((test) => test.gate === gate) ?? [];
}

export function counts({ is }: TestResult): boolean {
  return is === "met" || is === "missed";
}

export function isUndecided({ status }: Test): boolean {
  return status === "open" || status === "disputed";
}

type TestEffect = IdeaEffect & { type: "test" | "binding" | "result" | "test-status" };

export function testsAfter(tests: Test[], effect: TestEffect, stamp: Stamp): Test[] {
  if (effect.type === "test")
    return [...tests, { ...effect.test, frozen: stamp, status: "open", statusAt: 0, results: [] }];
  return tests.map((test) => {
    if (test.name !== effect.test) return test;
    if (effect.type === "test-status") return { ...test, status: effect.to, statusAt: stamp.seq };
    if (effect.type === "binding") return test.by === "code" ? test : { ...test, cites: effect.cites };
    const { is, anchor, value, isRecomputation } = effect;
    return { ...test, results: [...test.results, { is, anchor, value, isRecomputation, shift: stamp }] };
  });
}
