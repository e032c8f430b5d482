import type { ResolutionRecord } from "../core/generated/types.ts";
import { knownAnswer } from "./forecast.ts";
import { postKind } from "./post.ts";
import { refuseAsFinal, setAside } from "./posting.ts";
import { rule } from "./ruling.ts";

/** A resolution is its own provisional ruling. A second one is the second look at it. */
export const resolutionKind = postKind<ResolutionRecord>({
  roles: ["verifier"],
  reasons: true,
  repeats: "by others",
  decide(data, posting) {
    const { context, thread, id, seen } = posting;
    const answer = knownAnswer(data.answer, posting);
    if (!answer) return;
    const first = context.state.matters.pick(thread.matters).find((matter) => matter.answer !== null);
    if (first) rule(first, first.answer === answer ? "valid" : "invalid", posting);
    else if (thread.outcome === null) {
      context.record({ type: "matter", thread: thread.id, claim: null, answer });
      context.record({ type: "provisional", thread: thread.id, matter: id, verdict: "valid" });
    } else if (seen.threads.get(thread.id)?.outcome === null)
      setAside("/answer", { code: "changed-meanwhile", id: thread.id, to: "resolved" }, posting);
    else refuseAsFinal("/answer", thread.id, "resolved", posting);
  },
});
