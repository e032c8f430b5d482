import { evaluateMissed } from "../conveyor/tests/findings.ts";
import { type AnchorResult, failing, REFUSED, resultOf } from "../core/anchor.ts";
import type { Change } from "../core/entry.ts";
import type { Anchor } from "../core/generated/types.ts";
import { inputsOf, isReplayed } from "../core/inputs.ts";
import type { Replay, ReplayRequest } from "../core/replay.ts";
import { refuseAsTooNew } from "../core/rule-context.ts";
import { policyOf } from "../core/state.ts";
import type { LedgerContext } from "./changes.ts";
import { evaluateCitation } from "./citations.ts";
import { requestFor } from "./replay-request.ts";

/** Gives the observation of a replay, or notes that it is still needed. */
export type Observer = (request: ReplayRequest) => Replay | undefined;

export function evaluateAnchor(
  anchor: Anchor,
  pointer: string,
  { change, pureMathematics }: { change: Change; pureMathematics: boolean },
  context: LedgerContext,
  observe: Observer,
): AnchorResult {
  if ((anchor.kind === "test" || anchor.kind === "missed") && !takesTests(change, pointer, context)) return REFUSED;
  if (anchor.kind === "missed") return evaluateMissed(change.subject, anchor, pointer, context);
  if (!isReplayed(anchor)) return evaluateCitation(anchor, pointer, context);
  const request = requestFor(anchor, policyOf(context.before), context.state, (field, problem) =>
    context.refuse(pointer + field, problem),
  );
  if (!request) return REFUSED;
  const needsInputs = anchor.kind !== "refetch" && anchor.kind !== "test" && !pureMathematics;
  if (needsInputs && !inputsOf(anchor).length) return failing({ code: "no-inputs" });
  const replay = observe(request);
  return replay ? resultOf(request, replay) : failing({ code: "not-replayed" });
}

function takesTests({ kind }: Change, pointer: string, context: LedgerContext): boolean {
  if (!context.rules.tests) refuseAsTooNew(`${pointer}/kind`, "this kind of anchor", context);
  else if (kind !== "shift") {
    const mend = "Use a `recompute` anchor here.";
    context.refuse(`${pointer}/kind`, { rule: "wrong-anchor", message: "only a shift can rest on a test", mend });
  }
  return context.rules.tests && kind === "shift";
}
