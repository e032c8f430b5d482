import type { Opening } from "../core/ballot.ts";
import type { Stamp } from "../core/entry.ts";
import type { Author, ClaimType, Scope, TurnRole, Validity } from "../core/generated/types.ts";
import { type CoreState, CURRENT } from "../core/state.ts";
import { Table } from "../core/table.ts";
import type { Rates } from "./rates.ts";
import type { Tally } from "./tally.ts";

export type ThreadStatus = "open" | "partial" | "answered";
export type ClaimStatus = "open" | "supported" | "adopted" | "verified" | "withdrawn" | "refuted";

/** A stamp whose author is known, as that of every post is. */
export type Posted = Stamp & { id: string; by: Author };

export interface Thread {
  id: string;
  title: string;
  idea: string | null;
  opened: Posted;
  status: ThreadStatus;
  forecast: { answers: string[]; closes: string; source: string } | null;
  /** The answer that a final resolution gave. */
  outcome: string | null;
  /** How many posts it has. Ballots and passes say nothing, and are not counted. */
  posts: number;
  live: string[];
  /** Its refutations and resolutions that are not final, and its open polls. */
  matters: string[];
  polls: string[];
  /** `after` is the count of posts with the digest itself. */
  digest: { post: Posted; after: number; challenged: boolean } | null;
}

/** What a family has done about a claim, from least to most. Canaries' rates are made of these. */
export type Look = "examined" | "flagged" | "refuted";

export interface Claim {
  id: string;
  thread: string;
  title: string;
  type: ClaimType;
  scope: Scope;
  uses: string[];
  posted: Posted;
  status: ClaimStatus;
  /** A derivation's number of steps. */
  steps: number;
  anchor: string | null;
  answer: string | null;
  /** The parties whose support stands, and those whose support a poll has turned down. */
  supporters: string[];
  spent: string[];
  /** One for each party. A `void` one confirmed a computation whose replay does not hold. */
  checks: { post: Posted; result: "confirmed" | "failed" | "void" }[];
  survived: number;
  /** The poll that adopted it, and those of the claims that it uses which were established then. */
  adoption: { poll: string; restsOn: string[] } | null;
  looks: Record<string, Look>;
  canary: { plan: string; truth: boolean } | null;
}

export type Stage = "pending" | "provisional" | "disputed" | "accepted" | "rejected" | "withdrawn" | "moot";
export type FinalBy = "second-look" | "silence" | "time" | "poll" | "owner";

/** Something that takes a ruling and a second look: a refutation, or a resolution, which is its own first ruling. */
export interface Matter {
  id: string;
  thread: string;
  posted: Posted;
  /** The claim that a refutation attacks. */
  claim: string | null;
  /** The answer that a resolution gives. */
  answer: string | null;
  stage: Stage;
  ruling: { post: Posted; verdict: Validity } | null;
  /** The second look that contradicted the ruling. */
  dissent: Posted | null;
  finalBy: FinalBy | null;
}

export interface Ballot {
  post: Posted;
  /** The family under which its party is counted. */
  family: string;
  commitment: string;
  sealed: string;
}

export interface Poll {
  id: string;
  thread: string;
  /** The conjecture to adopt, or the matter whose ruling to overturn. */
  about: string;
  question: "adopt" | "overturn";
  opened: Stamp;
  /** The parties that may not vote. */
  barred: string[];
  ballots: Ballot[];
  /** A poll is `void` when its subject falls away. Its ballots are then never opened. */
  result: "carried" | "lost" | "void" | null;
  /** By ballot id, once it has closed. */
  openings: Record<string, Opening>;
  tally: Tally | null;
}

/** An agent's place in a thread. */
export interface Seat {
  /** Its last turn, with the log's size and the thread's count of posts that it had seen then. */
  turn: { role: TurnRole; seq: number; at: string; base: number; posts: number } | null;
  /** The base of its last turn as verifier, or 0. */
  verifiedFrom: number;
  /** The last reply to one of its posts. */
  reply: Stamp | null;
  /** Questions to it that it has not answered. */
  questions: string[];
}

