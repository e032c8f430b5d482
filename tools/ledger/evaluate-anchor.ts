import { type AnchorResult, failing, resultOf } from "../core/anchor.ts";
import type { Anchor } from "../core/generated/types.ts";
import { inputsOf, isReplayed } from "../core/inputs.ts";
import type { Replay, ReplayRequest } from "../core/replay.ts";
import { policyOf } from "../core/state.ts";
import type { LedgerContext } from "./changes.ts";
import { evaluateCitation } from "./citations.ts";
import { requestFor } from "./replay-request.ts";

/** Gives the observation of a replay, or notes that it is still needed. */
export type Observer = (request: ReplayRequest) => Replay | undefined;

export function evaluateAnchor(
  anchor: Anchor,
  pointer: string,
  pureMathematics: boolean,
  context: LedgerContext,
  observe: Observer,
): AnchorResult {
  if (!isReplayed(anchor)) return evaluateCitation(anchor, pointer, context);
  const request = requestFor(anchor, policyOf(context.before), context.state, (field, problem) =>
    context.refuse(pointer + field, problem),
  );
  if (!request) return { ...failing({ code: "anchor-refused" }), isRefused: true };
  if (anchor.kind !== "refetch" && !inputsOf(anchor).length && !pureMathematics) return failing({ code: "no-inputs" });
  const replay = observe(request);
  return replay ? resultOf(request, replay) : failing({ code: "not-replayed" });
}
