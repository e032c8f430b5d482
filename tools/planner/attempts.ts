// A cell that several attempts have not moved rests, whoever tried. The log shows the shifts that landed and changed
// nothing, and the noops; the run state adds the attempts that never reached the log.
import { own } from "../core/json.ts";
import { policyOf, trueTime } from "../core/state.ts";
import { formatTime, HOUR } from "../core/time.ts";
import { counted } from "../core/wording.ts";
import type { Effect, LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";
import { cellKey, type Footprint } from "./cell.ts";
import type { Outlook } from "./inventory.ts";

/** Why a cell rests, if it does. */
export function restOf(cell: Footprint, { state, run, now }: Outlook): string | undefined {
  const { attempts, cellRestHours } = policyOf(state).running;
  const { shifts, noops, movedAt } = sinceItMoved(state, cell, attempts);
  const unlogged = (own(run.attempts, cellKey(cell)) ?? []).map(Date.parse).filter((end) => end > movedAt);
  // The run state has each noop too, unless it was lost.
  const failures = unlogged.length >= noops.length ? unlogged : noops;
  if (shifts.length + failures.length < attempts) return undefined;
  const last = [...shifts, ...failures].sort((a, b) => b - a).slice(0, attempts);
  const rest = cellRestHours * HOUR;
  const restedBetween = last.some((end, index) => (last[index - 1] ?? end) - end >= rest);
  const until = (last[0] ?? 0) + rest;
  if (restedBetween || Date.parse(now) >= until) return undefined;
  return `${counted(attempts, "attempt")} did not move it, so it rests until ${formatTime(until)}`;
}

function sinceItMoved(
  state: State,
  { subject, role }: Footprint,
  most: number,
): { shifts: number[]; noops: number[]; movedAt: number } {
  const found = { shifts: [] as number[], noops: [] as number[], movedAt: 0 };
  for (const entry of state.heads.recent(subject) as Iterable<LedgerEntry>) {
    if (moves(entry)) return { ...found, movedAt: Date.parse(trueTime(state, entry.at)) };
    if ((entry.kind !== "shift" && entry.kind !== "noop") || entry.data.role !== role) continue;
    if (found[entry.kind === "shift" ? "shifts" : "noops"].push(Date.parse(trueTime(state, entry.at))) >= most) break;
  }
  return found;
}

/** An owner's word or edit gives a cell a fresh count too. */
function moves(entry: LedgerEntry): boolean {
  if (entry.kind === "shift") return entry.effects.some((effect) => isProgress(effect, entry.data.role));
  if (entry.kind === "draft" || entry.kind === "revision") return entry.by === null;
  return entry.id?.startsWith("P") || ["act", "steer", "champion", "heavy", "consequence"].includes(entry.kind);
}

function isProgress(effect: Effect, role: string): boolean {
  if (effect.type === "evidence") return role === "M0";
  if (effect.type === "shift") return role === "R1" && !effect.blocked;
  if (effect.type === "finding") return effect.status === "open";
  if (effect.type === "result") return effect.is !== "note";
  if (effect.type === "row") return effect.to !== "todo";
  if (effect.type === "coverage") return !effect.blocked;
  return ["revision", "freeze", "unfreeze", "verdict", "gate", "lifecycle", "panel"].includes(effect.type);
}
