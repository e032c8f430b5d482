// What can anchor a FATAL, a REFRAME or a row, under rules that have tests.
import { type AnchorResult, failing, REFUSED } from "../../core/anchor.ts";
import type { Anchor, Mark, MissedAnchor, Severity } from "../../core/generated/types.ts";
import type { ConveyorContext } from "../effects.ts";
import { type Grounds, groundsFor, groundsOn, type Use } from "../severity.ts";
import { ideaOf } from "../state.ts";
import { knownTest } from "./freeze.ts";
import { runOwnCode } from "./own-code.ts";
import { isSoundSpec } from "./spec.ts";

const FOR_A_FATAL: Anchor["kind"][] = ["missed", "test", "refetch", "claim", "decision"];

/** Code that only prints a number can be written to print any, so `recompute` and `power` anchor no more than a CORRECTION. */
export function anchorKindsFor(severity: Severity): Anchor["kind"][] {
  if (severity === "FATAL") return FOR_A_FATAL;
  return [...FOR_A_FATAL, "rerun", ...(severity === "CORRECTION" ? (["recompute", "power"] as const) : [])];
}

export function evaluateMissed(
  idea: string,
  { test: name }: MissedAnchor,
  pointer: string,
  context: ConveyorContext,
): AnchorResult {
  const test = knownTest(ideaOf(context.state, idea), name, `${pointer}/test`, context);
  if (!test) return REFUSED;
  if (test.status !== "failed") return failing({ code: "test-not-failed", test: name, status: test.status });
  return { fault: null, got: null, read: [], side: null };
}

export interface Demands {
  use: Use;
  kinds: Anchor["kind"][];
  /** What a `test` anchor must be. */
  requires: Mark[];
}

/** As `groundsFor`, for an anchor that must be of certain kinds. One of another kind is not even run. */
export function testedGrounds(
  anchor: Anchor | undefined,
  { use, kinds, requires }: Demands,
  pointer: string,
  context: ConveyorContext,
): Grounds {
  if (anchor && !kinds.includes(anchor.kind))
    return { anchor: null, fault: { code: "weak-anchor", kind: anchor.kind, takes: kinds } };
  if (anchor?.kind !== "test") return groundsFor(use, anchor, pointer, context);
  const at = `${pointer}/anchor`;
  const evaluated = isSoundSpec(anchor, requires, at, context) ? runOwnCode(anchor, anchor, at, context) : undefined;
  return evaluated ? groundsOn(use, evaluated, context) : { anchor: null, fault: { code: "anchor-refused" } };
}
