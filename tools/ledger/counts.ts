// Running counts, kept so that no report has to walk the log. No rule reads them, and the conveyor, the referee and the
// constrainer cannot: their types of the state lack these tables.
import type { ConsensusState, Decision } from "../consensus/state.ts";
import type { Author } from "../core/generated/types.ts";
import { Table } from "../core/table.ts";
import type { Work } from "../core/work.ts";
import type { LedgerEntry } from "./changes.ts";

export type WorkedCell = Work & { subject: string; role: string };

export type Deed =
  "shifts" | "anchorsOffered" | "anchorsHeld" | "findingsRaised" | "notes" | "noops" | "posts" | "signals";

/** `attacks` are the R4 shifts that were not blocked, and `hits` their anchored FATAL and REFRAME findings. A decision is `standing` until it is superseded. */
export type Total = `shifts of ${string}` | "noops" | "attacks" | "hits" | `standing ${Decision["result"]}`;

export interface Counts {
  /** By `Total`. */
  totals: Table<number>;
  /** By the JSON of an author and a `Deed`. */
  deeds: Table<number>;
  /** The ideas that have ever had a champion's contract. */
  contracted: Table<string>;
  /** Every poll that a thread has had. */
  threadsPolls: Table<string[]>;
  /** The cell that a runner worked, by the first `seq` of the transaction that it brought. */
  worked: Table<WorkedCell>;
}

export function emptyCounts(): Counts {
  return {
    totals: new Table(),
    deeds: new Table(),
    contracted: new Table(),
    threadsPolls: new Table(),
    worked: new Table(),
  };
}

/** The entry's effects have been applied. */
export function countEntry(counts: Counts & ConsensusState, entry: LedgerEntry): void {
  const { seq, subject, by, effects } = entry;
  const add = (table: Table<number>, key: string, more = 1): void => table.set(key, (table.get(key) ?? 0) + more, seq);
  for (const total of totalsIn(entry)) add(counts.totals, total);
  if (by) for (const [deed] of deedsIn(entry)) add(counts.deeds, JSON.stringify([by, deed]));
  for (const effect of effects) {
    if (effect.type === "contract") counts.contracted.set(subject, subject, seq);
    if (effect.type === "poll")
      counts.threadsPolls.set(subject, [...(counts.threadsPolls.get(subject) ?? []), effect.poll], seq);
    if (effect.type !== "decision") continue;
    add(counts.totals, `standing ${effect.run.result}`);
    for (const { result, supersededBy } of counts.decisions.pick(effect.supersedes))
      if (supersededBy === effect.id) add(counts.totals, `standing ${result}`, -1);
  }
  const authority = entry.kind === "submission" ? entry.data.authority : undefined;
  if (authority?.via === "worker" && authority.work)
    counts.worked.set(String(entry.tx), { subject: authority.subject, role: authority.role, ...authority.work }, seq);
}

export function totalOf({ totals }: Counts, total: Total): number {
  return totals.get(total) ?? 0;
}

export function deedCounts({ deeds }: Counts): [by: Author, deed: Deed, count: number][] {
  return deeds.entries().map(([key, count]) => [...(JSON.parse(key) as [Author, Deed]), count]);
}

/** What an entry adds to its author's record. `what` is the id of the thing, or for one that has none the entry's number. */
export function deedsIn({ kind, id, seq, effects }: LedgerEntry): [deed: Deed, what: string | number][] {
  const deeds: [Deed, string | number][] = [];
  const count = (deed: Deed, what = id ?? seq): void => void deeds.push([deed, what]);
  for (const effect of effects) {
    if (effect.type === "anchor") count("anchorsOffered", effect.id);
    if (effect.type === "anchor" && !effect.fault) count("anchorsHeld", effect.id);
    if (effect.type === "finding" && effect.status === "open") count("findingsRaised", effect.finding);
    if (effect.type === "note") count("notes");
  }
  if (kind === "shift") count("shifts");
  if (id?.startsWith("P")) count("posts");
  if (kind === "signal") count("signals");
  if (kind === "noop") count("noops");
  return deeds;
}

function totalsIn(entry: LedgerEntry): Total[] {
  if (entry.kind === "noop") return ["noops"];
  if (entry.kind !== "shift") return [];
  const { role, blocked } = entry.data;
  if (role !== "R4" || blocked) return [`shifts of ${role}`];
  const hits = entry.effects.filter(
    (effect) => effect.type === "finding" && effect.status === "open" && effect.severity !== "CORRECTION",
  );
  return [`shifts of ${role}`, "attacks", ...hits.map((): Total => "hits")];
}
