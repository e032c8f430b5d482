import type { ShiftRecord } from "../core/generated/types.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import type { FiledKind } from "../core/rule-context.ts";
import { admits, checkForm } from "./admission.ts";
import { decideAttack, decidePanel } from "./attack.ts";
import { checkServes } from "./champion.ts";
import type { ShiftChange } from "./changes.ts";
import { decideCoverage } from "./coverage.ts";
import { deliveriesOf } from "./deliveries.ts";
import { answerUpheld, freeze } from "./design.ts";
import { withdrawDoubts } from "./doubts.ts";
import type { ConveyorContext } from "./effects.ts";
import { bringEvidence, hasNewBytes } from "./evidence.ts";
import { decideEstimate, decideTable } from "./feasibility.ts";
import { decideFigures } from "./figures.ts";
import { decidePilotFields, PILOT_NEEDS_AN_IDEA } from "./heavy.ts";
import { knownIdea } from "./idea.ts";
import { recordText } from "./living.ts";
import { countsAgents } from "./mind.ts";
import { textLacks } from "./readiness.ts";
import { type IdeaRole, ROLES } from "./roles.ts";
import { decideRuling } from "./ruling.ts";
import { fetchedFor } from "./source.ts";
import { missingSignal } from "./sourced-facts.ts";
import { draftPath, type Idea, ideaOf, ideaPath, ranOnThisDesign } from "./state.ts";
import { freezeTests } from "./tests/freeze.ts";
import { decideResults } from "./tests/results.ts";
import { decideVerdicts } from "./tests/work-verdicts.ts";
import { answerRequests, recordAsksAndCaveats } from "./to-owner.ts";

export const shiftKind: FiledKind<ShiftRecord, ShiftChange, ConveyorContext> = {
  letter: "S",
  place: ({ idea }, id) =>
    idea
      ? { subject: idea, path: `ideas/${idea}/shifts/${id}.md` }
      : { subject: LEDGER_SUBJECT, path: `shifts/${id}.md` },
  logged: ({ kind: _, handoff, blocked, asks, caveats, answers, ...data }, _body, { holdsNumber }) => ({
    data: {
      ...data,
      ...(blocked && { blocked: true }),
      ...(asks?.length && { asks: asks.length }),
      ...(caveats?.length && { caveats: caveats.length }),
      ...(answers && { answers: answers.map(({ request, done }) => ({ request, done })) }),
    },
    measured: { handoff: handoff !== undefined, foundNumber: holdsNumber(handoff?.found ?? "") },
  }),
  decide: decideShift,
};

