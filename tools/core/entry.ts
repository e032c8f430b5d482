import type { Author, Source } from "./generated/types.ts";

export const FORMAT = 1;

/** One record or file of a submission, reduced to what the rules read and the log keeps. */
export interface Change<Kind extends string = string, Data = object, Measured = object> {
  kind: Kind;
  id: string | null;
  subject: string;
  /** Absent when nothing was submitted as a file. */
  source?: Source;
  data: Data;
  measured: Measured;
  files: Record<string, string | null>;
}

/** Where and when an entry stands in the log, and whose it is. */
export interface Stamp {
  seq: number;
  at: string;
  id: string | null;
  by: Author | null;
}

export type Entry<C extends Change = Change, Effect = { type: string }> = C &
  Stamp & { tx: number; prev: string | null; effects: Effect[] };

/** The one file that a change writes or removes. */
export function writtenBy(change: Change): { path: string; sha256: string | null } {
  const files = Object.entries(change.files);
  const [path, sha256] = files.find(([, digest]) => digest !== null) ?? files[0] ?? ["", null];
  return { path, sha256 };
}
