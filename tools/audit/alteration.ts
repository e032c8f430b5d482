import type { LedgerEntry } from "../ledger/changes.ts";
import type { ReadFiles } from "../store/log-files.ts";
import { checkAgainstFiles, checkHashes } from "./files.ts";
import { type Flaw, flawInEntry } from "./flaw.ts";
import { decideAgain } from "./transactions.ts";

const BROKEN = "the log's lines are not those that the checkpoint signs";
const MOST_SUSPECTS = 10;

/**
 * Finds the altered line when the root is wrong and yet every chain holds. It is then the last about its subject, since
 * no later one holds its hash. Its file may no longer match it; if not, deciding again finds its transaction.
 */
export function locateAlteration(read: ReadFiles, entries: LedgerEntry[]): Flaw[] {
  const heads = [...new Map(entries.map((entry) => [entry.subject, entry])).values()];
  const isHead = new Set(heads.map(({ seq }) => seq));
  const decided = decideAgain(entries, false);
  const misdecided = "rule" in decided ? [decided] : [];
  const unfiled = checkHashes(read, entries)
    .filter(({ entry = -1 }) => isHead.has(entry))
    .map(({ entry = 0, file }) => flawInEntry(entry, "tree", `it does not match ${file}`));
  const [clue] = [...unfiled, ...checkAgainstFiles(read, entries, heads)];
  if (clue) return [{ ...clue, message: `${clue.message}; ${BROKEN}` }];

  const at = misdecided[0]?.entry;
  // An altered `tx` moves an entry out of its transaction, so the entry that follows one is suspect too.
  const isNear = ({ seq }: LedgerEntry): boolean =>
    at === undefined || [seq, seq - 1].some((near) => entries[near]?.tx === entries[at]?.tx);
  const suspects = heads
    .filter((head) => head.seq !== at && isNear(head))
    .sort(
      (one, other) => Number(other.kind === "submission") - Number(one.kind === "submission") || other.seq - one.seq,
    )
    .slice(0, MOST_SUSPECTS)
    .map(({ seq }) => flawInEntry(seq, "tree", `${BROKEN}, and the change may be in this one`));
  return [...misdecided.map((flaw) => ({ ...flaw, message: `${flaw.message}; ${BROKEN}` })), ...suspects];
}
