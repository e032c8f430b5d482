// Checks that every shift passes before its role's own rule: its form, who may take the cell, and staleness.

import type { Problem } from "../core/diagnostic.ts";
import { refuseAsTooNew } from "../core/rule-context.ts";
import { listed } from "../core/wording.ts";
import { coverageEligibility, eligibilityOf, eligibleRoles, idleness, pilotEligibility } from "./cells.ts";
import type { ShiftChange, ShiftData } from "./changes.ts";
import { deliveriesOf } from "./deliveries.ts";
import type { ConveyorContext } from "./effects.ts";
import { unfitness } from "./minds.ts";
import { ROLE_FIELDS, ROLE_NAMES, ROLES } from "./roles.ts";
import { fetchedFor } from "./source.ts";
import type { ConveyorState, Idea } from "./state.ts";
import { testsOwed } from "./tests/owed.ts";

export function checkForm(shift: ShiftChange, context: ConveyorContext): void {
  const { data, measured } = shift;
  if (!data.blocked && !measured.handoff) {
    context.refuse("/role", {
      rule: "no-handoff",
      message: "a shift leaves a handoff for the next worker",
      mend: "Add `handoff` with `done`, `found` and `next`; or, if you could not deliver, `blocked: <reason>`.",
    });
  }
  if ((data.role === "R0") !== (data.idea === undefined)) {
    context.refuse(data.idea ? "/idea" : "/role", {
      rule: "shift-subject",
      message: data.idea ? "R0 works on the whole ledger, not on one idea" : `${data.role} works on one idea`,
      mend: data.idea ? "Take `idea` out." : "Add `idea` with its id, such as `idea: I001`.",
    });
  }
  for (const field of ROLE_FIELDS) checkField(data, field, context);
  if (data.figures && !context.rules.figures) refuseAsTooNew("/figures", "`figures`", context);
  if (!context.rules.tests)
    for (const pointer of partsThatNeedTests(data))
      refuseAsTooNew(pointer, `\`${pointer.split("/").at(-1)}\` as it is given here`, context);
  else if (data.results?.length && (data.blocked || data.role === "R0")) {
    const mend =
      "Take `results` out. To say why one test cannot be coded, give `cannot` in its result, and leave `blocked` out.";
    context.refuse("/results", { rule: "blocked-delivers", message: "this shift can bring no results", mend });
  }
  for (const [index, path] of (data.evidence ?? []).entries()) {
    if (deliveriesOf(context.submission).shiftOf(path) || context.before.files.get(path)) continue;
    const mend = `Add the file as ledger/${path}, or take it off the list.`;
    context.refuse(`/evidence/${index}`, { rule: "unknown-file", message: `there is no file ${path}`, mend });
  }
}

function partsThatNeedTests({ role, rulings = [], feasibility = [], ...shift }: ShiftData): string[] {
  const given = (at: string, fields: object, names: string[]): string[] =>
    names.filter((name) => name in fields).map((name) => `${at}/${name}`);
  return [
    ...(role === "R4-lite" ? ["/role"] : []),
    ...given("", shift, ["tests", "results", "withdraws", "about", "verdicts", "answers"]),
    ...rulings.flatMap((ruling, index) =>
      given(`/rulings/${index}`, ruling, [
        "code",
        "uses",
        "runtime",
        "test",
        "reason",
        ...(ruling.verdict === "beside-the-point" ? ["verdict"] : []),
      ]),
    ),
    ...feasibility.flatMap((row, index) => given(`/feasibility/${index}`, row, ["test"])),
  ];
}

/** Whether this agent may take this cell now, on the design that it read. R0 has no idea. */
export function admits(idea: Idea | undefined, shift: ShiftData, context: ConveyorContext): boolean {
  const unfit = context.by && unfitness(asAsked(context), idea, shift.role, context.by);
  if (unfit) context.refuse("/agent", unfit);
  const problem = (idea && staleness(idea, shift, context)) ?? ineligibility(idea, shift, context);
  if (problem) context.refuse("/role", problem);
  return !problem;
}

/** An R1's signal may be decided before its shift, and close the very request that the shift answers. */
function asAsked({ state, before }: ConveyorContext): ConveyorState {
  return { ...state, requests: before.requests };
}

function checkField(shift: ShiftData, field: (typeof ROLE_FIELDS)[number], context: ConveyorContext): void {
  const value = shift[field];
  if (value === undefined || (Array.isArray(value) && !value.length)) return;
  if (!ROLES[shift.role].fields.includes(field)) {
    const roles = ROLE_NAMES.filter((role) => ROLES[role].fields.includes(field));
    context.refuse(`/${field}`, {
      rule: "wrong-role",
      message: `only ${listed(roles, "or")} may give \`${field}\`, and this shift is ${shift.role}`,
      mend: "Take it out, and say what you saw in the handoff.",
    });
  } else if (shift.blocked && field !== "pilot") {
    context.refuse(`/${field}`, {
      rule: "blocked-delivers",
      message: `a blocked shift delivers nothing, yet this one has \`${field}\``,
      mend: `Take out \`blocked\` or \`${field}\`.`,
    });
  }
}

/** M0 and R1 bring data, which serves any design, so they are never stale. */
function staleness({ id }: Idea, { role }: ShiftData, context: ConveyorContext): Problem | undefined {
  const before = context.before.ideas.get(id);
  if (!before || role === "M0" || role === "R1") return undefined;
  const { base } = context.submission;
  const draftMoved = role === "R8" && (before.draft?.written.seq ?? 0) >= base;
  const designMoved = before.designAt >= base && before.designAt !== before.proposed.seq;
  if (!designMoved && !draftMoved) return undefined;
  return {
    rule: "stale",
    message: `the ${designMoved ? "design" : "draft"} of ${id} has changed since this shift read it`,
    mend: `Bring in the ledger's branch and see \`gatebook why ${id}\` before doing the work again.`,
  };
}

function ineligibility(
  idea: Idea | undefined,
  { role, pilot, agent }: ShiftData,
  context: ConveyorContext,
): Problem | undefined {
  const { before, now } = context;
  const state = asAsked(context);
  if (!idea || role === "R0") {
    // The ideas that this very shift adds must not count against it.
    const { eligible, why } = coverageEligibility({ ...state, ideas: before.ideas }, now);
    return eligible
      ? undefined
      : { rule: "not-eligible", message: `R0 cannot run: ${why}`, mend: "See `gatebook plan`." };
  }
  // What an M0 has had fetched is decided before its shift, and must not count as the evidence that the idea already has.
  const hasFetched = role === "M0" && fetchedFor(agent, context).length > 0;
  const [ledger, asFound] = hasFetched
    ? [{ ...state, evidence: before.evidence }, before.ideas.get(idea.id) ?? idea]
    : [state, idea];
  const { eligible, why } = pilot ? pilotEligibility(state, idea, now) : eligibilityOf(ledger, asFound, role, now);
  // A person is not waited for, but may recompute a test all the same.
  const volunteers =
    role === "R4-lite" && context.by && !idleness(state, idea) && testsOwed(state, idea, role, context.by).length > 0;
  if (eligible || volunteers) return undefined;
  const open = eligibleRoles(state, idea, now);
  return {
    rule: "not-eligible",
    message: `${idea.id} cannot take ${role}: ${why}`,
    mend: open.length ? `It can take ${listed(open, "or")}.` : `See \`gatebook why ${idea.id}\`.`,
  };
}