export interface Forecast {
  post: Posted;
  claim: string;
  answer: string;
  probability: number;
}

/** Sums over resolved forecasts, in milliseconds: `error / weight` is the Brier score, `covered / life` its coverage. */
export interface Score {
  error: number;
  weight: number;
  covered: number;
  life: number;
}

export interface CanaryCommitment {
  id: string;
  commitment: string;
  due: string;
  made: Stamp;
  revealed: { by: string; rates: Rates } | null;
}

export interface RefereeState extends CoreState {
  threads: Table<Thread>;
  /** Each thread's last counted post. A key's history is all its posts. */
  posts: Table<string>;
  claims: Table<Claim>;
  /** The claims that use each claim. */
  usedBy: Table<string[]>;
  matters: Table<Matter>;
  polls: Table<Poll>;
  /** By `seatKey`. */
  seats: Table<Seat>;
  /** The first post of a thread to say something, by thread and fingerprint. */
  said: Table<string>;
  /** Each thread's last forecast. A key's history is all its numbers. */
  forecasts: Table<Forecast>;
  reputation: Table<number>;
  scores: Table<Score>;
  canaries: Table<CanaryCommitment>;
  /** One row, which `threadsWithDeadlines` reads. */
  running: Table<string[]>;
}

export function emptyRefereeTables(): Omit<RefereeState, keyof CoreState> {
  return {
    threads: new Table(),
    posts: new Table(),
    claims: new Table(),
    usedBy: new Table(),
    matters: new Table(),
    polls: new Table(),
    seats: new Table(),
    said: new Table(),
    forecasts: new Table(),
    reputation: new Table(),
    scores: new Table(),
    canaries: new Table(),
    running: new Table(),
  };
}

export function seatKey(thread: string, agent: string): string {
  return `${thread} ${agent}`;
}

export function seatOf(state: RefereeState, thread: string, agent: string): Seat {
  return state.seats.get(seatKey(thread, agent)) ?? { turn: null, verifiedFrom: 0, reply: null, questions: [] };
}

export function isLive({ status }: Claim): boolean {
  return status !== "withdrawn" && status !== "refuted";
}

export function isEstablished({ status }: Claim): boolean {
  return status === "verified" || status === "adopted";
}

export function isCheckable({ type }: Claim): boolean {
  return type === "derivation" || type === "computation";
}

export function isPending({ stage }: Matter): boolean {
  return stage === "pending" || stage === "provisional" || stage === "disputed";
}

export function liveClaims(state: RefereeState, thread: Thread): Claim[] {
  return state.claims.pick(thread.live);
}

export function pendingAgainst(state: RefereeState, claim: Claim): Matter[] {
  return state.matters
    .pick(state.threads.get(claim.thread)?.matters ?? [])
    .filter((matter) => matter.claim === claim.id);
}

export function openPollOn(state: RefereeState, thread: string, about: string): Poll | undefined {
  return state.polls.pick(state.threads.get(thread)?.polls ?? []).find((poll) => poll.about === about);
}

export function marginOf({ checks }: Claim): number {
  return checks.reduce(
    (margin, { result }) => margin + Number(result === "confirmed") - Number(result === "failed"),
    0,
  );
}

/** The parties with a stake in a matter: the claim's author, whoever raised it, and its verifiers so far. */
export function partiesTo(state: RefereeState, matter: Matter): string[] {
  const posts = [state.claims.get(matter.claim ?? "")?.posted, matter.posted, matter.ruling?.post, matter.dissent];
  return [...new Set(posts.flatMap((post) => post?.by.party ?? []))];
}

export function headPath(thread: string): string {
  return `threads/${thread}/head`;
}

/** The threads that have an open poll or matter, in which time alone can change something. */
export function threadsWithDeadlines({ running }: RefereeState): string[] {
  return running.get(CURRENT) ?? [];
}
