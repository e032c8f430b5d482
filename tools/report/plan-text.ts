import { cellName, ROLE_NAMES, withRoleNames } from "../conveyor/roles.ts";
import type { Policy } from "../core/generated/types.ts";
import { counted } from "../core/wording.ts";
import { type Cell, cellInWords, type Footprint } from "../planner/cell.ts";
import type { LeftCell, Plan } from "../planner/plan.ts";

/** The batch as a matrix, in rows of cells with the headings first. Only the subjects that are worked get a row. */
export function planMatrix(policy: Policy, { cells, running }: Plan, left: LeftCell[]): string[][] {
  const marks = new Map<Footprint, string>([
    ...running.map((lease) => [lease, `${lease.agent} (running)`] as const),
    ...cells.map((cell) => [cell, cell.agent ?? "anyone"] as const),
  ]);
  const subjects = [...new Set([...marks.keys()].map(({ subject }) => subject))];
  const shown = [...marks.keys(), ...left.filter(({ subject }) => subjects.includes(subject))];
  const roles = [...new Set([...ROLE_NAMES, ...shown.map(({ role }) => role)])].filter((role) =>
    shown.some((cell) => cell.role === role),
  );
  const markAt = (subject: string, role: string): string => {
    const cell = shown.find((each) => each.subject === subject && each.role === role);
    const mark = cell && marks.get(cell);
    return mark ? `${mark}${cell.lane === "heavy" ? " (heavy)" : ""}` : cell ? "·" : "";
  };
  const rows = subjects.map((subject) => [subject, ...roles.map((role) => markAt(subject, role))]);
  return rows.length ? [["", ...roles.map((role) => cellName(policy, role))], ...rows] : [];
}

export function planHeadline({ slots, cells, running, stopped }: Plan, left: LeftCell[]): string {
  const counts = `K = ${slots}: ${counted(cells.length, "cell")} to start, ${running.length} running, ${left.length} left`;
  return stopped ? `${counts}. Spending stops here: ${stopped}.` : `${counts}.`;
}

export interface PlanReason {
  fate: "taken" | "left";
  cell: Cell | LeftCell;
  why: string;
}

export function planReasons({ cells }: Plan, left: LeftCell[]): PlanReason[] {
  return [
    ...cells.map((cell): PlanReason => {
      const serves = cell.serves ? `; serves ${cell.serves}` : "";
      return { fate: "taken", cell, why: `${cell.task}; ${cell.why}${serves}` };
    }),
    ...left.map((cell): PlanReason => ({ fate: "left", cell, why: cell.why })),
  ];
}

export function reasonRow(policy: Policy, { fate, cell, why }: PlanReason): string[] {
  // A pilot's task is in an owner's words, where L or R2 may be a quantity.
  return [fate, cellInWords(policy, cell), cell.lane === "heavy" ? why : withRoleNames(policy, why)];
}
