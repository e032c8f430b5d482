import type { RulingRecord, Validity } from "../core/generated/types.ts";
import { speaksAsOwner } from "../core/rule-context.ts";
import { listed } from "../core/wording.ts";
import { canReachQuorum } from "./electorate.ts";
import { finalise, lookAgain } from "./matters.ts";
import { postKind } from "./post.ts";
import { type Posting, refuseAsFinal, setAside } from "./posting.ts";
import { isPending, type Matter, openPollOn, partiesTo } from "./state.ts";

export const rulingKind = postKind<RulingRecord>({
  roles: ["verifier"],
  reasons: true,
  repeats: "by others",
  decide({ about, verdict }, posting) {
    const { context, thread } = posting;
    const matter = context.state.matters.get(about);
    if (matter?.thread === thread.id) {
      rule(matter, verdict, posting);
      return;
    }
    const mend = thread.matters.length
      ? `Rule on ${listed(thread.matters.slice(0, 20), "or")}.`
      : `Nothing in ${thread.id} awaits a ruling.`;
    context.refuse("/about", {
      rule: "unknown-id",
      message: `${about} is not a refutation or a resolution in ${thread.id}`,
      mend,
    });
  },
});

/** A first ruling, a second look, or an owner's word on a dispute. */
export function rule(matter: Matter, verdict: Validity, posting: Posting): void {
  const { context, thread, by, seen } = posting;
  const atBase = seen.matters.get(matter.id) ?? matter;
  if (atBase.stage === "disputed" && matter.stage === "disputed") endDispute(matter, verdict, posting);
  else if (!isPending(atBase)) refuseAsFinal("/about", matter.id, matter.stage, posting);
  else if (partiesTo(context.state, atBase).includes(by.party) || ruledInThisSubmission(matter, posting)) {
    const message = `${by.agent} cannot rule on ${matter.id}, in which its party, ${by.party}, has a part`;
    context.refuse("/about", { rule: "same-party", message, mend: "Leave it to a party that has none." });
  } else if (partiesTo(context.state, matter).includes(by.party))
    setAside("/about", { code: "ruled-meanwhile", party: by.party, matter: matter.id }, posting);
  else if (matter.stage === "pending")
    context.record({ type: "provisional", thread: thread.id, matter: matter.id, verdict });
  else if (matter.stage === "provisional") lookAgain(matter, verdict, context);
  else setAside("/about", { code: "past-ruling", matter: matter.id, stage: matter.stage }, posting);
}

function ruledInThisSubmission({ ruling }: Matter, { context, by }: Posting): boolean {
  return ruling?.post.by.party === by.party && ruling.post.seq >= context.before.size;
}

/** While the roster is too small for the poll, an owner who is neither author nor refuter may end the dispute. */
function endDispute(matter: Matter, verdict: Validity, { context, by }: Posting): void {
  const poll = openPollOn(context.state, matter.thread, matter.id);
  const sides = [matter.posted, context.state.claims.get(matter.claim ?? "")?.posted].map((post) => post?.by.party);
  if (poll && canReachQuorum(context.state, poll)) {
    const mend = `Vote with \`gatebook vote ${poll.id}\`, if your party may.`;
    context.refuse("/about", {
      rule: "in-dispute",
      message: `${matter.id} is disputed, and ${poll.id} decides it`,
      mend,
    });
  } else if (sides.includes(by.party)) {
    context.refuse("/agent", {
      rule: "same-party",
      message: `${by.party} is a side in this dispute`,
      mend: "Another owner settles it, or more people join and vote.",
    });
  } else if (speaksAsOwner(context)) finalise(matter, verdict, "owner", context);
}
