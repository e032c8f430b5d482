import { departures } from "./facts.ts";
import type { Anchor, Threshold } from "./generated/types.ts";
import type { ReplayedAnchor } from "./inputs.ts";
import type { JsonObject } from "./json.ts";
import { inWords, type LoggedMessage, type Message } from "./messages.ts";
import { type LoggedRun, type Replay, type ReplayRequest, snapshotPath } from "./replay.ts";
import { testResultOf } from "./test.ts";

export interface AnchorResult<Fault = Message> {
  /** Why it does not hold, or null when it does. */
  fault: Fault | null;
  /** It is written wrongly, and its submission has been refused for that. So no log holds this field. */
  isRefused?: true;
  /** The replayed values of the facts that it expects. */
  got: JsonObject | null;
  /** The inputs that its code really read. */
  read: string[];
  /** For a power anchor or a test, its number's side of the threshold. */
  side: "meets" | "misses" | null;
  /** A test's number under each run of its control, or null where that run gave none. */
  controls?: (number | null)[];
  /** Those of a test's code and modules, by which a copy is known. */
  fingerprints?: string[];
  /** For an anchor that cites others' work, the replayed anchor that lies beneath it, if one does. */
  beneath?: string;
  /** The evidence file that keeps the page which a `refetch` was served. */
  snapshot?: string;
  /** Where it ran, if not in JavaScript. One with no image and no lock file may differ between machines. */
  runtime?: { name: string; pinned: boolean };
}

export interface EvaluatedAnchor extends AnchorResult<string> {
  /** The record's id and a count, such as `S004.1`. Whatever rests on the anchor names this. */
  id: string;
  subject: string;
  anchor: Anchor;
  /** The code behind the words of `fault`, where the log has one. */
  faultCode?: Message;
}

/** An anchor lapses when the claim or decision that it cites no longer holds. */
export type AnchorEffect =
  | ({ type: "anchor"; id: string; subject: string; anchor: Anchor } & AnchorResult<LoggedMessage>)
  | { type: "lapse"; anchor: string; fault: LoggedMessage };

/** A logged fault as the state keeps it: in words for readers, with its code for rules that pass it on. */
export function shownFault(fault: LoggedMessage | null): Pick<EvaluatedAnchor, "fault" | "faultCode"> {
  return typeof fault === "string" || fault === null ? { fault } : { fault: inWords(fault), faultCode: fault };
}

export function loggedFault({ fault, faultCode }: EvaluatedAnchor): LoggedMessage | null {
  return faultCode ?? fault;
}

/** The id of the claim or decision that an anchor cites. An anchor with code cites none. */
export function citedBy(anchor: Anchor): string | undefined {
  if (anchor.kind === "decision") return anchor.decision;
  return anchor.kind === "claim" ? anchor.claim : undefined;
}

export function failing(fault: Message): AnchorResult {
  return { fault, got: null, read: [], side: null };
}

export const REFUSED: AnchorResult = { ...failing({ code: "anchor-refused" }), isRefused: true };

/** Whether an anchor holds, given its replay. Code that holds with its inputs emptied has not used them. */
export function resultOf({ anchor, runtime }: ReplayRequest, replay: Replay): AnchorResult {
  const ranIn = runtime &&
    runtime !== "javascript" && { runtime: { name: runtime.name, pinned: Boolean(runtime.image ?? runtime.lock) } };
  if (anchor.kind === "test") return { ...testResultOf(anchor, replay), ...ranIn };
  const { run, emptied = run, snapshot } = replay;
  if (run.ended !== "printed") return failing({ code: "unfinished", said: run.message });
  const fault = faultIn(anchor, run);
  const seen = {
    got: run.facts ?? ("expect" in anchor ? null : { sha256: run.sha256 }),
    read: run.read,
    side: null,
    ...(snapshot && { snapshot: snapshotPath(snapshot) }),
    ...ranIn,
  };
  if (fault) return { ...seen, fault };
  if ((anchor.kind === "refetch" || anchor.inputs?.length) && !faultIn(anchor, emptied)) {
    return { ...seen, fault: { code: "hollow" } };
  }
  const side = anchor.kind === "power" ? sideOf(anchor.needs, Number(run.facts?.[anchor.needs.fact])) : null;
  return { ...seen, fault: null, side };
}

function faultIn(anchor: Exclude<ReplayedAnchor, { kind: "test" }>, run: LoggedRun): Message | null {
  if (run.ended !== "printed") return { code: "unfinished", said: run.message };
  if ("quote" in anchor) return run.facts?.quoted === true ? null : { code: "quote-missing" };
  if (anchor.kind === "rerun" || !anchor.expect) {
    const matches = "sha256" in anchor && run.sha256 === anchor.sha256;
    return matches ? null : { code: "other-digest", sha256: run.sha256 };
  }
  if (!run.facts) return { code: "no-object" };
  const found = departures(anchor.expect, run.facts, anchor.tolerance);
  return found.length ? { code: "other-facts", parts: found.slice(0, 5) } : null;
}

function sideOf({ atLeast = -Infinity, atMost = Infinity }: Threshold, value: number): "meets" | "misses" {
  return value >= atLeast && value <= atMost ? "meets" : "misses";
}
