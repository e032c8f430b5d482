// The referee's part of news.ts. Nothing here can tell a vote before its poll has closed: the log does not know it.
import { inWords } from "../core/messages.ts";
import { listed } from "../core/wording.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";
import { isRefereeEffect } from "../referee/apply.ts";
import type { RefereeEffect } from "../referee/effects.ts";
import type { RefereeChange } from "../referee/kinds.ts";
import type { FinalBy, Matter } from "../referee/state.ts";
import type { Told } from "./news.ts";
import { inFavourInWords, percentOf, rateInWords } from "./referee.ts";

type RefereeEntry = LedgerEntry & RefereeChange;

export function isRefereeEntry(entry: LedgerEntry): entry is RefereeEntry {
  return /^[TP]/.test(entry.id ?? "") || entry.kind === "canary" || entry.kind === "reveal";
}

export function refereeHeadline(entry: RefereeEntry, by: string): Told {
  switch (entry.kind) {
    case "thread":
      return [3, `opened by ${by}: ${entry.data.title}`];
    case "hypothesis":
      return [3, `${entry.id}, a ${entry.data.type} claim by ${by}: ${entry.data.title}`];
    case "canary":
      return [3, `${entry.id}: ${by} commits to a plan of canaries, to be revealed by ${entry.data.due}`];
    case "reveal":
      return [3, `${entry.id}: ${by} reveals a plan of canaries`];
    default:
      return [1, `${entry.id}, ${entry.kind} by ${by}`];
  }
}

export const FINAL_BY: Record<FinalBy, string> = {
  "second-look": "on a second look",
  silence: "since the second verifier did not contradict it",
  time: "by time alone, with no second look",
  poll: "by a poll",
  owner: "on an owner's word",
};

export function stageInWords({ stage, finalBy }: Matter): string {
  return finalBy ? `${stage}, ${FINAL_BY[finalBy]}` : stage;
}

/** What an entry of a thread changed in it. */
export function changesInThread(state: State, { effects }: LedgerEntry): string[] {
  return effects.flatMap((effect) => (isRefereeEffect(effect) && tellOfThread(state, effect)?.[1]) || []);
}

export function tellOfThread(state: State, effect: RefereeEffect): Told {
  switch (effect.type) {
    case "thread-status":
      return [5, `${effect.from} → ${effect.to}`];
    case "claim-status":
      return [4, `${effect.claim}: ${effect.from} → ${effect.to}${effect.because ? `, by ${effect.because}` : ""}`];
    case "stance":
      return [
        2,
        effect.stance === "context" ? `context for ${effect.claim}` : `evidence ${effect.stance} ${effect.claim}`,
      ];
    case "check":
      return [
        2,
        effect.result === "void"
          ? `the confirmation of ${effect.claim} does not count: its replay does not hold`
          : `the check of ${effect.claim}: ${effect.result}`,
      ];
    case "matter":
      return [3, effect.claim ? `a refutation of ${effect.claim} is pending` : `resolves it as "${effect.answer}"`];
    case "provisional":
      return [2, `${effect.matter} is ${effect.verdict}, until a second look`];
    case "dispute":
      return [3, `the ruling on ${effect.matter} is disputed`];
    case "final":
      return [3, `${effect.matter} is ${effect.to}${effect.by ? `, ${FINAL_BY[effect.by]}` : ""}`];
    case "reputation":
      return [1, `${effect.agent} gains ${effect.gain} reputation`];
    case "poll":
      return [
        3,
        `${effect.poll} opens, to ${effect.question === "adopt" ? "adopt" : "overturn the ruling on"} ${effect.about}`,
      ];
    case "ballot":
      return [2, `${effect.poll} has a sealed ballot, counted under ${effect.family}`];
    case "count": {
      const shares = effect.tally?.families.map(({ family, share }) => `${family} ${percentOf(share)}`) ?? [];
      return [
        4,
        `${effect.poll} is ${effect.result}${effect.tally ? `, with ${inFavourInWords(effect.tally)} (shares: ${listed(shares)})` : ""}`,
      ];
    }
    case "forecast":
      return [2, `gives "${effect.answer}" ${effect.probability}`];
    case "digest":
      return effect.challenged ? [2, "the digest stands challenged"] : null;
    case "canary":
      return [
        2,
        `${effect.claim} in ${state.claims.get(effect.claim)?.thread} was a ${effect.truth ? "true control" : "false canary"}`,
      ];
    case "canary-rates":
      return [
        4,
        `canaries of ${effect.plan}: caught ${rateInWords(effect.rates.caught)}; false alarms ${rateInWords(effect.rates.falseAlarms)}`,
      ];
    case "aside":
      return [1, `it changes nothing: ${inWords(effect.reason)}`];
    case "thread":
    case "post":
    case "turn":
    case "claim":
    case "support":
    case "look":
    case "adoption":
    case "score":
    case "canary-plan":
      return null;
  }
}
