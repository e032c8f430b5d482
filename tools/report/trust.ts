import { type SourceRecord, sourceRecords } from "../consensus/calibration.ts";
import type { Author } from "../core/generated/types.ts";
import { authorOf, labelOf } from "../core/people.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";
import { workByTransaction } from "../planner/logged-work.ts";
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
type Deed = [by: Author | null | undefined, count: keyof TrackRecord, what: string | number];

export function trustTableOf(state: State): TrustTable {
  const deeds = deedsOf(state);
  return {
    agents: tally(state, deeds, "agent"),
    families: tally(state, deeds, "family"),
    sources: sourceRecords(state),
  };
}

export function deedsOf(state: State): Deed[] {
  const refusals = [...workByTransaction(state)].flatMap(([tx, { attempts }]) =>
    attempts
      .filter(({ outcome }) => outcome === "refused")
      .map(({ agent }): Deed => [authorOf(state, agent), "refusals", tx]),
  );
  const upheld = state.findings
    .values()
    .filter(
      ({ id, status }) => status !== "dismissed" && state.findings.history(id).some((was) => was.status === "upheld"),
    )
    .map(({ id, raised }): Deed => [raised.by, "findingsUpheld", id]);
  return [...subjectsEntries(state).flatMap(deedsIn), ...refusals, ...upheld];
}

function deedsIn({ kind, id, seq, by, effects }: LedgerEntry): Deed[] {
  const deeds: Deed[] = [];
  const count = (name: keyof TrackRecord, what = id ?? seq): void => void deeds.push([by, name, what]);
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

function tally(state: State, deeds: Deed[], per: "agent" | "family"): TrustRow[] {
  const rows = new Map<string, TrackRecord & { id: string; label: string; agents: Set<string> }>();
  for (const [by, count] of deeds) {
    if (!by) continue;
    const id = by[per];
    const row = rows.get(id) ?? { id, label: labelOf({ ...by, agent: id }), ...NO_RECORD, agents: new Set() };
    row.agents.add(by.agent);
    row[count] += 1;
    rows.set(id, row);
  }
  return [...rows.values()]
    .map(({ agents, ...row }) => ({ ...row, ...recordOf(state, ...agents) }))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}
