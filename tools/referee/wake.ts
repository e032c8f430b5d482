import type { Author } from "../core/generated/types.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { policyOf } from "../core/state.ts";
import { isBefore } from "../core/time.ts";
import { type RefereeState, seatOf, type Thread } from "./state.ts";
import { type Duty, dutiesOf } from "./turn.ts";

export interface Cause {
  kind: "reply" | "posts" | Duty["kind"];
  about: string;
}

/**
 * Why an agent should look at a thread. Each cause wakes it once: its next turn spends the cause, whatever it does
 * then. Only a turn as verifier spends a verifier's duty, since rotation may first hand the agent another role.
 */
export function causesFor(state: RefereeState, thread: Thread, by: Author, now: string): Cause[] {
  const { turn, verifiedFrom, reply } = seatOf(state, thread.id, by.agent);
  const seen = turn?.base ?? 0;
  const isNew = ({ kind, since }: Duty): boolean => {
    if (kind === "resolve")
      return !verifiedFrom || isBefore(timeAt(state, verifiedFrom), thread.forecast?.closes ?? now);
    return kind !== "answer" && since >= (kind === "vote" ? seen : verifiedFrom);
  };
  const duties = dutiesOf(state, thread, by, "verifier", now).filter(isNew);
  const unread = thread.posts - (turn?.posts ?? 0);
  return [
    ...(reply && reply.seq >= seen ? [{ kind: "reply", about: reply.id ?? "" } as const] : []),
    ...duties.map(({ kind, about }) => ({ kind, about })),
    ...(unread >= policyOf(state).referee.wakeAfter ? [{ kind: "posts", about: thread.id } as const] : []),
  ];
}

/** When the entry after the first `size` was written. */
function timeAt(state: RefereeState, size: number): string {
  return state.heads.firstSince(LEDGER_SUBJECT, size)?.at ?? state.at;
}

export function causeInWords({ kind, about }: Cause): string {
  if (kind === "reply") return `${about} is addressed to it`;
  if (kind === "posts") return "several posts are new to it";
  if (kind === "vote") return `it may vote in ${about}`;
  return `${about} awaits its ${kind === "verify" ? "check" : kind === "resolve" ? "resolution" : "ruling"}`;
}
