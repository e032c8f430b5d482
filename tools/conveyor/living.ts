// Living files: `idea.md`, `draft.md` and `coverage.md`. A role's shift rewrites them, or an owner does.
import { writtenBy } from "../core/entry.ts";
import { unknownId } from "../core/lookup.ts";
import { listed } from "../core/wording.ts";
import type { LivingChange, RevisionChange } from "./changes.ts";
import { deliveriesOf } from "./deliveries.ts";
import { unfreeze } from "./design.ts";
import type { ConveyorHearing } from "./effects.ts";
import { checkDependencies } from "./idea.ts";
import { revive } from "./review.ts";
import { ROLE_NAMES, ROLES } from "./roles.ts";
import { type Idea, ideaOf } from "./state.ts";

/** The file's own entry. When a shift delivers it, that shift's entry carries its effects. */
export function hearLivingFile(file: LivingChange, hearing: ConveyorHearing): void {
  const shift = deliveriesOf(hearing.submission).shiftOf(writtenBy(file).path);
  const idea = hearing.state.ideas.get(file.subject);
  if (file.kind !== "coverage" && !idea) {
    hearing.refuse("", { ...unknownId(hearing.state, "I", file.subject), mend: "A new idea goes in `ledger/inbox/`." });
    return;
  }
  if (idea && file.kind === "revision") checkRevision(idea, file, shift?.data.agent, hearing);
  if (shift) return;
  if (!hearing.standing.owner) {
    const roles = ROLE_NAMES.filter((role) => ROLES[role].writes === file.kind);
    hearing.refuse("", {
      rule: "write-set",
      message: `only an owner or a shift of ${listed(roles, "or")} may write this file`,
      mend: "Submit it with that shift's record, or undo the change.",
    });
  } else if (idea) {
    recordText(idea, file, hearing);
    if (file.kind === "revision" && idea.frozen) unfreeze(idea, "edit", hearing);
    revive(ideaOf(hearing.state, idea.id), hearing);
  }
}

export function recordText(idea: Idea, file: LivingChange, hearing: ConveyorHearing): void {
  if (file.kind === "revision") {
    hearing.record({ type: "revision", idea: idea.id, title: file.data.title, dependsOn: file.data.dependsOn });
  } else if (file.kind === "draft") {
    hearing.record({ type: "draft", idea: idea.id, sha256: writtenBy(file).sha256 ?? "", ...file.measured });
  }
}

function checkRevision(
  idea: Idea,
  { data }: RevisionChange,
  writer: string | undefined,
  hearing: ConveyorHearing,
): void {
  checkDependencies(idea.id, data.dependsOn, hearing);
  const proposer = idea.proposed.by?.agent;
  const named = hearing.state.heads.history(idea.id).flatMap(({ by }) => by?.agent ?? []);
  if ([writer, ...named].includes(data.proposer)) return;
  hearing.refuse("/agent", {
    rule: "changed-proposer",
    message: `${data.proposer} has had no part in ${idea.id}, which ${proposer} proposed`,
    mend: `Keep \`agent: ${proposer}\`. The log records who wrote each version.`,
  });
}
