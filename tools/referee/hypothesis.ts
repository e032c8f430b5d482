import type { ClaimType, HypothesisRecord } from "../core/generated/types.ts";
import { replayed } from "./claims.ts";
import { giveNumber, knownAnswer } from "./forecast.ts";
import { postKind } from "./post.ts";
import type { Posting } from "./posting.ts";
import { isCheckable, isLive } from "./state.ts";

type Data = Omit<HypothesisRecord, "kind">;

/** What each type of claim must bring, and how to say that it is missing. */
const BRINGS: Record<ClaimType, [has: (data: Data, steps: number) => unknown, what: string]> = {
  derivation: [(_, steps) => steps, "its steps, as a numbered list in the body"],
  computation: [({ anchor }) => anchor, "an `anchor` with its code and result"],
  conjecture: [() => true, ""],
  forecast: [({ answer, probability }) => answer && probability !== undefined, "an `answer` and a `probability`"],
  known: [({ sources }) => sources?.length, "`sources`"],
};

export const hypothesisKind = postKind<HypothesisRecord, { steps: number }>({
  roles: ["proposer"],
  reasons: true,
  measure: ({ type }, body, measures) => ({ steps: type === "derivation" ? measures.steps(body) : 0 }),
  decide(data, posting, { steps }) {
    const { context, thread, id } = posting;
    const { title, scope, type, uses = [], probability } = data;
    const [has, what] = BRINGS[type];
    if (!has(data, steps))
      context.refuse("/type", {
        rule: "incomplete-claim",
        message: `a ${type} claim needs ${what}`,
        mend: "Add that, or change `type`.",
      });
    for (const [index, used] of uses.entries()) checkUse(used, `/uses/${index}`, posting);
    const anchor = data.anchor ? replayed(data.anchor, posting).id : null;
    const answer = type === "forecast" && data.answer ? (knownAnswer(data.answer, posting) ?? null) : null;
    context.record({
      type: "claim",
      thread: thread.id,
      claimType: type,
      title,
      scope,
      uses: [...new Set(uses)],
      steps,
      anchor,
      answer,
    });
    if (answer && probability !== undefined) giveNumber(id, answer, probability, posting);
  },
});

function checkUse(id: string, pointer: string, { context, seen }: Posting): void {
  const used = context.state.claims.get(id);
  const mend = "`uses` names live claims, of any thread. Cite a known result under `sources`.";
  if (!used) context.refuse(pointer, { rule: "unknown-id", message: `${id} is not a claim`, mend });
  else if (!isLive(seen.claims.get(id) ?? used))
    context.refuse(pointer, { rule: "not-live", message: `${id} is ${used.status}`, mend });
  else if (!isCheckable(used)) {
    context.warn(pointer, {
      rule: "unverifiable-use",
      message: `${id} is a ${used.type} claim, which is never verified, so nothing that uses it can be`,
      mend,
    });
  }
}
