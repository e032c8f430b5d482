import { type Department, ROLES } from "../conveyor/roles.ts";
import type { Shares } from "../core/generated/types.ts";
import { CURRENT, policyOf } from "../core/state.ts";
import type { State } from "../ledger/state.ts";

export const DEPARTMENTS: readonly Department[] = ["evidence", "production", "adversarial"];

export function byDepartment<T>(value: (department: Department) => T): Record<Department, T> {
  return { evidence: value("evidence"), production: value("production"), adversarial: value("adversarial") };
}

/** A department's share of the slots, from 0 to 1. */
export function budgetOf(shares: Shares, department: Department): number {
  return shares[department] / (shares.evidence + shares.production + shares.adversarial);
}

/** The departments of the shifts in the window, oldest first. */
export function recentDepartments(state: State): Department[] {
  const { window } = policyOf(state).planning;
  const departments: Department[] = [];
  for (const role of state.shifts.recent(CURRENT)) {
    if (departments.push(ROLES[role].department) === window) break;
  }
  return departments.reverse();
}

/** By how many shifts each department falls short of its share, were there one more shift. */
export function shortfalls(worked: Department[], shares: Shares): Record<Department, number> {
  return byDepartment(
    (department) =>
      budgetOf(shares, department) * (worked.length + 1) - worked.filter((each) => each === department).length,
  );
}
