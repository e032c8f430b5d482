import type { Stamp } from "../core/entry.ts";
import type { FigureField, GateStatus, MilestoneField, Role, Severity } from "../core/generated/types.ts";
import { own } from "../core/json.ts";
import type { CoreState } from "../core/state.ts";
import { Table } from "../core/table.ts";
import type { CatalogueName, Work } from "../core/works.ts";
import type { SourceRequest } from "./source-requests.ts";
import type { Test } from "./tests/state.ts";

export type Lifecycle = "seed" | "developing" | "proposal-ready" | "parked" | "killed";

/**
 * `open` and `answered` await a ruling. A `note` had no anchor that held, and counts for nothing. A `doubt` is a
 * FATAL or REFRAME that moves no gate either, but stays in view until an owner dismisses it or it is `withdrawn`.
 */
export type FindingStatus = "note" | "open" | "upheld" | "answered" | "dismissed" | "resolved" | "doubt" | "withdrawn";

export interface Finding {
  id: string;
  idea: string;
  severity: Severity;
  gate: string | null;
  summary: string;
  status: FindingStatus;
  anchor: string | null;
  /** The anchor on which it was dismissed or resolved. */
  closedOn: string | null;
  raised: Stamp;
  /** A judge of the author's family would not uphold it, so only a third family or an owner can close it. */
  isReferred?: true;
}

export interface Gate {
  status: GateStatus;
  anchor: string | null;
  /** The tests that it rests on, in place of an anchor. */
  tests?: string[];
}

/** A row of the feasibility table. With no anchor it is a TODO. */
export interface Row {
  item: string;
  anchor: string | null;
  /** The design's test that it names. The row is closed for as long as that test is passed. */
  test?: string;
}

export interface DraftMeasure {
  sections: { heading: string; written: boolean; todo: boolean; pictures?: string[] }[];
  /** The anchored numbers that it quotes, such as `Exposure.ks`. */
  quotes: string[];
  /** The keys that it cites. Rules 1 does not list them. */
  cites?: string[];
  /** The names of the figures that it places, if it places any. */
  figures?: string[];
}

export interface Figure extends FigureField {
  /** The file that keeps the rows which its code printed. */
  rows: string;
  shift: Stamp;
}

/** Why an idea is parked or killed: anchored findings and gates, or an owner's word. */
export type Cause =
  | { by: "ruling"; findings: string[]; gates: string[]; anchors: string[]; test?: string }
  | { by: "owner"; reason: string };

/** The yield breaker's count of review that finds nothing. */
export interface Review {
  /** Where each fruitless round in a row began. */
  dryRounds: number[];
  paused: boolean;
  pauses: number;
  idleRulings: number;
  stalled: boolean;
}

export type Milestone = MilestoneField & { name: string };

/** A request for HEAVY time. */
export interface Pilot {
  /** The shift or the owner's record that asked. */
  request: string;
  task: string;
  hours: number;
}

/** An idea's place in the portfolio. It orders the queue, and no rule that moves a gate or a lifecycle reads it. */
export interface Rating {
  elo: number;
  /** The freeze that `met` and `advice` are about. */
  design: number;
  /** The ideas that this design has been compared with. */
  met: string[];
  advice: { to: "park" | "keep"; record: string } | null;
}

export interface RequestAnswer {
  request: string;
  done: boolean;
  shift: string;
}

/** A worker's question for the owner. Its words are in its shift's `asks`. */
export interface Question {
  id: string;
  /** An idea, or `ledger`. */
  subject: string;
  asked: Stamp;
  index: number;
  /** The owner's record that last answered it. */
  answer: string | null;
}

export interface Idea {
  id: string;
  title: string;
  dependsOn: string[];
  proposed: Stamp;
  lifecycle: Lifecycle;
  cause: Cause | null;
  /** R5 promoted this design. It outlasts parking, so that a reopened idea returns to where it was. */
  promoted: boolean;
  /** The last entry to rewrite, freeze or unfreeze the design. */
  designAt: number;
  /** R3's freeze of the present design. */
  frozen: (Stamp & { sha256: string }) | null;
  /** The present design's tests. Null for a design that is not frozen, or was frozen under rules that have none. */
  tests: Test[] | null;
  /** The tests of each earlier design, with their results. */
  earlierTests: Test[][];
  /** The entry at which an owner approved the present tests, or 0. */
  approvedAt: number;
  /** Some shift on this design was decided under `minds: agent`. */
  sharedFamily: boolean;
  /** The blocked R3 shifts since the design last changed, or an owner last acted on them. */
  blockedDesigns: number[];
  /** The last ruling on this design to ask for data, or 0. */
  dataAskedAt: number;
  /** An owner's edit or an upgrade unfroze the design, so R3 may freeze it as it stands. */
  ownersDesign: boolean;
  repairs: number;
  needsData: boolean;
  /** The last entry to bring new evidence, or 0. */
  freshAt: number;
  gates: Record<string, Gate>;
  findings: string[];
  /** Each role's last shift that delivered, and its last that was blocked. */
  last: Partial<Record<Role, Stamp>>;
  blocked: Partial<Record<Role, Stamp>>;
  table: Row[];
  /** The last entry to change the table, or 0. */
  tableAt: number;
  draft: (DraftMeasure & { sha256: string; written: Stamp }) | null;
  /** The latest figure of each name. They outlast a design, as the draft does. */
  figures?: Figure[];
  /** The digests of the drafts that this design's panels have read. */
  panels: string[];
  /** The score of this design's last panel. */
  score: number | null;
  /** A doubt or a low score has bought this design its one further draft and panel. */
  hadSecondChance: boolean;
  /** The digest of a draft that an owner has accepted as it is. */
  accepted: string | null;
  /** The owners' requests and panels' notes that R7 has yet to answer, by id. */
  owed: string[];
  /** R7's last answer to each request that has not been withdrawn. One that is not done is back with its owner. */
  answers: RequestAnswer[];
  /** The last entry at which an owner answered or guided it, or 0. */
  steeredAt: number;
  review: Review;
  /** A champion's milestones, soonest first. */
  contract: Milestone[] | null;
  pilot: Pilot | null;
}

