// What every post goes through: its thread, its turn, its reply, its sources, and that it says something new.

import type { Change } from "../core/entry.ts";
import type { TurnRole } from "../core/generated/types.ts";
import type { FiledKind } from "../core/hearing.ts";
import { unknownId } from "../core/lookup.ts";
import { policyOf } from "../core/state.ts";
import { digestOf } from "../log/digest.ts";
import { hostsLinked } from "../records/post.ts";
import type { RefereeHearing } from "./effects.ts";
import type { Posting } from "./posting.ts";
import { checkHosts, checkSources } from "./sources.ts";
import type { RefereeState } from "./state.ts";
import { dutiesOf } from "./turn.ts";
import { enterTurn, leaveTurn, turnContaining } from "./turn-rules.ts";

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

export interface PostRule<R extends PostRecord, Measured> {
  /** The roles that may post it, or `none` for a kind that needs no turn. */
  roles: TurnRole[] | "none";
  /** Whether its body must give reasons. */
  reasons: boolean | ((data: Omit<R, "kind">) => boolean);
  /** A ballot or a pass says nothing: it replies to nothing, wakes nobody and makes no digest stale. */
  silent?: true;
  /** Two parties may come to one verdict in the same words, and an agent may return to an earlier number. */
  repeats?: "by others" | "freely";
  measure?(record: R, body: string): Measured;
  hear(data: Omit<R, "kind">, posting: Posting, measured: Measured): void;
}

export type PostKind<R extends PostRecord, Measured = object> = FiledKind<R, PostChange<R, Measured>, RefereeHearing>;

export function postKind<R extends PostRecord, Measured = object>(rule: PostRule<R, Measured>): PostKind<R, Measured> {
  return {
    letter: "P",
    place: ({ thread }, id) => ({ subject: thread, path: `threads/${thread}/posts/${id}.md` }),
    logged(record, body) {
      const { kind: _, ...data } = record;
      return {
        data,
        measured: { ...measurePost(record, body, rule.repeats), ...(rule.measure?.(record, body) as Measured) },
      };
    },
    hear(change, hearing) {
      const posting = postingOf(change, hearing);
      if (!posting) return;
      const turn = turnContaining(change, rule.roles, posting);
      if (turn) enterTurn(change, turn, rule.roles, posting);
      if (!rule.silent)
        hearWords(
          change,
          typeof rule.reasons === "boolean" ? rule.reasons : rule.reasons(change.data),
          rule.repeats,
          posting,
        );
      rule.hear(change.data, posting, change.measured);
      if (turn) leaveTurn(change, turn, posting);
    },
  };
}

function postingOf({ id, data }: PostChange, hearing: RefereeHearing): Posting | undefined {
  const thread = hearing.state.threads.get(data.thread);
  if (!thread) hearing.refuse("/thread", unknownId(hearing.state, "T", data.thread));
  if (!thread || !hearing.by || !id) return undefined;
  return {
    hearing,
    id,
    by: hearing.by,
    thread,
    seen: hearing.base.threads.get(thread.id) ? hearing.base : hearing.state,
  };
}

const BARE_AGREEMENT = /^(i )?((dis)?agreed?|lgtm|same|me too|ditto)?$/;

function measurePost(record: PostRecord, body: string, repeats: string | undefined): PostMeasure {
  const { agent, role: _, replyTo: __, ...fields } = record;
  const words = body.toLowerCase().replace(/\s+/g, " ").trim();
  const reasons = !BARE_AGREEMENT.test(words.replace(/\+1\b|[^\p{L}\p{N} ]/gu, "").trim());
  const fingerprint = digestOf({ fields, words, agent: repeats ? agent : undefined }).slice(0, 32);
  return { reasons, hosts: hostsLinked(body).slice(0, 50), fingerprint };
}

function hearWords(
  { kind, data, measured }: PostChange,
  needsReasons: boolean,
  repeats: string | undefined,
  posting: Posting,
): void {
  const { hearing, thread, by } = posting;
  checkReply(data.replyTo ?? "", data.role, posting);
  checkSources(data.sources ?? [], "/sources", hearing);
  checkHosts(measured.hosts, "", hearing);
  if (needsReasons && !measured.reasons) {
    hearing.refuse("/kind", {
      rule: "no-substance",
      message: `a ${kind} gives its reasons, and this one has none`,
      mend: "Write them under the front matter. With nothing to add, post a `pass`.",
    });
  }
  const earlier = hearing.state.said.get(`${thread.id} ${measured.fingerprint}`);
  if (earlier && repeats !== "freely") {
    hearing.refuse("/kind", {
      rule: "no-substance",
      message: `this post repeats ${earlier}`,
      mend: "Bring something that the thread does not have, or post a `pass`.",
    });
  }
  const target = hearing.state.records.get(data.replyTo ?? "");
  const repliesTo = target?.by && target.by.agent !== by.agent ? target.by.agent : null;
  const asks = kind === "question" && "to" in data ? String(data.to) : null;
  const answers = target?.kind === "question" ? target.id : null;
  hearing.record({ type: "post", thread: thread.id, fingerprint: measured.fingerprint, repliesTo, answers, asks });
}

/** A reply to what is live or recent keeps a thread on one subject. */
function checkReply(replyTo: string, role: TurnRole | undefined, { hearing, thread: { id }, by, seen }: Posting): void {
  const { recentPosts } = policyOf(hearing.state).referee;
  const allowedIn = (state: RefereeState): string[] => {
    const thread = state.threads.get(id);
    if (!thread) return [];
    const duties = dutiesOf(state, thread, by, role ?? null, hearing.now).map(({ about }) => about);
    return [...state.posts.last(id, recentPosts), ...thread.live, ...duties, ...(thread.live.length ? [] : [id])];
  };
  const now = allowedIn(hearing.state);
  if (now.includes(replyTo) || allowedIn(seen).includes(replyTo)) return;
  hearing.refuse("/replyTo", {
    rule: "stale-reply",
    message: `${replyTo} is not one of the last ${recentPosts} posts of ${id}, a live claim, or one of this turn's duties`,
    mend: `Reply to something current, such as ${hearing.state.posts.get(id) ?? id}. \`gatebook turn ${id} --as ${by.agent}\` shows what is.`,
  });
}
