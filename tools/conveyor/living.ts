// Living files: `idea.md`, `draft.md` and `coverage.md`. A role's shift rewrites them, or an owner does.

import { writtenBy } from "../core/entry.ts";
import { unknownId } from "../core/lookup.ts";
import { listed } from "../core/wording.ts";
import type { LivingChange, RevisionChange } from "./changes.ts";
import { deliveriesOf } from "./deliveries.ts";
import { unblockDesigns, unfreeze } from "./design.ts";
import type { ConveyorContext } from "./effects.ts";
import { checkDependencies } from "./idea.ts";
import { revive } from "./review.ts";
import { ROLE_NAMES, ROLES } from "./roles.ts";
import { type Idea, ideaOf } from "./state.ts";

/** The file's own entry. When a shift delivers it, that shift's entry carries its effects. */
export function decideLivingFile(file: LivingChange, context: ConveyorContext): void {
  const shift = deliveriesOf(context.submission).shiftOf(writtenBy(file).path);
  const idea = context.state.ideas.get(file.subject);
  if (file.kind !== "coverage" && !idea) {
    context.refuse("", { ...unknownId(context.state, "I", file.subject), mend: "A new idea goes in `ledger/inbox/`." });
    return;
  }
  if (idea && file.kind === "revision") checkRevision(idea, file, shift?.data.agent, context);
  if (shift) return;
  if (!context.standing.owner) {
    const roles = ROLE_NAMES.filter((role) => ROLES[role].writes === file.kind);
    context.refuse("", {
      rule: "write-set",
      message: `only an owner or a shift of ${listed(roles, "or")} may write this file`,
      mend: "Submit it with that shift's record, or undo the change.",
    });
  } else if (idea) {
    recordText(idea, file, context);
    if (file.kind === "revision" && idea.frozen) unfreeze(idea, "edit", context);
    revive(ideaOf(context.state, idea.id), context);
    unblockDesigns(idea.id, context);
  }
}

export function recordText(idea: Idea, file: LivingChange, context: ConveyorContext): void {
  if (file.kind === "revision") {
    context.record({ type: "revision", idea: idea.id, title: file.data.title, dependsOn: file.data.dependsOn });
  } else if (file.kind === "draft") {
    context.record({ type: "draft", idea: idea.id, sha256: writtenBy(file).sha256 ?? "", ...file.measured });
  }
}

function checkRevision(
  idea: Idea,
  { data }: RevisionChange,
  writer: string | undefined,
  context: ConveyorContext,
): void {
  checkDependencies(idea.id, data.dependsOn, context);
  const proposer = idea.proposed.by?.agent;
  const named = context.state.heads.history(idea.id).flatMap(({ by }) => by?.agent ?? []);
  if ([writer, ...named].includes(data.proposer)) return;
  context.refuse("/agent", {
    rule: "changed-proposer",
    message: `${data.proposer} has had no part in ${idea.id}, which ${proposer} proposed`,
    mend: `Keep \`agent: ${proposer}\`. The log records who wrote each version.`,
  });
}
