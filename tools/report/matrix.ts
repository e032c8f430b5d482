import { eligibilityOf } from "../conveyor/cells.ts";
import { type Department, ROLES, roleLabel, rolesUnder } from "../conveyor/roles.ts";
import type { Idea } from "../conveyor/state.ts";
import type { Role } from "../core/generated/types.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { policyOf, rulesOf } from "../core/state.ts";
import { cutOffInWords } from "../core/work.ts";
import { entriesOf, type State } from "../ledger/state.ts";
import { cutOffOf } from "../planner/logged-work.ts";
import { leaseOn, type RunState } from "../planner/run-state.ts";

export interface MatrixCell {
  role: Role;
  /** What happens in it next outranks what has happened. */
  status: "running" | "next" | "done" | "blocked" | "untouched";
  /** Its shifts, oldest first. R0's is the one that proposed the idea. */
  shifts: string[];
  why: string;
}

export interface MatrixRow {
  idea: Idea;
  cells: MatrixCell[];
}

export const MATRIX_DEPARTMENTS: Department[] = ["evidence", "adversarial", "production"];

/** The ledger's roles, under their departments. */
export function matrixRoles(state: State): Role[] {
  return MATRIX_DEPARTMENTS.flatMap((name) =>
    rolesUnder(rulesOf(state)).filter((role) => ROLES[role].department === name),
  );
}

export function matrixColumns(state: State): { role: Role; label: string; department: Department }[] {
  return matrixRoles(state).map((role) => ({
    role,
    label: roleLabel(policyOf(state), role),
    department: ROLES[role].department,
  }));
}

export function matrixOf(state: State, run: RunState, now: string): MatrixRow[] {
  const roles = matrixRoles(state);
  const coverage = new Map(
    entriesOf(state, LEDGER_SUBJECT).flatMap(({ kind, tx, id }) => (kind === "shift" && id ? [[tx, id]] : [])),
  );
  return state.ideas.values().map((idea) => {
    const entries = entriesOf(state, idea.id);
    const lease = leaseOn(run, idea.id, now);
    const proposedIn = coverage.get(entries.find(({ kind }) => kind === "idea")?.tx ?? -1);
    const cells = roles.map((role): MatrixCell => {
      if (role === "R0") {
        return proposedIn
          ? { role, status: "done", shifts: [proposedIn], why: `${proposedIn} proposed it` }
          : { role, status: "untouched", shifts: [], why: "it was not proposed by R0" };
      }
      const shifts = entries.flatMap((entry) => (entry.kind === "shift" && entry.data.role === role && entry.id) || []);
      if (lease?.role === role) return { role, status: "running", shifts, why: `${lease.agent}, since ${lease.since}` };
      const { eligible, why } = eligibilityOf(state, idea, role, now);
      const past = idea.last[role] ? "done" : shifts.length ? "blocked" : "untouched";
      const last = entries.find(({ id }) => id === shifts.at(-1));
      const cutOff = last && cutOffOf(state, last);
      const mark = cutOff ? `${last.id} was ${cutOffInWords(cutOff)}; ` : "";
      return { role, status: eligible ? "next" : past, shifts, why: mark + why };
    });
    return { idea, cells };
  });
}
