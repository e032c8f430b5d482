import type { Fault } from "../log/signed-note.ts";

/** The ledger's folder at the repository's root. Paths are under it unless they say otherwise. */
export const LEDGER = "ledger";
export const CHECKPOINT = "log/checkpoint";
export const ENTRIES_PER_FILE = 256;
/** How many of the log's files are held in memory as bytes at one time. */
export const FILES_AT_ONCE = 128;

/** A ledger's files, on disk or in a commit. It takes many paths at once because each question to git is a process. */
export type ReadFiles = (paths: readonly string[]) => (Buffer | undefined)[];

export const fromRoot = (path: string): string => `${LEDGER}/${path}`;
export const isInLedger = (pathFromRoot: string): boolean => pathFromRoot.startsWith(`${LEDGER}/`);
export const underLedger = (pathFromRoot: string): string => pathFromRoot.slice(LEDGER.length + 1);

export function logFileOf(seq: number): string {
  return `log/${String(Math.floor(seq / ENTRIES_PER_FILE)).padStart(6, "0")}.jsonl`;
}

export function placeOf(seq: number): { file: string; line: number } {
  return { file: fromRoot(logFileOf(seq)), line: (seq % ENTRIES_PER_FILE) + 1 };
}

/** Entries in their transactions. Entry 0 stands alone. */
export function transactionsOf<E extends { tx: number }>(entries: readonly E[]): E[][] {
  const transactions: E[][] = [];
  for (const entry of entries) {
    const last = transactions.at(-1);
    if (last?.[0]?.tx === entry.tx) last.push(entry);
    else transactions.push([entry]);
  }
  return transactions;
}

/** The number of the first entry in the same file as `seq`. */
export function fileStart(seq: number): number {
  return seq - (seq % ENTRIES_PER_FILE);
}

/** The size that a checkpoint claims, with nothing checked. */
export function claimedSize(signedNote: Buffer | undefined): number | undefined {
  const digits = /^[^\n]*\n(\d{1,15})\r?\n/.exec(signedNote?.toString("utf8", 0, 4096) ?? "")?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** The lines from `from` up to `size`. Any after them are not signed yet: a checkout writes the checkpoint last. */
export function readLines(read: ReadFiles, size: number, from = 0): string[] | Fault {
  const lines: string[] = [];
  for (let next = fileStart(from); next < size; ) {
    // In rounds, so that a checkpoint which claims 10^15 entries costs no more than the files that exist.
    const count = Math.min(FILES_AT_ONCE, Math.ceil((size - next) / ENTRIES_PER_FILE));
    const paths = Array.from({ length: count }, (_, index) => logFileOf(next + index * ENTRIES_PER_FILE));
    for (const [index, bytes] of read(paths).entries()) {
      const wanted = Math.min(ENTRIES_PER_FILE, size - next);
      const found = bytes?.toString().split("\n", wanted + 1) ?? [];
      if (found.length <= wanted) return { fault: `${fromRoot(paths[index] as string)} is missing or cut short` };
      lines.push(...found.slice(Math.max(0, from - next), wanted));
      next += wanted;
    }
  }
  return lines;
}
