// Where the three parts meet: an anchor may cite a claim of the referee's, and holds only for as long as that does.
import { type AnchorResult, failing, type WeighedAnchor } from "../core/anchor.ts";
import type { Anchor } from "../core/generated/types.ts";
import { isReplayed, type ReplayedAnchor } from "../core/inputs.ts";
import type { Claim } from "../referee/state.ts";
import type { LedgerHearing } from "./changes.ts";
import type { State } from "./state.ts";

export type Citation = Exclude<Anchor, ReplayedAnchor>;

export function weighCitation(anchor: Citation, pointer: string, hearing: LedgerHearing): AnchorResult {
  if (!hearing.state.claims.get(anchor.claim)) {
    const mend = "Name a hypothesis in a thread. `gatebook status` lists them.";
    hearing.refuse(`${pointer}/claim`, { rule: "unknown-id", message: `${anchor.claim} is not a claim`, mend });
  }
  return citationResult(hearing.state, anchor);
}

/** The anchors that held on what has just changed, and hold no longer. */
export function lapsedOn(state: State, cited: Iterable<string>): (WeighedAnchor & { fault: string })[] {
  const held = [...cited]
    .flatMap((id) => state.anchors.pick(state.citations.get(id) ?? []))
    .filter(({ fault }) => !fault);
  return held.flatMap((weighed) => {
    const fault = isReplayed(weighed.anchor) ? null : citationResult(state, weighed.anchor).fault;
    return fault ? { ...weighed, fault } : [];
  });
}

function citationResult(state: State, anchor: Citation): AnchorResult {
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
