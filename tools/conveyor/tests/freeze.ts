// R3 freezes a test for each gate with its design. R6 may add those of a gate that comes after promotion.

import type { TestField } from "../../core/generated/types.ts";
import { unknownId } from "../../core/lookup.ts";
import { policyOf } from "../../core/state.ts";
import { likeliest, listed } from "../../core/wording.ts";
import { canonicalJson } from "../../log/canonical-json.ts";
import type { ShiftData } from "../changes.ts";
import type { ConveyorContext } from "../effects.ts";
import { knownGate } from "../severity.ts";
import { type Idea, ideaOf } from "../state.ts";
import { searchMethod } from "./search.ts";
import { isSoundSpec, requiresOf } from "./spec.ts";
import { isCiting, type Method, type Test, testOf } from "./state.ts";

/** Stands for the id of a claim or a decision that a later shift gives. */
const LATER = "later";
const MOST_TESTS = 40;

export const nameOfTest = ({ name, gate }: TestField): string => name ?? gate;

export function freezeTests(id: string, { role, tests = [] }: ShiftData, context: ConveyorContext): void {
  for (const [index, field] of tests.entries())
    freezeTest(ideaOf(context.state, id), field, role, `/tests/${index}`, context);
  if (role !== "R3") return;
  const untested = policyOf(context.state).gates.filter(
    ({ name, afterPromotion }) => !afterPromotion && !tests.some(({ gate }) => gate === name),
  );
  if (!untested.length) return;
  context.refuse("/tests", {
    rule: "not-delivered",
    message: `R3 must freeze a test for each gate, and has none for ${listed(untested.map(({ name }) => name))}`,
    mend: "Add one under `tests`, with `gate`, `says`, `how`, `inputs`, `fact`, a threshold and a `control`. If the data allow none, say so in `blocked`.",
  });
}

/** The present design's test of that name. Refuses any other name. */
export function knownTest(idea: Idea, name: string, pointer: string, context: ConveyorContext): Test | undefined {
  const test = testOf(idea, name);
  if (test) return test;
  const names = idea.tests?.map((each) => each.name) ?? [];
  const meant = likeliest(name, names);
  const known = names.length ? `Its tests are ${listed(names)}.` : "It has no frozen tests yet.";
  context.refuse(pointer, {
    rule: "unknown-test",
    message: `${idea.id} has no test "${name}"`,
    mend: meant ? `Did you mean "${meant}"?` : known,
  });
  return undefined;
}

/** Whether a claim or a decision may serve this gate. It may serve no other. */
export function mayCite(idea: Idea, gate: string, id: string, pointer: string, context: ConveyorContext): boolean {
  const letter = id.startsWith("D") ? "D" : "P";
  const other = idea.tests?.find((test) => isCiting(test) && test.cites === id && test.gate !== gate);
  if (Number(id.slice(1)) > (context.state.counters.get(letter) ?? 0))
    context.refuse(pointer, unknownId(context.state, letter, id));
  else if (other)
    context.refuse(pointer, {
      rule: "bad-test",
      message: `${id} already serves ${other.gate}`,
      mend: "Give each gate a test of its own.",
    });
  else return true;
  return false;
}

function freezeTest(idea: Idea, field: TestField, role: string, pointer: string, context: ConveyorContext): void {
  const name = nameOfTest(field);
  const gate = knownGate(field.gate, `${pointer}/gate`, context);
  const refuse = (rule: string, message: string, mend: string): void =>
    context.refuse(`${pointer}/gate`, { rule, message, mend });
  if (!gate) return;
  if (role !== "R3" && field.search) {
    refuse(
      "wrong-role",
      "a search is frozen with the design, so that L can judge its hits",
      "Give this gate a test by code.",
    );
    return;
  }
  if (role !== "R3" && !gate.afterPromotion) {
    refuse(
      "wrong-role",
      `the tests of ${gate.name} were frozen with the design`,
      "Take this test out. R6 adds tests only to a gate that comes after promotion.",
    );
    return;
  }
  if (testOf(idea, name)) {
    refuse("duplicate-name", `two tests are called ${name}`, "Give each a `name` of its own.");
    return;
  }
  if ((idea.tests?.length ?? 0) >= MOST_TESTS) {
    refuse("limit", `a design has at most ${MOST_TESTS} tests`, "Keep those that matter most.");
    return;
  }
  const method = methodOf(idea, field, pointer, context);
  if (!method) return;
  context.record({
    type: "test",
    idea: idea.id,
    test: { name, gate: gate.name, says: field.says, requires: requiresOf(context, gate.name), ...method },
  });
  warnOfTwin(idea, method, gate.name, pointer, context);
}

function methodOf(idea: Idea, field: TestField, pointer: string, context: ConveyorContext): Method | undefined {
  const { name: _, gate, claim, decision, expect, search, finds, ...spec } = field;
  const { says: __, ...forCode } = spec;
  const refuse = (message: string, mend: string): undefined =>
    void context.refuse(`${pointer}/says`, { rule: "bad-test", message, mend });
  if ([claim, decision ?? expect, search ?? finds, Object.keys(forCode)[0]].filter(Boolean).length > 1) {
    return refuse(
      "a test is decided in one way: by code, by a `search`, by a `claim`, or by a `decision`",
      "Keep the fields of one of them.",
    );
  }
  if (search || finds) return searchMethod(idea, field, pointer, context);
  const named = claim ?? decision ?? LATER;
  const cites = named === LATER ? null : named;
  if (cites && !mayCite(idea, gate, cites, `${pointer}/${claim ? "claim" : "decision"}`, context)) return undefined;
  if (claim) return { by: "claim", cites };
  if (expect) return { by: "decision", cites, expect };
  if (decision) {
    refuse("a test by a decision says which facts it expects", "Add `expect`, such as `expect: { distance: 6.4 }`.");
    return;
  }
  const { how, fact } = spec;
  if (!how || !fact) {
    return refuse(
      `this test has no ${how ? "`fact`" : "`how`"}`,
      "Say in `how` how a stranger computes the number, and in `fact` under which key the code prints it.",
    );
  }
  const whole = { ...spec, how, fact };
  return isSoundSpec(whole, requiresOf(context, gate), pointer, context) ? { by: "code", spec: whole } : undefined;
}

/** Whether one number bears on two gates is R5's to judge, so this only warns. */
function warnOfTwin(idea: Idea, method: Method, gate: string, pointer: string, context: ConveyorContext): void {
  const numberOf = (each: Method): string =>
    each.by === "code" ? canonicalJson([each.spec.how, each.spec.inputs ?? [], each.spec.fact]) : "";
  const twin = idea.tests?.find(
    (test) => test.gate !== gate && numberOf(test) !== "" && numberOf(test) === numberOf(method),
  );
  if (!twin) return;
  context.warn(`${pointer}/how`, {
    rule: "same-test",
    message: `this test computes the same number as "${twin.name}", which serves ${twin.gate}`,
    mend: "Give each gate a test that bears on it, or R5 may order a repair.",
  });
}
