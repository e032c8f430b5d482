import type { Opening } from "../core/ballot.ts";
import type { ClaimType, Scope, Stance, TurnRole, Validity } from "../core/generated/types.ts";
import type { LoggedMessage } from "../core/messages.ts";
import type { RuleContext } from "../core/rule-context.ts";
import type { Rates } from "./rates.ts";
import type { Claim, ClaimStatus, FinalBy, Look, Poll, RefereeState, Score, Thread, ThreadStatus } from "./state.ts";
import type { Tally } from "./tally.ts";

/** What the referee decides in one thread. An effect that names no post is about the post whose entry holds it. */
export type ThreadEffect = { thread: string } & (
  | ({ type: "thread" } & Pick<Thread, "title" | "idea" | "forecast">)
  | { type: "thread-status"; from: ThreadStatus; to: ThreadStatus }
  | { type: "post"; fingerprint: string; repliesTo: string | null; answers: string | null; asks: string | null }
  | { type: "turn"; role: TurnRole; base: number; posts: number }
  | { type: "digest"; challenged: boolean }
  | ({ type: "claim"; claimType: ClaimType; scope: Scope } & Pick<
      Claim,
      "title" | "uses" | "steps" | "anchor" | "answer"
    >)
  | { type: "claim-status"; claim: string; from: ClaimStatus; to: ClaimStatus; because: string | null }
  | { type: "stance"; claim: string; stance: Stance }
  | { type: "support"; claim: string; supporters: string[]; spent: string[] }
  | { type: "check"; claim: string; result: Claim["checks"][number]["result"] }
  | { type: "look"; claim: string; family: string; look: Look }
  | { type: "adoption"; claim: string; adoption: Claim["adoption"] }
  | { type: "matter"; claim: string | null; answer: string | null }
  | { type: "provisional"; matter: string; verdict: Validity }
  | { type: "dispute"; matter: string }
  | { type: "final"; matter: string; to: "accepted" | "rejected" | "withdrawn" | "moot"; by: FinalBy | null }
  | { type: "reputation"; agent: string; gain: number }
  | ({ type: "poll"; poll: string } & Pick<Poll, "about" | "question" | "barred">)
  | { type: "ballot"; poll: string; family: string; commitment: string; sealed: string }
  | {
      type: "count";
      poll: string;
      result: NonNullable<Poll["result"]>;
      openings: Record<string, Opening>;
      tally: Tally | null;
    }
  | { type: "forecast"; claim: string; answer: string; probability: number }
  | ({ type: "score"; agent: string } & Score)
  | { type: "canary"; claim: string; plan: string; truth: boolean }
  | { type: "aside"; reason: LoggedMessage }
);

export type RefereeEffect =
  | ThreadEffect
  | { type: "canary-plan"; commitment: string; due: string }
  | { type: "canary-rates"; plan: string; rates: Rates };

export type RefereeContext = RuleContext<RefereeState, RefereeEffect>;
