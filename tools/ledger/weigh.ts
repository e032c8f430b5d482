import { type AnchorResult, failing, NO_INPUTS, resultOf } from "../core/anchor.ts";
import type { Anchor } from "../core/generated/types.ts";
import { inputsOf, isReplayed } from "../core/inputs.ts";
import type { Replay, ReplayRequest } from "../core/replay.ts";
import { policyOf } from "../core/state.ts";
import type { LedgerHearing } from "./changes.ts";
import { weighCitation } from "./citations.ts";
import { requestFor } from "./replay-request.ts";

/** Gives the observation of a replay, or notes that it is still needed. */
export type Observer = (request: ReplayRequest) => Replay | undefined;

/** The fault of an anchor that has been refused. */
export const MALFORMED = "it cannot be replayed";

export function weighAnchor(
  anchor: Anchor,
  pointer: string,
  pureMathematics: boolean,
  hearing: LedgerHearing,
  observe: Observer,
): AnchorResult {
  if (!isReplayed(anchor)) return weighCitation(anchor, pointer, hearing);
  const request = requestFor(anchor, policyOf(hearing.before), hearing.state, (field, problem) =>
    hearing.refuse(pointer + field, problem),
  );
  if (!request) return failing(MALFORMED);
  if (anchor.kind !== "refetch" && !inputsOf(anchor).length && !pureMathematics) return failing(NO_INPUTS);
  const replay = observe(request);
  return replay ? resultOf(request, replay) : failing("it has not been replayed");
}
