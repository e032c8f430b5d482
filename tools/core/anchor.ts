import { departures } from "./facts.ts";
import type { Anchor, Threshold } from "./generated/types.ts";
import type { ReplayedAnchor } from "./inputs.ts";
import type { JsonObject } from "./json.ts";
import { type Outcome, type Replay, type ReplayRequest, snapshotPath } from "./replay.ts";

export interface AnchorResult {
  /** Why it does not hold, or null when it does. */
  fault: string | null;
  /** The replayed values of the facts that it expects. */
  got: JsonObject | null;
  /** The inputs that its code really read. */
  read: string[];
  /** For a power anchor, its number's side of the threshold. */
  side: "meets" | "misses" | null;
  /** For an anchor that cites others' work, the replayed anchor that lies beneath it, if one does. */
  beneath?: string;
  /** The evidence file that keeps the page which a `refetch` was served. */
  snapshot?: string;
  /** Where it ran, if not in JavaScript. One with no image and no lock file may differ between machines. */
  runtime?: { name: string; pinned: boolean };
}

export interface WeighedAnchor extends AnchorResult {
  /** The record's id and a count, such as `S004.1`. Whatever rests on the anchor names this. */
  id: string;
  subject: string;
  anchor: Anchor;
}

/** An anchor lapses when the claim or decision that it cites no longer holds. */
export type AnchorEffect = ({ type: "anchor" } & WeighedAnchor) | { type: "lapse"; anchor: string; fault: string };

/** The id of the claim or decision that an anchor cites. An anchor with code cites none. */
export function citedBy(anchor: Anchor): string | undefined {
  if (anchor.kind === "decision") return anchor.decision;
  return anchor.kind === "claim" ? anchor.claim : undefined;
}

export function failing(fault: string): AnchorResult {
  return { fault, got: null, read: [], side: null };
}

export const NO_INPUTS = "the code has no inputs, so it is hollow: it can only print what it was told";

/** Whether an anchor holds, given its replay. Code that holds with its inputs emptied has not used them. */
export function resultOf({ anchor, runtime }: ReplayRequest, { run, emptied, snapshot }: Replay): AnchorResult {
  const fault = faultIn(anchor, run);
  if (run.ended !== "printed") return failing(fault ?? run.message);
  const seen = {
    got: run.facts ?? ("expect" in anchor ? null : { sha256: run.sha256 }),
    read: run.read,
    side: null,
    ...(snapshot && { snapshot: snapshotPath(snapshot) }),
    ...(runtime &&
      runtime !== "javascript" && { runtime: { name: runtime.name, pinned: Boolean(runtime.image ?? runtime.lock) } }),
  };
  if (fault) return { ...seen, fault };
  if ((anchor.kind === "refetch" || anchor.inputs?.length) && !faultIn(anchor, emptied)) {
    return { ...seen, fault: "the code is hollow: it gives the same result with its inputs emptied" };
  }
  const side = anchor.kind === "power" ? sideOf(anchor.needs, Number(run.facts?.[anchor.needs.fact])) : null;
  return { ...seen, fault: null, side };
}

function faultIn(anchor: ReplayedAnchor, outcome: Outcome): string | null {
  if (outcome.ended !== "printed") return `the replay did not finish: ${outcome.message}`;
  if ("quote" in anchor)
    return outcome.facts?.quoted === true ? null : "the replay does not match: the page does not hold the quote";
  if (anchor.kind === "rerun" || !anchor.expect) {
    const matches = "sha256" in anchor && outcome.sha256 === anchor.sha256;
    return matches ? null : `the replay does not match: its digest is ${outcome.sha256}`;
  }
  if (!outcome.facts) return "the replay does not match: the code did not print exactly one JSON object";
  const found = departures(anchor.expect, outcome.facts, anchor.tolerance);
  return found.length ? `the replay does not match: ${found.slice(0, 5).join("; ")}` : null;
}

function sideOf({ atLeast = -Infinity, atMost = Infinity }: Threshold, value: number): "meets" | "misses" {
  return value >= atLeast && value <= atMost ? "meets" : "misses";
}
