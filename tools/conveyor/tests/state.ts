import type { Stamp } from "../../core/entry.ts";
import type { Mark } from "../../core/generated/types.ts";
import type { JsonObject } from "../../core/json.ts";
import type { TestSpec } from "../../core/test.ts";
import { type CatalogueName, type Hit, identifierInWords } from "../../core/works.ts";
import type { IdeaEffect } from "../effects.ts";
import type { Idea } from "../state.ts";

export type TestStatus = "open" | "passed" | "failed" | "disputed";

export const ALL_MARKS: Mark[] = ["sourced", "controlled", "recomputed"];

export interface WorkVerdict {
  /** The hit's name, or the reference's key. */
  work: string;
  title: string;
  is: "same" | "near" | "unrelated";
  why: string;
  /** The FATAL that a `same` raised. */
  finding: string | null;
}

/** How a test is decided: by code, by a search, or by a claim or a decision, whose id a later shift may give. */
export type Method =
  | { by: "code"; spec: TestSpec }
  | { by: "search"; finds: string; catalogues: CatalogueName[]; queries: { query: string; hits: Hit[] }[] }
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

export type Test = FrozenTest & {
  frozen: Stamp;
  status: TestStatus;
  statusAt: number;
  results: TestResult[];
  verdicts?: (WorkVerdict & { shift: Stamp })[];
};
export type CodeTest = Test & { by: "code" };

export type SearchTest = Test & { by: "search" };
export type CitingTest = Test & { by: "claim" | "decision" };

export function isCiting(test: Test): test is CitingTest {
  return test.by === "claim" || test.by === "decision";
}

export function searchTestsOf(idea: Idea): SearchTest[] {
  return idea.tests?.filter((test) => test.by === "search") ?? [];
}

/** What a verdict calls a hit. */
export function nameOfHit(hit: Hit): string {
  return hit.key ?? identifierInWords(hit) ?? hit.title;
}

/** A work that several queries return is judged once. */
export function hitsToJudge({ queries }: SearchTest): Hit[] {
  return [...new Map(queries.flatMap(({ hits }) => hits).map((hit) => [nameOfHit(hit), hit])).values()];
}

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

type TestEffect = IdeaEffect & { type: "test" | "binding" | "work-verdict" | "result" | "test-status" };

export function testsAfter(tests: Test[], effect: TestEffect, stamp: Stamp): Test[] {
  if (effect.type === "test")
    return [...tests, { ...effect.test, frozen: stamp, status: "open", statusAt: 0, results: [] }];
  return tests.map((test) => {
    if (test.name !== effect.test) return test;
    if (effect.type === "test-status") return { ...test, status: effect.to, statusAt: stamp.seq };
    if (effect.type === "binding") return isCiting(test) ? { ...test, cites: effect.cites } : test;
    if (effect.type === "work-verdict")
      return { ...test, verdicts: [...(test.verdicts ?? []), { ...effect.verdict, shift: stamp }] };
    const { is, anchor, value, isRecomputation } = effect;
    return { ...test, results: [...test.results, { is, anchor, value, isRecomputation, shift: stamp }] };
  });
}
