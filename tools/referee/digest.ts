import type { ChallengeRecord, DigestRecord } from "../core/generated/types.ts";
import { listed } from "../core/wording.ts";
import { postKind } from "./post.ts";
import { setAside } from "./posting.ts";
import { TURN_ROLES } from "./turn.ts";

export const digestKind = postKind<DigestRecord, { names: string[] }>({
  roles: ["scribe"],
  reasons: true,
  measure: (_, body, measures) => ({ names: measures.postsNamed(body) }),
  decide(_, { context, thread, seen }, { names }) {
    const named = new Set(names);
    const missing = (seen.threads.get(thread.id)?.live ?? []).filter((id) => !named.has(id));
    if (missing.length) {
      const message = `a digest names every live claim, and this one leaves out ${listed(missing.slice(0, 20))}`;
      context.refuse("/kind", { rule: "incomplete-digest", message, mend: "Say where each stands, by its id." });
    }
    context.record({ type: "digest", thread: thread.id, challenged: false });
  },
});

export const challengeKind = postKind<ChallengeRecord>({
  roles: TURN_ROLES,
  reasons: true,
  decide(_, posting) {
    const { context, thread, by, seen } = posting;
    const read = seen.threads.get(thread.id)?.digest?.post;
    if (!read || read.by.agent === by.agent) {
      const message = read ? `${read.id} is ${by.agent}'s own digest` : `${thread.id} has no digest`;
      context.refuse("/kind", {
        rule: "bad-challenge",
        message,
        mend: "Only another agent's digest can be challenged. Post a `meta` instead.",
      });
    } else if (read.id === thread.digest?.post.id)
      context.record({ type: "digest", thread: thread.id, challenged: true });
    else setAside("/kind", { code: "changed-meanwhile", id: read.id, to: "replaced" }, posting);
  },
});
