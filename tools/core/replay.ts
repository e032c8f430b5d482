import { base64 } from "@scure/base";
import { canonicalJson } from "../log/canonical-json.ts";
import { sha256Hex } from "../log/digest.ts";
import type { Unsealed } from "./ballot.ts";
import type { Plot, Runtime, SandboxLimits } from "./generated/types.ts";
import type { ReplayedAnchor } from "./inputs.ts";
import { isObject, type Json, type JsonObject, own } from "./json.ts";
import type { Answer } from "./lookups.ts";
import { leftOut } from "./rules-1-sentences.ts";
import type { RunResult } from "./run.ts";
import { factsToKeep } from "./test.ts";
import { shortened } from "./wording.ts";

/** What `decide` wants run or fetched. Code runs with its inputs, and again with them emptied or under its control. */
export interface ReplayRequest {
  /** A digest of everything below, so that a result can stand for no other run. */
  key: string;
  anchor: ReplayedAnchor;
  /** The digests of the code, the inputs in git and the runtime's lock file, by path. */
  files: Record<string, string>;
  /** Null for a `refetch` with no code. */
  runtime: "javascript" | Runtime | null;
  limits: SandboxLimits;
  /** The terms of any download. */
  fetching?: { allowedHosts: string[]; MiB: number; seconds: number };
  /** For a figure, whose code must print the rows of this plot. */
  plot?: Plot;
}

/** What the log keeps of a run: enough to judge it again, and no more of its output than the anchor asked about. */
export type LoggedRun =
  | { ended: "printed"; sha256: string; facts: JsonObject | null; read: string[] }
  | Exclude<RunResult, { ended: "printed" }>;

export interface Replay {
  run: LoggedRun;
  /** With its inputs emptied. A test has `controls` instead. */
  emptied?: LoggedRun;
  controls?: LoggedRun[];
  /** Of the shuffles. Whoever observes draws it at random. */
  seed?: string;
  /** Whether a test's process printed the same when it ran again. JavaScript always does. */
  isRepeatable?: boolean;
  /** The `codeFingerprint` of a test's code, and of each module that it uses. */
  fingerprints?: string[];
  /** The digest of the page that a `refetch` was served, or of a figure's rows. */
  snapshot?: string;
  /** That page or those rows, in base64. It becomes an evidence file, and stays out of the log. */
  page?: string;
}

export const SNAPSHOTS = "evidence/snapshots/";

export function snapshotPath(sha256: string): string {
  return `${SNAPSHOTS}${sha256}.txt`;
}

/** What the reducer saw outside the ledger. It goes into the log, so that `decide` can be run again without it. */
export interface Observed {
  replays: Record<string, Replay>;
  /** By `lookupKey`. */
  lookups?: Record<string, Answer>;
  /** By `unsealKey`. */
  ballots?: Record<string, Unsealed>;
  /** Rounded distances between facts, by what was measured. */
  distances?: Record<string, number>;
}

/** What a `refetch` saw. Code that reads the page replaces the two runs with its own. */
export function observedPage({ anchor }: ReplayRequest, page: Uint8Array): Replay {
  const quote = anchor.kind === "refetch" ? anchor.quote : undefined;
  const loggedRun = (bytes: Uint8Array): LoggedRun => ({
    ended: "printed",
    sha256: sha256Hex(bytes),
    facts: quote === undefined ? null : { quoted: holdsQuote(new TextDecoder().decode(bytes), quote) },
    read: [],
  });
  return {
    run: loggedRun(page),
    emptied: loggedRun(new Uint8Array()),
    snapshot: sha256Hex(page),
    page: base64.encode(page),
  };
}

/** Line breaks and runs of spaces are the page's layout, and so are its tags. */
function holdsQuote(page: string, quote: string): boolean {
  const words = (text: string): string => text.normalize().replace(/\s+/g, " ").trim();
  return [page, page.replace(/<[^<>]{1,999}>/g, "")].some((text) => words(text).includes(words(quote)));
}

export function replayOf(request: ReplayRequest, run: RunResult, emptied: RunResult): Replay {
  return { run: loggedRunOf(request.anchor, run), emptied: loggedRunOf(request.anchor, emptied) };
}

export function loggedRunOf(anchor: ReplayedAnchor, result: RunResult, { isControl = false } = {}): LoggedRun {
  if (result.ended !== "printed") return { ...result, message: shortened(result.message, 500).toWellFormed() };
  const facts =
    anchor.kind === "test"
      ? factsToKeep(result.output, anchor.fact, !isControl)
      : anchor.kind === "rerun"
        ? null
        : factsIn(result.output, anchor.expect ?? {});
  return { ended: "printed", sha256: sha256Hex(result.output), facts, read: result.read };
}

function factsIn(output: string, expect: JsonObject): JsonObject | null {
  try {
    const printed: unknown = JSON.parse(output);
    // The round trip throws on what the log cannot hold, such as 1e999.
    return isObject(printed) ? JSON.parse(canonicalJson(narrowed(printed, expect))) : null;
  } catch {
    return null;
  }
}

/** The printed value cut down to the shape of the expected one, so that code cannot swell the log. */
function narrowed(value: Json, expected: Json): Json {
  if (isObject(value) && isObject(expected)) {
    const shared = Object.keys(expected).filter((key) => Object.hasOwn(value, key));
    return Object.fromEntries(shared.map((key) => [key, narrowed(own(value, key) ?? null, expected[key] ?? null)]));
  }
  if (Array.isArray(value) && Array.isArray(expected) && value.length === expected.length) {
    return value.map((item, index) => narrowed(item, expected[index] ?? null));
  }
  const length = JSON.stringify(value).length;
  return length <= JSON.stringify(expected).length + 200 ? value : leftOut(length);
}
