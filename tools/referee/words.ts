// There is no "+1": a post replies to something current, cites what is allowed, and says something new.
import type { TurnRole } from "../core/generated/types.ts";
import type { BodyMeasures } from "../core/rule-context.ts";
import { policyOf } from "../core/state.ts";
import { digestOf } from "../log/digest.ts";
import { plainWords } from "../records/post.ts";
import type { PostChange, PostMeasure, PostRecord, Repeats } from "./post.ts";
import type { Posting } from "./posting.ts";
import { checkSources, hostsIn } from "./sources.ts";
import type { RefereeState } from "./state.ts";
import { dutiesOf } from "./turn.ts";

export function measurePost(
  record: PostRecord,
  body: string,
  repeats: Repeats | undefined,
  measures: BodyMeasures,
): PostMeasure {
  const { agent, role: _, replyTo: __, ...fields } = record;
  const words = plainWords(body);
  const fingerprint = digestOf({ fields, words, agent: repeats ? agent : undefined }).slice(0, 32);
  return { reasons: measures.givesReasons(body), hosts: hostsIn(body, measures), fingerprint };
}

export function decideWords(
  { kind, data, measured }: PostChange,
  needsReasons: boolean,
  repeats: Repeats | undefined,
  posting: Posting,
): void {
  const { context, thread, by } = posting;
  checkReply(data.replyTo ?? "", data.role, posting);
  checkSources(data.sources ?? [], "/sources", context);
  if (needsReasons && !measured.reasons) {
    context.refuse("/kind", {
      rule: "no-substance",
      message: `a ${kind} gives its reasons, and this one has none`,
      mend: "Write them under the front matter. With nothing to add, post a `pass`.",
    });
  }
  const earlier = context.state.said.get(`${thread.id} ${measured.fingerprint}`);
  if (earlier && repeats !== "freely") {
    context.refuse("/kind", {
      rule: "no-substance",
      message: `this post repeats ${earlier}`,
      mend: "Bring something that the thread does not have, or post a `pass`.",
    });
  }
  const target = context.state.records.get(data.replyTo ?? "");
  const repliesTo = target?.by && target.by.agent !== by.agent ? target.by.agent : null;
  const asks = kind === "question" && "to" in data ? String(data.to) : null;
  const answers = target?.kind === "question" ? target.id : null;
  context.record({ type: "post", thread: thread.id, fingerprint: measured.fingerprint, repliesTo, answers, asks });
}

/** A reply to what is live or recent keeps a thread on one subject. */
function checkReply(replyTo: string, role: TurnRole | undefined, { context, thread: { id }, by, seen }: Posting): void {
  const { recentPosts } = policyOf(context.state).referee;
  const allowedIn = (state: RefereeState): string[] => {
    const thread = state.threads.get(id);
    if (!thread) return [];
    const duties = dutiesOf(state, thread, by, role ?? null, context.now).map(({ about }) => about);
    return [...state.posts.last(id, recentPosts), ...thread.live, ...duties, ...(thread.live.length ? [] : [id])];
  };
  const now = allowedIn(context.state);
  if (now.includes(replyTo) || allowedIn(seen).includes(replyTo)) return;
  context.refuse("/replyTo", {
    rule: "stale-reply",
    message: `${replyTo} is not one of the last ${recentPosts} posts of ${id}, a live claim, or one of this turn's duties`,
    mend: `Reply to something current, such as ${context.state.posts.get(id) ?? id}. \`gatebook turn ${id} --as ${by.agent}\` shows what is.`,
  });
}
