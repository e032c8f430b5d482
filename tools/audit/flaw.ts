import type { Diagnostic } from "../core/diagnostic.ts";
import { fromRoot, placeOf } from "../store/log-files.ts";

/** Something that `verify` found wrong, with the log entry that it concerns. */
export type Flaw = Diagnostic & { entry?: number };

const RESTORE_LOG = "Restore ledger/log/ from a commit or a clone in which it verifies. If none does, ask the host.";

export function flawInEntry(seq: number, rule: string, message: string, mend = RESTORE_LOG): Flaw {
  return { rule, level: "error", ...placeOf(seq), entry: seq, message: `entry ${seq}: ${message}`, mend };
}

export function flawInFile(path: string, rule: string, message: string, mend = RESTORE_LOG): Flaw {
  return { rule, level: "error", file: fromRoot(path), line: 1, message, mend };
}
