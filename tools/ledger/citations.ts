// Where the three parts meet: an anchor may cite a claim or a decision, and holds only for as long as that does.
import { decisionFault } from "../consensus/citation.ts";
import { chamberOf } from "../consensus/settle.ts";
import { type AnchorResult, failing, type WeighedAnchor } from "../core/anchor.ts";
import type { Anchor } from "../core/generated/types.ts";
import { isReplayed, type ReplayedAnchor } from "../core/inputs.ts";
import { unknownId } from "../core/lookup.ts";
import type { Claim } from "../referee/state.ts";
import type { LedgerHearing } from "./changes.ts";
import type { State } from "./state.ts";

export type Citation = Exclude<Anchor, ReplayedAnchor>;

type Moment = Pick<LedgerHearing, "state" | "now" | "measure">;

export function weighCitation(anchor: Citation, pointer: string, hearing: LedgerHearing): AnchorResult {
  if (anchor.kind === "decision") {
    if (!hearing.state.decisions.get(anchor.decision))
      hearing.refuse(`${pointer}/decision`, unknownId(hearing.state, "D", anchor.decision));
  } else if (!hearing.state.claims.get(anchor.claim)) {
    const mend = "Name a hypothesis in a thread. `gatebook status` lists them.";
    hearing.refuse(`${pointer}/claim`, { rule: "unknown-id", message: `${anchor.claim} is not a claim`, mend });
  }
  return citationResult(hearing, anchor);
}

/** The anchors that held on what has just changed, and hold no longer. */
export function lapsedOn(moment: Moment, cited: Iterable<string>): (WeighedAnchor & { fault: string })[] {
  const { state } = moment;
  const held = [...cited]
    .flatMap((id) => state.anchors.pick(state.citations.get(id) ?? []))
    .filter(({ fault }) => !fault);
  return held.flatMap((weighed) => {
    const fault = isReplayed(weighed.anchor) ? null : citationResult(moment, weighed.anchor).fault;
    return fault ? { ...weighed, fault } : [];
  });
}

function citationResult(moment: Moment, anchor: Citation): AnchorResult {
  const { state } = moment;
  if (anchor.kind === "decision") {
    const fault = decisionFault(chamberOf(moment), anchor);
    return fault ? failing(fault) : { fault: null, got: anchor.expect, read: [], side: null };
  }
  const claim = state.claims.get(anchor.claim);
  if (claim?.status !== anchor.status)
    return failing(`${anchor.claim} is ${claim?.status ?? "no claim"}, not ${anchor.status}`);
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
