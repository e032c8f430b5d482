// Runs an anchor while it is being written, on files that have not landed.
import { resultOf } from "../core/anchor.ts";
import { inputsOf, type ReplayedAnchor } from "../core/inputs.ts";
import { isObject, type JsonObject } from "../core/json.ts";
import { inWords } from "../core/messages.ts";
import type { ReplayRequest } from "../core/replay.ts";
import type { CoreState } from "../core/state.ts";
import { sha256Hex } from "../log/digest.ts";
import { type Read, readFilesOf, requestOf } from "./draft-files.ts";
import { replay, runOnce } from "./replay.ts";

export const ONLY_IN_A_THREAD = "the code has no inputs, so it counts only in a thread";

export function faultInWords(fault: string): string {
  return fault === ONLY_IN_A_THREAD
    ? "holds in a thread, and only there, since the code has no inputs"
    : `would not hold: ${fault}`;
}

export interface Tried {
  /** The anchor, with `expect` or `sha256` as the code gives them. */
  anchor: ReplayedAnchor;
  /** Why it would not hold even so, as when it is hollow. */
  fault: string | null;
}

/** An `expect` that names facts keeps to those. */
export async function tryAnchor(
  state: CoreState,
  written: ReplayedAnchor,
  read: Read,
  { asWritten = false } = {},
): Promise<Tried> {
  const files = readFilesOf(state, written, read);
  const anchor =
    asWritten || written.kind === "test"
      ? written
      : await filledIn(written, requestOf(state, asDraft(written), files), files);
  if (typeof anchor === "string") return { anchor: written, fault: anchor };
  const request = requestOf(state, anchor, files);
  const bare = anchor.kind !== "refetch" && !inputsOf(anchor).length;
  const { fault } = resultOf(request, await replay(request, files));
  return { anchor, fault: inWords(fault) ?? (bare ? ONLY_IN_A_THREAD : null) };
}

/** Enough of an anchor to run it: what it expects is not known yet. */
function asDraft(anchor: ReplayedAnchor): ReplayedAnchor {
  if (anchor.kind === "power") return { ...anchor, kind: "recompute" };
  if (anchor.kind !== "refetch" || anchor.quote) return anchor;
  return anchor.code ? { ...anchor, expect: {} } : { ...anchor, sha256: "unknown" };
}

async function filledIn(
  anchor: Exclude<ReplayedAnchor, { kind: "test" }>,
  request: ReplayRequest,
  files: Map<string, Uint8Array>,
): Promise<ReplayedAnchor | string> {
  if (anchor.kind === "refetch" && !anchor.code) {
    if (anchor.quote) return anchor;
    const { run } = await replay(request, files);
    return run.ended === "printed" ? { ...anchor, sha256: run.sha256 } : run.message;
  }
  const run = await runOnce(request, files);
  if (run.ended !== "printed") return run.message;
  if (anchor.kind === "rerun") return { ...anchor, sha256: sha256Hex(run.output) };
  const printed = objectIn(run.output);
  if (!printed) return `the code must print exactly one JSON object, and printed: ${run.output.slice(0, 200)}`;
  const named = Object.entries(printed).filter(
    ([fact]) => fact in (anchor.expect ?? {}) || (anchor.kind === "power" && fact === anchor.needs.fact),
  );
  const keeps = Object.keys(anchor.expect ?? {}).some((fact) => fact in printed);
  return { ...anchor, expect: keeps ? Object.fromEntries(named) : printed };
}

function objectIn(output: string): JsonObject | undefined {
  try {
    const printed: unknown = JSON.parse(output);
    return isObject(printed) && Object.keys(printed).length ? printed : undefined;
  } catch {
    return undefined;
  }
}
