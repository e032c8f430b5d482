import type { WithdrawalRecord } from "../core/generated/types.ts";
import { liveClaim, moveClaim } from "./claims.ts";
import { postKind } from "./post.ts";
import { type Posting, refuseAsFinal } from "./posting.ts";
import { isPending, type Posted } from "./state.ts";

export const withdrawalKind = postKind<WithdrawalRecord>({
  roles: "none",
  reasons: true,
  decide({ about }, posting) {
    const { context, thread, id } = posting;
    const matter = context.state.matters.get(about);
    if (matter?.thread !== thread.id || !matter.claim) {
      const claim = liveClaim(about, "/about", posting);
      if (claim && isAuthor(claim.posted, posting)) moveClaim(claim, "withdrawn", id, context);
    } else if (!isPending(matter)) {
      refuseAsFinal("/about", about, matter.stage, posting);
    } else if (isAuthor(matter.posted, posting)) {
      context.record({ type: "final", thread: thread.id, matter: about, to: "withdrawn", by: null });
    }
  },
});

function isAuthor(post: Posted, { context, by }: Posting): boolean {
  if (post.by.party === by.party) return true;
  const message = `only ${post.by.party}, who posted ${post.id}, can withdraw it`;
  context.refuse("/about", {
    rule: "not-the-author",
    message,
    mend: "Post a `refutation` or `evidence` against it instead.",
  });
  return false;
}
