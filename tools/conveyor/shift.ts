import type { ShiftRecord } from "../core/generated/types.ts";
import type { FiledKind } from "../core/hearing.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { admits, checkForm } from "./admission.ts";
import { hearAttack, hearPanel } from "./attack.ts";
import { checkServes } from "./champion.ts";
import type { ShiftChange } from "./changes.ts";
import { hearCoverage } from "./coverage.ts";
import { deliveriesOf } from "./deliveries.ts";
import { answerUpheld, freeze } from "./design.ts";
import type { ConveyorHearing } from "./effects.ts";
import { bringEvidence, hasNewBytes } from "./evidence.ts";
import { hearEstimate, hearTable } from "./feasibility.ts";
import { hearPilotFields, PILOT_NEEDS_AN_IDEA } from "./heavy.ts";
import { knownIdea } from "./idea.ts";
import { recordText } from "./living.ts";
import { textLacks } from "./readiness.ts";
import type { IdeaRole } from "./roles.ts";
import { hearRuling } from "./ruling.ts";
import { missingSignal } from "./sourced-facts.ts";
import { draftPath, type Idea, ideaOf, ideaPath } from "./state.ts";

export const shiftKind: FiledKind<ShiftRecord, ShiftChange, ConveyorHearing> = {
  letter: "S",
  place: ({ idea }, id) =>
    idea
      ? { subject: idea, path: `ideas/${idea}/shifts/${id}.md` }
      : { subject: LEDGER_SUBJECT, path: `shifts/${id}.md` },
  logged: ({ kind: _, handoff, blocked, ...data }) => ({
    data: { ...data, ...(blocked && { blocked: true }) },
    measured: { handoff: handoff !== undefined, foundNumber: /\d/.test(handoff?.found ?? "") },
  }),
  hear: hearShift,
};

/** What each role must deliver, and what follows from it. `idea` is the idea as the shift found it. */
const DELIVERIES: Record<IdeaRole, (idea: Idea, shift: ShiftChange, hearing: ConveyorHearing) => void> = {
  M0(idea, shift, hearing) {
    const files = deliveriesOf(hearing.submission).evidence(shift);
    const first = !hearing.before.evidence.get(idea.id)?.length;
    if (files.some((file) => first || hasNewBytes(file, hearing))) return;
    const what = files.length ? "evidence whose bytes are new to the ledger" : "a new evidence file";
    notDelivered(shift, what, `Add one under ledger/evidence/${idea.id}/`, hearing);
  },
  R1(idea, shift, hearing) {
    const missing = missingSignal(idea, shift, hearing);
    if (missing) notDelivered(shift, missing, "Write one beside it in ledger/inbox/", hearing);
  },
  R2: (idea, shift, hearing) => demandDesignText(idea, shift, "the hypothesis", hearing),
  R3(idea, shift, hearing) {
    if (!idea.ownersDesign) demandDesignText(idea, shift, "the design", hearing);
    freeze(idea, hearing);
  },
  L: (idea, { data }, hearing) => hearAttack(idea, data, hearing),
  R4: (idea, { data }, hearing) => hearAttack(idea, data, hearing),
  R5: (idea, { data }, hearing) => hearRuling(idea, data, hearing),
  "R6-lite": hearEstimate,
  R6: (idea, { data }, hearing) => hearTable(idea, data, hearing),
  R7(idea, shift, hearing) {
    if (!deliveriesOf(hearing.submission).living(shift)) {
      notDelivered(shift, "a change to the draft", `Write ledger/${draftPath(idea.id)}`, hearing);
      return;
    }
    answerUpheld(idea, hearing);
    if (idea.owed.length) hearing.record({ type: "owed", idea: idea.id, owed: [] });
    const lacks = textLacks(hearing.state, ideaOf(hearing.state, idea.id));
    if (!lacks.length) return;
    const mend = "It lands as it is, and R7 stays eligible until the draft is complete.";
    hearing.warn("/role", { rule: "incomplete-draft", message: lacks.join("; "), mend });
  },
  R8: (idea, { data }, hearing) => hearPanel(idea, data, hearing),
};

function hearShift(shift: ShiftChange, hearing: ConveyorHearing): void {
  const { role, idea: id, blocked = false } = shift.data;
  checkForm(shift, hearing);
  if (role === "R0") {
    if (shift.data.heavy) hearing.refuse("/heavy", PILOT_NEEDS_AN_IDEA);
    if (admits(undefined, shift.data, hearing)) hearCoverage(shift, hearing);
    bringEvidence(shift, hearing);
    return;
  }
  const idea = id === undefined ? undefined : knownIdea(id, "/idea", hearing);
  if (!idea || !admits(idea, shift.data, hearing)) return;
  hearing.record({ type: "shift", idea: idea.id, role, blocked });
  checkServes(idea, shift.data.serves, hearing);
  hearPilotFields(idea, shift, hearing);
  bringEvidence(shift, hearing);
  const text = deliveriesOf(hearing.submission).living(shift);
  if (text) recordText(idea, text, hearing);
  if (!blocked) DELIVERIES[role](idea, shift, hearing);
}

/** An idea that arrives with its shift has no file to change yet, so its own text is the delivery. */
function demandDesignText(idea: Idea, shift: ShiftChange, what: string, hearing: ConveyorHearing): void {
  if (deliveriesOf(hearing.submission).living(shift) || !hearing.before.ideas.get(idea.id)) return;
  notDelivered(shift, `${what}, in idea.md`, `Write it in ledger/${ideaPath(idea.id)}`, hearing);
}

function notDelivered({ data }: ShiftChange, what: string, how: string, hearing: ConveyorHearing): void {
  const mend = `${how}, or say why you could not in \`blocked\`.`;
  hearing.refuse("/role", { rule: "not-delivered", message: `${data.role} must deliver ${what}`, mend });
}