/** What each role must deliver, and what follows from it. `idea` is the idea as the shift found it. */
const DELIVERIES: Record<IdeaRole, (idea: Idea, shift: ShiftChange, context: ConveyorContext) => void> = {
  M0(idea, shift, context) {
    const files = deliveriesOf(context.submission).evidence(shift);
    const first = !context.before.evidence.get(idea.id)?.length;
    const fetched = fetchedFor(shift.data.agent, context).filter(
      ({ sha256 }) => first || !context.before.knownBytes.get(sha256),
    );
    if (fetched.length || files.some((file) => first || hasNewBytes(file, context))) return;
    const what = files.length ? "evidence whose bytes are new to the ledger" : "a new evidence file";
    notDelivered(
      shift,
      what,
      `Add one under ledger/evidence/${idea.id}/${context.rules.tests ? " or a `source` record that has one fetched" : ""}`,
      context,
    );
  },
  R1(idea, shift, context) {
    const missing = missingSignal(idea, shift, context);
    if (missing) notDelivered(shift, missing, "Write one beside it in ledger/inbox/", context);
  },
  R2: (idea, shift, context) => demandDesignText(idea, shift, "the hypothesis", context),
  R3(idea, shift, context) {
    if (!idea.ownersDesign) demandDesignText(idea, shift, "the design", context);
    freeze(idea, context);
    if (context.rules.tests) takeTests(idea.id, shift, context);
  },
  L(idea, { data }, context) {
    if (context.rules.references) decideVerdicts(idea.id, data.verdicts ?? [], context);
    decideAttack(idea, data, context);
  },
  R4: (idea, { data }, context) => decideAttack(idea, data, context),
  // Its results are all that it delivers.
  "R4-lite": () => {},
  R5: (idea, { data }, context) => decideRuling(idea, data, context),
  "R6-lite": decideEstimate,
  R6: (idea, { data }, context) => decideTable(idea, data, context),
  R7(idea, shift, context) {
    const { answers = [] } = shift.data;
    const hasDraft = deliveriesOf(context.submission).living(shift) !== undefined;
    const onlyDeclines = ranOnThisDesign(idea, "R7") && answers.length > 0 && !answers.some(({ done }) => done);
    if (!hasDraft && !onlyDeclines) {
      notDelivered(shift, "a change to the draft", `Write ledger/${draftPath(idea.id)}`, context);
      return;
    }
    if (hasDraft) answerUpheld(idea, context);
    if (context.rules.namedAnswers) answerRequests(idea, shift, hasDraft, context);
    else if (idea.owed.length) context.record({ type: "owed", idea: idea.id, owed: [] });
    const lacks = textLacks(context.state, ideaOf(context.state, idea.id));
    if (!lacks.length) return;
    const mend = "It lands as it is, and R7 stays eligible until the draft is complete.";
    context.warn("/role", { rule: "incomplete-draft", message: lacks.join("; "), mend });
  },
  R8: (idea, { data }, context) => decidePanel(idea, data, context),
};

function decideShift(shift: ShiftChange, context: ConveyorContext): void {
  const { role, idea: id, blocked = false } = shift.data;
  checkForm(shift, context);
  if (role === "R0") {
    if (shift.data.heavy) context.refuse("/heavy", PILOT_NEEDS_AN_IDEA);
    if (admits(undefined, shift.data, context)) decideCoverage(shift, context);
    bringEvidence(shift, context);
    recordAsksAndCaveats(shift, context);
    return;
  }
  const idea = id === undefined ? undefined : knownIdea(id, "/idea", context);
  if (!idea || !admits(idea, shift.data, context)) return;
  context.record({
    type: "shift",
    idea: idea.id,
    role,
    blocked,
    ...(countsAgents(context.state) && { minds: "agent" }),
  });
  checkServes(idea, shift.data.serves, context);
  decidePilotFields(idea, shift, context);
  bringEvidence(shift, context);
  recordAsksAndCaveats(shift, context);
  const text = deliveriesOf(context.submission).living(shift);
  if (text) recordText(idea, text, context);
  if (context.rules.doubts) withdrawDoubts(idea, shift.data.withdraws ?? [], context);
  if (blocked) return;
  // Results come first, since a finding, a verdict or a row may rest on them. R3 has to freeze its design before that.
  if (context.rules.tests && role !== "R3") takeTests(idea.id, shift, context);
  if (context.rules.figures && ROLES[role].fields.includes("figures")) decideFigures(idea, shift, context);
  DELIVERIES[role]({ ...idea, tests: ideaOf(context.state, idea.id).tests }, shift, context);
}

function takeTests(id: string, { data }: ShiftChange, context: ConveyorContext): void {
  if (data.role === "R3" || data.role === "R6") freezeTests(id, data, context);
  decideResults(id, data, context);
}

/** An idea that arrives with its shift has no file to change yet, so its own text is the delivery. */
function demandDesignText(idea: Idea, shift: ShiftChange, what: string, context: ConveyorContext): void {
  if (deliveriesOf(context.submission).living(shift) || !context.before.ideas.get(idea.id)) return;
  notDelivered(shift, `${what}, in idea.md`, `Write it in ledger/${ideaPath(idea.id)}`, context);
}

function notDelivered({ data }: ShiftChange, what: string, how: string, context: ConveyorContext): void {
  const mend = `${how}, or say why you could not in \`blocked\`.`;
  context.refuse("/role", { rule: "not-delivered", message: `${data.role} must deliver ${what}`, mend });
}
