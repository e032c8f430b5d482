import { type SourceRecord, sourceRecords } from "../consensus/calibration.ts";
import type { Author } from "../core/generated/types.ts";
import { authorOf, labelOf } from "../core/people.ts";
import { deedCounts, deedsIn } from "../ledger/counts.ts";
import type { State } from "../ledger/state.ts";
import { subjectsEntries } from "./metrics.ts";
import { percent } from "./metrics-text.ts";
import { type AgentRecord, recordOf } from "./referee.ts";

const NO_RECORD = {
  shifts: 0,
  anchorsOffered: 0,
  anchorsHeld: 0,
  /** Anchored ones. The rest are notes. */
  findingsRaised: 0,
  findingsUpheld: 0,
  notes: 0,
  /** Only a runner's: a refused pull request never reaches the log. */
  refusals: 0,
  noops: 0,
  posts: 0,
  signals: 0,
};

export type TrackRecord = typeof NO_RECORD;
export type TrustRow = TrackRecord & AgentRecord & { id: string; label: string };

/** What each agent and each family has offered, and how much of it held. No rule reads it. */
export interface TrustTable {
  agents: TrustRow[];
  families: TrustRow[];
  /** The sources of signals that an outcome has scored. */
  sources: SourceRecord[];
}

/** The table as it is shown, in the terminal and in its view. */
export const TRUST_COLUMNS: [heading: string, cell: (row: TrustRow) => string][] = [
  ["Shifts", (row) => String(row.shifts)],
  ["Anchors replayed", (row) => `${row.anchorsHeld} of ${row.anchorsOffered}`],
  ["Findings upheld", (row) => `${row.findingsUpheld} of ${row.findingsRaised}`],
  ["Notes", (row) => String(row.notes)],
  ["Refusals", (row) => String(row.refusals)],
  ["Noops", (row) => String(row.noops)],
  ["Posts", (row) => String(row.posts)],
  ["Reputation", (row) => String(row.reputation)],
  ["Brier", ({ brier, coverage }) => (brier === null ? "–" : `${brier.toFixed(3)} over ${percent(coverage)}`)],
];

export const SOURCE_COLUMNS: [heading: string, cell: (row: SourceRecord) => string][] = [
  ["Source", ({ source, scripted }) => (scripted ? `${source} (scripted)` : source)],
  ["Outcomes", (row) => String(row.outcomes)],
  ["Accuracy", (row) => percent(row.accuracy)],
  ["Mean confidence", (row) => percent(row.meanConfidence)],
  ["Brier", (row) => row.brier.toFixed(3)],
  ["Calibrated", (row) => (row.calibrated ? "yes" : "no")],
];

/** `what` is the id of the thing counted, or for one that has none the number of its entry. */
type Deed = [by: Author | null | undefined, name: keyof TrackRecord, what: string | number];
type Count = [by: Deed[0], name: keyof TrackRecord, count: number];

export function trustTableOf(state: State): TrustTable {
  const counts = [...deedCounts(state), ...uncountedDeeds(state).map(([by, name]): Count => [by, name, 1])];
  return {
    agents: tally(state, counts, "agent"),
    families: tally(state, counts, "family"),
    sources: sourceRecords(state),
  };
}

/** Each thing that the table counts. It walks the whole log. */
export function deedsOf(state: State, entries = subjectsEntries(state)): Deed[] {
  const logged = entries.flatMap((entry) => deedsIn(entry).map((deed): Deed => [entry.by, ...deed]));
  return [...logged, ...uncountedDeeds(state)];
}

/** These have no running count, since they depend on what has happened since: to the roster, or to the finding. */
function uncountedDeeds(state: State): Deed[] {
  const refusals = state.worked
    .entries()
    .flatMap(([tx, { attempts }]) =>
      attempts
        .filter(({ outcome }) => outcome === "refused")
        .map(({ agent }): Deed => [authorOf(state, agent), "refusals", Number(tx)]),
    );
  const upheld = state.findings
    .values()
    .filter(
      ({ id, status }) => status !== "dismissed" && state.findings.history(id).some((was) => was.status === "upheld"),
    )
    .map(({ id, raised }): Deed => [raised.by, "findingsUpheld", id]);
  return [...refusals, ...upheld];
}

function tally(state: State, counts: Count[], per: "agent" | "family"): TrustRow[] {
  const rows = new Map<string, TrackRecord & { id: string; label: string; agents: Set<string> }>();
  for (const [by, name, count] of counts) {
    if (!by) continue;
    const id = by[per];
    const row = rows.get(id) ?? { id, label: labelOf({ ...by, agent: id }), ...NO_RECORD, agents: new Set() };
    row.agents.add(by.agent);
    row[name] += count;
    rows.set(id, row);
  }
  return [...rows.values()]
    .map(({ agents, ...row }) => ({ ...row, ...recordOf(state, ...agents) }))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}
