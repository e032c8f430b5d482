import { canonicalJson } from "../log/canonical-json.ts";
import { digestOf, sha256Hex } from "../log/digest.ts";
import type { Unsealed } from "./ballot.ts";
import type { PowerAnchor, RecomputeAnchor, RerunAnchor, SandboxLimits } from "./generated/types.ts";
import { isObject, type Json, type JsonObject, own } from "./json.ts";
import type { RunResult } from "./run.ts";
import { shortened } from "./wording.ts";

export type CodeAnchor = RecomputeAnchor | RerunAnchor | PowerAnchor;

/** Code that `decide` wants run: once with its inputs, and once with each of them emptied. */
export interface ReplayRequest {
  /** A digest of everything below, so that a result can stand for no other run. */
  key: string;
  anchor: CodeAnchor;
  /** The digests of the code and the inputs, by path. */
  files: Record<string, string>;
  runtime: "javascript";
  limits: SandboxLimits;
}

/** What the log keeps of a run: enough to judge it again, and no more of its output than the anchor asked about. */
export type Outcome =
  | { ended: "printed"; sha256: string; facts: JsonObject | null; read: string[] }
  | Exclude<RunResult, { ended: "printed" }>;

export interface Replay {
  run: Outcome;
  emptied: Outcome;
}

/** What the reducer saw outside the ledger. It goes into the log, so that `decide` can be run again without it. */
export interface Observed {
  replays: Record<string, Replay>;
  /** By `unsealKey`. */
  ballots?: Record<string, Unsealed>;
}

export function replayRequest(anchor: CodeAnchor, files: Record<string, string>, limits: SandboxLimits): ReplayRequest {
  const request = { anchor, files, runtime: "javascript", limits } as const;
  return { key: digestOf(request), ...request };
}

export function replayOf(request: ReplayRequest, run: RunResult, emptied: RunResult): Replay {
  return { run: outcomeOf(request.anchor, run), emptied: outcomeOf(request.anchor, emptied) };
}

function outcomeOf(anchor: CodeAnchor, result: RunResult): Outcome {
  if (result.ended !== "printed") return { ...result, message: shortened(result.message, 500).toWellFormed() };
  const facts = anchor.kind === "rerun" ? null : factsIn(result.output, anchor.expect);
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
  return length <= JSON.stringify(expected).length + 200 ? value : `(${length} characters, left out)`;
}
