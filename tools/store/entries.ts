// From lines to entries, and from entries to the state, with the faults of a log that cannot be followed.
import { GatebookError } from "../core/diagnostic.ts";
import { FORMAT } from "../core/entry.ts";
import { NEWEST_RULES } from "../core/rule-sets.ts";
import { apply } from "../ledger/apply.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";
import { counting } from "../progress/steps.ts";
import { placeOf } from "./log-files.ts";

/** `from` is the number of the first line's entry. */
export function parseLines(lines: readonly string[], from: number): LedgerEntry[] {
  return Array.from(counting("Reading the log", lines), (line, index) => {
    try {
      return JSON.parse(line);
    } catch {
      throw damagedLog(`entry ${from + index} is not JSON`, from + index);
    }
  });
}

export function applyAll(state: State, entries: readonly LedgerEntry[]): void {
  try {
    for (const entry of entries) refuseNewer(entry);
    for (const entry of counting("Following the log", entries)) apply(state, entry);
  } catch (error) {
    throw error instanceof GatebookError ? error : damagedLog("an entry is not one that Gatebook wrote");
  }
}

export function refuseNewer({ kind, seq, data }: LedgerEntry): void {
  const { format = 0, rules = 0 } = data as { format?: number; rules?: number };
  if ((seq > 0 && kind !== "submission") || (format <= FORMAT && rules <= NEWEST_RULES.number)) return;
  throw new GatebookError({
    rule: "newer-format",
    message: `Entry ${seq} is of format ${format} and rules ${rules}. This Gatebook knows format ${FORMAT} and rules ${NEWEST_RULES.number}.`,
    mend: "Install a newer release of Gatebook.",
    ...placeOf(seq),
  });
}

export function damagedLog(fault: string, seq?: number): GatebookError {
  return new GatebookError({
    rule: "damaged-log",
    message: `The log is damaged: ${fault}.`,
    mend: "`gatebook verify` names the place. Restore ledger/log/ from a commit or a clone in which it verifies.",
    ...(seq !== undefined && placeOf(seq)),
  });
}