/** A file whose origin is known. Any other evidence file is an agent's own work. */
export interface Sourced {
  /** Its path, or the digest of an input in the host's cache. */
  file: string;
  origin: "owner" | "fetched";
  sha256: string;
  bytes: number | null;
  from: string | null;
  url: string | null;
}

/** A work as the catalogue that confirmed it describes it. */
export interface Reference {
  key: string;
  catalogue: CatalogueName;
  work: Work;
}

export interface ConveyorState extends CoreState {
  ideas: Table<Idea>;
  findings: Table<Finding>;
  /** The evidence files that belong to each idea. A folder may hold some before its idea exists. */
  evidence: Table<string[]>;
  /** R0's last shift that `delivered`, and its last that was `blocked`. */
  coverage: Table<Stamp>;
  /** One row, whose history is the role of every shift. */
  shifts: Table<Role>;
  ratings: Table<Rating>;
  /** By `file`. */
  sources: Table<Sourced & { landed: Stamp }>;
  /** By key. */
  references: Table<Reference>;
  /** The keys in each file of the owner's library, by its path. */
  libraries: Table<string[]>;
  questions: Table<Question>;
  /** By idea, or under `ledger`: the owners' guidance and answers that stand, and the shifts whose caveats do. */
  guidance: Table<string[]>;
  caveats: Table<string[]>;
  /** The escalations that await another source, by idea, or under `ledger` for those of none. */
  requests: Table<SourceRequest[]>;
}

export function emptyConveyorTables(): Omit<ConveyorState, keyof CoreState> {
  return {
    ideas: new Table(),
    findings: new Table(),
    evidence: new Table(),
    coverage: new Table(),
    shifts: new Table(),
    ratings: new Table(),
    sources: new Table(),
    references: new Table(),
    libraries: new Table(),
    questions: new Table(),
    guidance: new Table(),
    caveats: new Table(),
    requests: new Table(),
  };
}

export const FRESH_REVIEW: Review = { dryRounds: [], paused: false, pauses: 0, idleRulings: 0, stalled: false };

/** An idea that is known to exist. */
export function ideaOf(state: ConveyorState, id: string): Idea {
  const idea = state.ideas.get(id);
  if (!idea) throw new Error(`there is no idea ${id}`);
  return idea;
}

export function gateOf(idea: Idea, name: string): Gate {
  return own(idea.gates, name) ?? { status: "open", anchor: null };
}

export function findingsOf(state: ConveyorState, idea: Idea): Finding[] {
  return idea.findings.flatMap((id) => state.findings.get(id) ?? []);
}

export function awaitsRuling({ status }: Finding): boolean {
  return status === "open" || status === "answered";
}

/** A finding stands from its landing until it is dismissed or resolved. */
export function stands(finding: Finding): boolean {
  return awaitsRuling(finding) || finding.status === "upheld";
}

export function blocks(finding: Finding): boolean {
  return stands(finding) && finding.severity !== "CORRECTION";
}

export function doubtsOf(state: ConveyorState, idea: Idea): Finding[] {
  return findingsOf(state, idea).filter(({ status }) => status === "doubt");
}

/** It had no anchor that held, so nobody rules on it. */
export function isUnanchored({ status }: Finding): boolean {
  return status === "note" || status === "doubt" || status === "withdrawn";
}

/** The requests that R7 has answered without doing. */
export function undoneRequests({ answers }: Idea): string[] {
  return answers.flatMap(({ request, done }) => (done ? [] : request));
}

export function isLive({ lifecycle }: Idea): boolean {
  return lifecycle === "seed" || lifecycle === "developing";
}

export function ranSince(idea: Idea, role: Role, seq: number): boolean {
  return (idea.last[role]?.seq ?? -1) > seq;
}

export function ranOnThisDesign(idea: Idea, role: Role): boolean {
  return idea.frozen !== null && ranSince(idea, role, idea.frozen.seq);
}

/** Rows are matched by item, in any letter case. */
export function rowOf(idea: Idea, item: string): Row | undefined {
  return idea.table.find((row) => row.item.toLowerCase() === item.toLowerCase());
}

export function ideaPath(id: string): string {
  return `ideas/${id}/idea.md`;
}

export function draftPath(id: string): string {
  return `ideas/${id}/draft.md`;
}
