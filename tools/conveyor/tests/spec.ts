// Whether a test could fail at all: it has a threshold, sourced data, and a control that the reducer can apply.
import type { Control, Mark } from "../../core/generated/types.ts";
import { controlledInput, type Input, inputsOf } from "../../core/inputs.ts";
import type { Answer } from "../../core/lookups.ts";
import { checkAddress, digestOfEvidence } from "../../core/named-inputs.ts";
import { policyOf } from "../../core/state.ts";
import type { TestSpec } from "../../core/test.ts";
import { likeliest, listed, shortened } from "../../core/wording.ts";
import type { ConveyorContext } from "../effects.ts";
import { originOf } from "../origin.ts";
import { ALL_MARKS } from "./state.ts";

export type SpecContext = Pick<ConveyorContext, "state" | "before" | "refuse" | "lookUp">;

type Refuse = (field: string, rule: string, message: string, mend: string) => void;

const GET_SOURCED =
  "Name a file that an owner added or the reducer fetched. To have one fetched, put a `source` record with its `url` in the inbox.";
const CONTROL_FORMS =
  "Write `control: { input: <file>, column: <name>, shuffle: true }`, with `add: n` or `times: n` in place of `shuffle` if you like; or `{ input: <file>, with: <file> }`.";

export function requiresOf(context: Pick<ConveyorContext, "state">, gate: string | null | undefined): Mark[] {
  const { requires = ALL_MARKS } = policyOf(context.state).gates.find(({ name }) => name === gate) ?? {};
  return ALL_MARKS.filter((mark) => requires.includes(mark));
}

/** Refuses a test that cannot be run as it is written. False also while its table has yet to be looked at. */
export function isSoundSpec(spec: TestSpec, requires: Mark[], pointer: string, context: SpecContext): boolean {
  let isSound = true;
  const refuse: Refuse = (field, rule, message, mend) => {
    isSound = false;
    context.refuse(pointer + field, { rule, message, mend });
  };
  const { atLeast = -Infinity, atMost = Infinity, control } = spec;
  if (spec.atLeast === undefined && spec.atMost === undefined) {
    refuse(
      "/fact",
      "bad-threshold",
      "a test needs a threshold",
      "Add `atLeast` or `atMost`: the value that the data could miss.",
    );
  } else if (atLeast > atMost)
    refuse("/atMost", "bad-threshold", `no number is at least ${atLeast} and at most ${atMost}`, "Swap them.");

  const inputs = inputsOf(spec);
  for (const [index, { name, url, sha256 }] of inputs.entries()) {
    const report = ({ rule, message, mend }: { rule: string; message: string; mend: string }): void =>
      refuse(`/inputs/${index}`, rule, message, mend);
    if (url) checkAddress(url, policyOf(context.before), report);
    else if (!sha256) digestOfEvidence(name, context.state, report);
  }
  if (!isSound) return false;
  const isSourced = (input: Input): boolean =>
    !requires.includes("sourced") || originOf(context.state, input) !== "agent";
  if (requires.includes("sourced") && !inputs.some(isSourced)) {
    refuse(
      "/inputs",
      "not-sourced",
      inputs.length ? "every input of this test is an agent's own work" : "this test reads no data",
      GET_SOURCED,
    );
    return false;
  }
  if (!control) {
    if (requires.includes("controlled"))
      refuse(
        "/says",
        "bad-control",
        "a test needs a `control`: a change to its data that makes `says` false",
        CONTROL_FORMS,
      );
    return isSound;
  }
  const input = controlledInput(spec);
  if (!input) {
    const names = listed(
      inputs.map(({ name }) => name),
      "or",
    );
    refuse(
      "/control/input",
      "bad-control",
      "a control changes one of the test's own inputs",
      names ? `Set \`input\` to ${names}.` : "Add `inputs`.",
    );
  } else if (!isSourced(input)) {
    refuse(
      "/control/input",
      "not-sourced",
      `${input.name} is an agent's own work, and a control changes sourced data`,
      GET_SOURCED,
    );
  } else return canApply(control, input, refuse, context) && isSound;
  return false;
}

function canApply(control: Control, input: Input, refuse: Refuse, context: SpecContext): boolean {
  const { column, shuffle, add, times, with: standIn } = control;
  const ways = [shuffle || undefined, add, times, standIn].filter((way) => way !== undefined);
  const sha256 = input.sha256 ?? context.state.files.get(input.name)?.sha256 ?? "";
  if (ways.length !== 1 || (column === undefined) !== (standIn !== undefined)) {
    refuse("/control", "bad-control", "a control makes exactly one change", CONTROL_FORMS);
    return false;
  }
  const standInDigest =
    standIn &&
    digestOfEvidence(standIn, context.state, ({ rule, message, mend }) => refuse("/control/with", rule, message, mend));
  if (add === 0 || times === 1 || standInDigest === sha256) {
    refuse(
      "/control",
      "bad-control",
      "this control leaves the data as it is",
      "Change the data so that `says` is false.",
    );
    return false;
  }
  if (column === undefined) return true;
  const { allowedHosts, limits } = policyOf(context.before);
  const fetching = { allowedHosts, MiB: limits.inputMiB, seconds: limits.downloadSeconds };
  const how = shuffle ? "shuffle" : add === undefined ? "times" : "add";
  const answer = context.lookUp({ kind: "column", input: { ...input, sha256 }, column, how, fetching });
  if (answer?.fault) refuse("/control/column", "bad-control", ...tableFaultInWords(answer.fault, input.name));
  return answer?.fault === null;
}

function tableFaultInWords(
  fault: NonNullable<Answer<"column">["fault"]>,
  file: string,
): [message: string, mend: string] {
  const standIn = "Use `with: <file>`, a version of the data in which `says` is false.";
  switch (fault.code) {
    case "out-of-reach":
      return [`${file} cannot be read as a table: ${fault.said}`, standIn];
    case "not-a-table":
      return [`${file} is no table split by commas, semicolons, tabs or spaces`, standIn];
    case "no-column": {
      const meant = likeliest(fault.column, fault.columns);
      const known = fault.columns.length
        ? `Its columns are ${shortened(listed(fault.columns), 400)}.`
        : "It has no header, so give the column's number, from 1.";
      return [`${file} has no column ${fault.column}`, meant ? `Did you mean ${meant}?` : known];
    }
    case "ambiguous-column":
      return [`${fault.column} could be more than one column of ${file}`, "Give the column's number, from 1."];
    case "no-numbers":
      return [`the column ${fault.column} of ${file} holds no numbers`, "Shuffle it, or name another column."];
    case "constant-column":
      return [
        `the column ${fault.column} of ${file} would be the same after this change`,
        "Name another column, or another change.",
      ];
    case "uneven-row":
      return [
        `line ${fault.line} of ${file} has too many or too few cells to tell which is in the column ${fault.column}`,
        standIn,
      ];
    case "unclear-number":
      return [
        `"${fault.cell}", on line ${fault.line} of ${file}, is not plainly one number`,
        `Shuffle the column, or change another. ${standIn}`,
      ];
  }
}
