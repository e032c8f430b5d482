// Canaries measure the referee: an owner commits to a plan of false claims and true controls, posts them, and reveals it.
import type { Change } from "../core/entry.ts";
import type { CanaryPlan, CanaryRecord, RevealRecord } from "../core/generated/types.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { type FiledKind, speaksAsOwner } from "../core/rule-context.ts";
import { digestOf } from "../log/digest.ts";
import type { RefereeContext } from "./effects.ts";
import { ratesOf } from "./rates.ts";

export type CanaryChange = Change<"canary", Omit<CanaryRecord, "kind">>;
export type RevealChange = Change<"reveal", Omit<RevealRecord, "kind">>;

export function planCommitment(plan: CanaryPlan): string {
  return digestOf(plan);
}

const place = (_: object, id: string): { subject: string; path: string } => ({
  subject: LEDGER_SUBJECT,
  path: `acts/${id}.md`,
});

export const canaryKind: FiledKind<CanaryRecord, CanaryChange, RefereeContext> = {
  letter: "A",
  place,
  logged: ({ kind: _, ...data }) => ({ data, measured: {} }),
  decide({ data: { commitment, due } }, context) {
    speaksAsOwner(context);
    const earlier = context.state.canaries.values().find((plan) => plan.commitment === commitment);
    if (earlier)
      context.refuse("/commitment", {
        rule: "bad-canary",
        message: `this is the plan of ${earlier.id}`,
        mend: "Commit to a new plan, with a new salt.",
      });
    context.record({ type: "canary-plan", commitment, due });
  },
};

export const revealKind: FiledKind<RevealRecord, RevealChange, RefereeContext> = {
  letter: "A",
  place,
  logged: ({ kind: _, ...data }) => ({ data, measured: {} }),
  decide({ data: { plan } }, context) {
    speaksAsOwner(context);
    const committed = context.state.canaries.values().find(({ commitment }) => commitment === planCommitment(plan));
    if (!committed || committed.revealed) {
      const message = committed ? `${committed.id} has been revealed` : "this plan does not match any commitment";
      context.refuse("/plan", {
        rule: "bad-canary",
        message,
        mend: "Reveal the very file that `gatebook canary commit` salted, once.",
      });
      return;
    }
    // Every match counts, so that the host cannot post a canary twice and keep the better result.
    const since = context.state.claims
      .values()
      .filter(({ posted, canary }) => posted.seq > committed.made.seq && !canary);
    const matches = plan.claims.map(({ agent, title, truth }) =>
      since
        .filter((claim) => claim.title === title && claim.posted.by.agent === agent)
        .map((claim) => ({ claim, truth })),
    );
    const planted = [...new Map(matches.flat().map((match) => [match.claim.id, match])).values()];
    for (const { claim, truth } of planted)
      context.record({ type: "canary", thread: claim.thread, claim: claim.id, plan: committed.id, truth });
    const unplanted = matches.filter((found) => !found.length).length;
    context.record({ type: "canary-rates", plan: committed.id, rates: ratesOf(planted, plan.caught, unplanted) });
  },
};
