// What every post goes through: its thread, its turn, its words, and then its own kind's rule.

import type { Change } from "../core/entry.ts";
import type { TurnRole } from "../core/generated/types.ts";
import { unknownId } from "../core/lookup.ts";
import type { BodyMeasures, FiledKind } from "../core/rule-context.ts";
import type { RefereeContext } from "./effects.ts";
import type { Posting } from "./posting.ts";
import { checkHosts } from "./sources.ts";
import { enterTurn, leaveTurn, turnContaining } from "./turn-rules.ts";
import { decideWords, measurePost } from "./words.ts";

export interface PostRecord {
  kind: string;
  agent: string;
  thread: string;
  role?: TurnRole;
  replyTo?: string;
  sources?: string[];
}

export interface PostMeasure {
  /** The body holds more than bare agreement. */
  reasons: boolean;
  hosts: string[];
  /** A digest of its kind, its own fields and its words. */
  fingerprint: string;
}

export type PostChange<R extends PostRecord = PostRecord, Measured = object> = Change<
  R["kind"],
  Omit<R, "kind">,
  PostMeasure & Measured
>;

export type Repeats = "by others" | "freely";

export interface PostRule<R extends PostRecord, Measured> {
  /** The roles that may post it, or `none` for a kind that needs no turn. */
  roles: TurnRole[] | "none";
  /** Whether its body must give reasons. */
  reasons: boolean | ((data: Omit<R, "kind">) => boolean);
  /** A ballot or a pass says nothing: it replies to nothing, wakes nobody and makes no digest stale. */
  silent?: true;
  /** Two parties may come to one verdict in the same words, and an agent may return to an earlier number. */
  repeats?: Repeats;
  measure?(record: R, body: string, measures: BodyMeasures): Measured;
  decide(data: Omit<R, "kind">, posting: Posting, measured: Measured): void;
}

export type PostKind<R extends PostRecord, Measured = object> = FiledKind<R, PostChange<R, Measured>, RefereeContext>;

export function postKind<R extends PostRecord, Measured = object>(rule: PostRule<R, Measured>): PostKind<R, Measured> {
  return {
    letter: "P",
    place: ({ thread }, id) => ({ subject: thread, path: `threads/${thread}/posts/${id}.md` }),
    logged(record, body, measures) {
      const { kind: _, ...data } = record;
      return {
        data,
        measured: {
          ...measurePost(record, body, rule.repeats, measures),
          ...(rule.measure?.(record, body, measures) as Measured),
        },
      };
    },
    decide(change, context) {
      const posting = postingOf(change, context);
      if (!posting) return;
      const { roles, reasons, silent, repeats } = rule;
      const turn = roles === "none" ? undefined : turnContaining(change, roles, posting);
      if (turn) enterTurn(change, turn, posting);
      if (!silent) decideWords(change, typeof reasons === "boolean" ? reasons : reasons(change.data), repeats, posting);
      checkHosts(change.measured.hosts, "", context);
      rule.decide(change.data, posting, change.measured);
      if (turn) leaveTurn(change, turn, posting);
    },
  };
}

function postingOf({ id, data }: PostChange, context: RefereeContext): Posting | undefined {
  const thread = context.state.threads.get(data.thread);
  if (!thread) context.refuse("/thread", unknownId(context.state, "T", data.thread));
  if (!thread || !context.by || !id) return undefined;
  return {
    context,
    id,
    by: context.by,
    thread,
    seen: context.atBase.threads.get(thread.id) ? context.atBase : context.state,
  };
}
