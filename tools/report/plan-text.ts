import { ROLE_NAMES } from "../conveyor/roles.ts";
import { counted } from "../core/wording.ts";
import { cellKey, type Footprint } from "../planner/cell.ts";
import type { LeftCell, Plan } from "../planner/plan.ts";

/** The batch as a matrix, in rows of cells with the headings first. Only the subjects that are worked get a row. */
export function planMatrix({ cells, running }: Plan, left: LeftCell[]): string[][] {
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
  return rows.length ? [["", ...roles], ...rows] : [];
}

export function planHeadline({ slots, cells, running, stopped }: Plan, left: LeftCell[]): string {
  const counts = `K = ${slots}: ${counted(cells.length, "cell")} to start, ${running.length} running, ${left.length} left`;
  return stopped ? `${counts}. Spending stops here: ${stopped}.` : `${counts}.`;
}

export function planReasons({ cells }: Plan, left: LeftCell[]): string[][] {
  return [
    ...cells.map((cell) => [
      "taken",
      cellKey(cell),
      `${cell.task}; ${cell.why}${cell.serves ? `; serves ${cell.serves}` : ""}`,
    ]),
    ...left.map((cell) => ["left", cellKey(cell), cell.why]),
  ];
}
