// The posts that move no claim.
import type { MetaRecord, PassRecord, QuestionRecord } from "../core/generated/types.ts";
import { authorOf } from "../core/people.ts";
import { postKind } from "./post.ts";
import { TURN_ROLES } from "./turn.ts";

export const questionKind = postKind<QuestionRecord>({
  roles: TURN_ROLES,
  reasons: true,
  decide({ to }, { context, by }) {
    if (authorOf(context.state, to) && to !== by.agent) return;
    const message = to === by.agent ? "a question goes to another agent" : `there is no agent ${to}`;
    context.refuse("/to", { rule: "unknown-agent", message, mend: "`gatebook status` lists the agents." });
  },
});

export const metaKind = postKind<MetaRecord>({ roles: TURN_ROLES, reasons: true, decide() {} });

export const passKind = postKind<PassRecord>({ roles: TURN_ROLES, reasons: false, silent: true, decide() {} });
