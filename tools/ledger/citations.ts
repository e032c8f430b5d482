// Where the three parts meet: an anchor may cite a claim or a decision, and holds only for as long as that does.

import { decisionFault } from "../consensus/citation.ts";
import { constrainerContextOf } from "../consensus/settle.ts";
import { type AnchorResult, failing } from "../core/anchor.ts";
import type { ClaimAnchor, DecisionAnchor } from "../core/generated/types.ts";
import { unknownId } from "../core/lookup.ts";
import type { Message } from "../core/messages.ts";
import type { Claim } from "../referee/state.ts";
import type { LedgerContext } from "./changes.ts";
import type { State } from "./state.ts";

export type Citation = ClaimAnchor | DecisionAnchor;

type Moment = Pick<LedgerContext, "state" | "now" | "observeNumber">;

export function evaluateCitation(anchor: Citation, pointer: string, context: LedgerContext): AnchorResult {
  if (anchor.kind === "decision") {
    if (!context.state.decisions.get(anchor.decision))
      context.refuse(`${pointer}/decision`, unknownId(context.state, "D", anchor.decision));
  } else if (!context.state.claims.get(anchor.claim)) {
    const mend = "Name a hypothesis in a thread. `gatebook status` lists them.";
    context.refuse(`${pointer}/claim`, { rule: "unknown-id", message: `${anchor.claim} is not a claim`, mend });
  }
  return citationResult(context, anchor);
}

/** The anchors that held on what has just changed, and hold no longer. */
export function lapsedOn(moment: Moment, cited: Iterable<string>): { id: string; subject: string; fault: Message }[] {
  const { state } = moment;
  const held = [...cited]
    .flatMap((id) => state.anchors.pick(state.citations.get(id) ?? []))
    .filter(({ fault }) => !fault);
  return held.flatMap((evaluated) => {
    const { anchor } = evaluated;
    const fault = anchor.kind === "claim" || anchor.kind === "decision" ? citationResult(moment, anchor).fault : null;
    return fault ? { id: evaluated.id, subject: evaluated.subject, fault } : [];
  });
}

function citationResult(moment: Moment, anchor: Citation): AnchorResult {
  const { state } = moment;
  if (anchor.kind === "decision") {
    const fault = decisionFault(constrainerContextOf(moment), anchor);
    return fault ? failing(fault) : { fault: null, got: anchor.expect, read: [], side: null };
  }
  const claim = state.claims.get(anchor.claim);
  if (claim?.status !== anchor.status)
    return failing({
      code: "claim-differs",
      claim: anchor.claim,
      status: claim?.status ?? null,
      expected: anchor.status,
    });
  const beneath = replayBeneath(state, claim);
  return { fault: null, got: null, read: [], side: null, ...(beneath && { beneath }) };
}

/** The anchor of a verified computation, or of the refutation that broke the claim. */
function replayBeneath(state: State, claim: Claim): string | undefined {
  const accepted = (): string | undefined =>
    state.matters.values().find((matter) => matter.claim === claim.id && matter.stage === "accepted")?.id;
  const id = claim.status === "refuted" ? `${accepted()}.1` : claim.type === "computation" ? claim.anchor : null;
  return state.anchors.pick([id ?? ""]).find(({ fault }) => !fault)?.id;
}
