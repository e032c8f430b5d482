// An owner's guidance, their answer to a question, or the withdrawal of either. It moves no gate.
import type { SteerRecord } from "../core/generated/types.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { unknownId } from "../core/lookup.ts";
import { type FiledKind, speaksAsOwner } from "../core/rule-context.ts";
import type { SteerChange } from "./changes.ts";
import { unblockDesigns } from "./design.ts";
import type { ConveyorContext } from "./effects.ts";
import { knownIdea } from "./idea.ts";
import { revive } from "./review.ts";
import { type ConveyorState, ideaOf, undoneRequests } from "./state.ts";

export const steerKind: FiledKind<SteerRecord, SteerChange, ConveyorContext> = {
  letter: "A",
  place: ({ idea }, id) =>
    idea ? { subject: idea, path: `ideas/${idea}/acts/${id}.md` } : { subject: LEDGER_SUBJECT, path: `acts/${id}.md` },
  logged: ({ kind: _, text, ...data }) => ({ data, measured: { hasText: !!text?.trim() } }),
  decide({ data: { idea, question, withdraws }, measured: { hasText }, subject }, context) {
    const allowed = speaksAsOwner(context);
    if ((idea !== undefined && !knownIdea(idea, "/idea", context)) || !allowed) return;
    if (!hasText && (question || !withdraws)) {
      context.refuse("/kind", { rule: "idle-act", message: "it says nothing", mend: "Put your words in `text`." });
      return;
    }
    if (withdraws) withdraw(withdraws, subject, context);
    if (!hasText || (question && !mayAnswer(question, subject, context))) return;
    const earlier = context.state.questions.get(question ?? "")?.answer;
    if (earlier && isStanding(context.state, subject, earlier))
      context.record({ type: "unsaid", subject, record: earlier });
    context.record({ type: "guidance", subject, question: question ?? null });
    if (idea === undefined) return;
    revive(ideaOf(context.state, subject), context);
    unblockDesigns(subject, context);
  },
};

function mayAnswer(id: string, subject: string, context: ConveyorContext): boolean {
  const question = context.state.questions.get(id);
  if (!question) context.refuse("/question", unknownId(context.state, "Q", id));
  else if (question.subject !== subject) {
    const mend = question.subject === LEDGER_SUBJECT ? "Take `idea` out." : `Write \`idea: ${question.subject}\`.`;
    context.refuse("/question", {
      rule: "idle-act",
      message: `${id} was asked about ${nameOf(question.subject)}`,
      mend,
    });
  }
  return question?.subject === subject;
}

function withdraw(record: string, subject: string, context: ConveyorContext): void {
  if (isStanding(context.state, subject, record)) context.record({ type: "unsaid", subject, record });
  else {
    const message = `${record} is no guidance, answer, request or caveat that stands on ${nameOf(subject)}`;
    context.refuse("/withdraws", { rule: "idle-act", message, mend: "`gatebook steer` lists those that stand." });
  }
}

function isStanding(state: ConveyorState, subject: string, record: string): boolean {
  const idea = state.ideas.get(subject);
  const requests = idea ? [...idea.owed.filter((id) => id.startsWith("A")), ...undoneRequests(idea)] : [];
  return [state.guidance.get(subject) ?? [], state.caveats.get(subject) ?? [], requests].flat().includes(record);
}

function nameOf(subject: string): string {
  return subject === LEDGER_SUBJECT ? "the whole lab" : subject;
}
