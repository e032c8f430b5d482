// One submission by one agent in one thread is one turn. It is judged at its base, so that others' posts cannot spoil it.
import type { Change } from "../core/entry.ts";
import type { TurnRole } from "../core/generated/types.ts";
import { policyOf, trueTime } from "../core/state.ts";
import { hoursAfter, isBefore } from "../core/time.ts";
import { listed } from "../core/wording.ts";
import { finalise } from "./matters.ts";
import type { PostChange } from "./post.ts";
import type { Posting } from "./posting.ts";
import { seatOf } from "./state.ts";
import { dutiesOf, isPerson, turnOf } from "./turn.ts";

export interface TakenTurn {
  role: TurnRole | undefined;
  /** The roles that may write the post that is being decided. */
  roles: TurnRole[];
  posts: PostChange[];
}

const NEED_NO_TURN = ["ballot", "forecast", "withdrawal"];

/** The turn that a post is part of, if it needs one. */
export function turnContaining(post: PostChange, roles: TurnRole[], posting: Posting): TakenTurn | undefined {
  if (isFree(post, posting)) return undefined;
  const posts = posting.context.submission.changes.filter(
    (other): other is PostChange =>
      isPostBy(other, post) && !NEED_NO_TURN.includes(other.kind) && !isFree(other, posting),
  );
  const chosen = posts.find(({ data }) => data.role)?.data.role;
  return { posts, roles, role: chosen ?? (isPerson(posting.by) ? roles.at(-1) : undefined) };
}

export function enterTurn(post: PostChange, { role, roles, posts }: TakenTurn, posting: Posting): void {
  const { context } = posting;
  if (post === posts[0]) {
    checkRole(role, posting);
    checkBase(posting);
  }
  if (role && ((post.data.role ?? role) !== role || !roles.includes(role))) {
    const message = roles.includes(role)
      ? `one turn has one role, and this one's is ${role}`
      : `a ${role} may not post a ${post.kind}`;
    context.refuse("/role", {
      rule: "wrong-role",
      message,
      mend: `A ${post.kind} is for a ${listed(roles, "or")}. Keep to the turn's duties, or post a \`pass\`.`,
    });
  }
  const { postsPerTurn } = policyOf(context.state).referee;
  if (post === posts[postsPerTurn] || (post.kind === "pass" && posts.length > 1)) {
    context.refuse("/kind", {
      rule: "long-turn",
      message: `a turn is at most ${postsPerTurn} posts, or a \`pass\` alone`,
      mend: "Keep the rest for your next turn.",
    });
  }
}

/** After a turn's last post. A verifier who was handed a ruling and has not contradicted it has made it final. */
export function leaveTurn(post: PostChange, { role, posts }: TakenTurn, { context, thread, by, seen }: Posting): void {
  const atBase = seen.threads.get(thread.id);
  if (post !== posts.at(-1) || !role || !atBase) return;
  const own = seen === context.state ? 0 : posts.filter(({ kind }) => kind !== "pass").length;
  const base = seen === context.state ? context.seq + 1 : context.submission.base;
  context.record({ type: "turn", thread: thread.id, role, base, posts: atBase.posts + own });
  const handed = dutiesOf(seen, atBase, by, role, context.now).filter(({ kind }) => kind === "second-look");
  for (const matter of context.state.matters.pick(handed.map(({ about }) => about))) {
    if (matter.stage === "provisional" && matter.ruling) finalise(matter, matter.ruling.verdict, "silence", context);
  }
}

/** The agent asked for its turn at some time between the base and now, so the role of either moment will do. */
function checkRole(role: TurnRole | undefined, { context, thread, by, seen }: Posting): void {
  if (isPerson(by)) return;
  const atBase = seen.threads.get(thread.id) ?? thread;
  const given = [context.now, seen.at].map((time) => turnOf(seen, atBase, by, time));
  if (role && given.some((turn) => turn.role === role)) return;
  const { role: due, why } = given[0] ?? {};
  const mend = `\`gatebook turn ${thread.id} --as ${by.agent}\` gives the role and its duties.`;
  if (!due) context.refuse("/role", { rule: "not-your-turn", message: `${by.agent} must wait: ${why}`, mend });
  else
    context.refuse("/role", {
      rule: "wrong-role",
      message: `this turn's \`role\` is ${due}${role ? `, not ${role}` : ""}, since ${why}`,
      mend,
    });
}

function checkBase({ context, thread, by }: Posting): void {
  const { before, submission, now } = context;
  const { baseHours } = policyOf(before).referee;
  const next = before.heads.firstSince(thread.id, submission.base);
  const refuse = (message: string): void =>
    context.refuse("/thread", {
      rule: "stale",
      message,
      mend: "Bring in the ledger's branch, and ask for the turn again.",
    });
  if ((seatOf(before, thread.id, by.agent).turn?.seq ?? -1) >= submission.base) {
    refuse(`${by.agent} has taken a turn in ${thread.id} since this one's base`);
  } else if (next && !isBefore(now, hoursAfter(trueTime(context.state, next.at), baseHours))) {
    refuse(`${thread.id} moved on from this turn's base at ${next.at}, over ${baseHours} hours ago`);
  }
}

function isPostBy(other: Change, post: PostChange): other is PostChange {
  return (
    other.id?.startsWith("P") === true &&
    other.subject === post.subject &&
    (other as PostChange).data.agent === post.data.agent
  );
}

/** The answer to a question needs no turn, and neither does an owner's word on a dispute. */
function isFree({ kind, data }: PostChange, { context, thread, by }: Posting): boolean {
  if (data.role) return false;
  if (kind === "ruling" && "about" in data) return context.before.matters.get(String(data.about))?.stage === "disputed";
  const asked = seatOf(context.before, thread.id, by.agent).questions.includes(data.replyTo ?? "");
  return asked && (kind === "meta" || kind === "evidence");
}
