// The id letter, the place and the logged fields that several kinds of record share.
import { LEDGER_SUBJECT } from "../core/ids.ts";

/** An owner's word on one idea. Its reason is shown beside what it did, so the log keeps that too. */
export const AMONG_ACTS = {
  letter: "A",
  place: ({ idea }: { idea: string }, id: string) => ({ subject: idea, path: `ideas/${idea}/acts/${id}.md` }),
  logged: <R extends { kind: string }>({ kind: _, ...data }: R) => ({ data, measured: {} }),
} as const;

export const IN_PORTFOLIO = {
  letter: "C",
  place: (_: object, id: string) => ({ subject: LEDGER_SUBJECT, path: `portfolio/${id}.md` }),
  logged: <R extends { kind: string; reason?: string }>({ kind: _, reason: __, ...data }: R) => ({
    data,
    measured: {},
  }),
} as const;
