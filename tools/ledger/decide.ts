import { deliveriesOf } from "../conveyor/deliveries.ts";
import type { UnsealRequest } from "../core/ballot.ts";
import { hasErrors } from "../core/diagnostic.ts";
import { FORMAT } from "../core/entry.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import type { Lookup } from "../core/lookups.ts";
import { authorOf } from "../core/people.ts";
import type { Observed, ReplayRequest } from "../core/replay.ts";
import { policyOf } from "../core/state.ts";
import { isBefore } from "../core/time.ts";
import type { LedgerChange, LedgerEntry, LedgerSubmission } from "./changes.ts";
import { drawConsequences, fileFetched } from "./consequences.ts";
import { decideChange } from "./kinds.ts";
import { isHostsOwnWork } from "./offer.ts";
import { placementProblem } from "./placement.ts";
import { signaturePath, submissionDigest } from "./signatures.ts";
import { badSignature, demandToSpeakFor, standingOf, strangerProblem } from "./standing.ts";
import type { State } from "./state.ts";
import { type Objection, Transaction } from "./transaction.ts";

export type TransactionResult =
  /** `after` is a fork, for reading until the state itself moves on. With nothing to record there are no entries. */
  | { result: "landed"; entries: LedgerEntry[]; objections: Objection[]; after: State }
  | { result: "refused" | "waiting"; objections: Objection[] }
  | { result: "needs"; replays: ReplayRequest[]; ballots: UnsealRequest[]; lookups: Lookup[] };

/**
 * Judges a submission. It touches no file, clock, process or random number, and leaves the state as it was:
 * the same arguments give the same entries on every machine, which is what `verify` checks.
 */
export function decide(state: State, submission: LedgerSubmission, observed: Observed, now: string): TransactionResult {
  const digest = submissionDigest(submission);
  const standing = standingOf(state, submission, digest);
  const isBehind = isBefore(now, state.at) && !submission.changes.some(({ kind }) => kind === "clock");
  const tx = new Transaction(state, submission, standing, observed, isBehind ? state.at : now);
  open(tx, digest);
  for (const change of submission.changes) enterChange(tx, change);
  drawConsequences(tx);
  return conclude(tx);
}

function open(tx: Transaction, digest: string): void {
  const { changes, ...envelope } = tx.submission;
  const data = { ...envelope, format: FORMAT, digest, standing: tx.standing, observed: tx.used };
  tx.enter({ kind: "submission", id: null, subject: LEDGER_SUBJECT, data, measured: {}, files: {} }, null);
  for (const { agent } of envelope.signatures) {
    if (!tx.standing.signers.includes(agent)) tx.object("error", signaturePath(agent), "", badSignature(agent));
  }
  const stranger = strangerProblem(tx.standing, envelope.authority);
  if (stranger) tx.object("error", firstPath(tx), "", stranger);
}

function enterChange(tx: Transaction, change: LedgerChange): void {
  const named = "agent" in change.data ? change.data.agent : undefined;
  const agent = named ?? deliveriesOf(tx.submission).shiftOf(change.source?.path ?? "")?.data.agent;
  tx.enter(change, (agent && authorOf(tx.state, agent)) || null, (context) => {
    const misplaced = placementProblem(change, context);
    if (misplaced) context.refuse("", misplaced);
    // The rule runs even so, in order that every reason is given at once.
    if (named) demandToSpeakFor(named, context);
    decideChange(change, context);
  });
  if (change.kind === "source") fileFetched(tx);
}

function conclude(tx: Transaction): TransactionResult {
  if (tx.needs.size || tx.sealed.size || tx.lookups.size) return askForObservations(tx);
  const { objections } = tx;
  if (hasErrors(objections)) return { result: "refused", objections };
  if (objections.some(({ level }) => level === "wait")) return { result: "waiting", objections };
  return { result: "landed", entries: tx.entries.length > 1 ? tx.chained() : [], objections, after: tx.state };
}

/** Rules about who may write what. They do not depend on any replay, and spare a stranger's code from being run. */
const BEFORE_REPLAY = ["unknown-sender", "not-your-agent", "bad-signature", "new-person", "limit"];

function askForObservations(tx: Transaction): TransactionResult {
  const { anchors } = policyOf(tx.before).limits;
  const asked = tx.needs.size + tx.lookups.size + Object.keys({ ...tx.used.replays, ...tx.used.lookups }).length;
  if (!isHostsOwnWork(tx.submission.authority) && asked > anchors) {
    const mend = "Split it into several, or ask an owner to raise `limits.anchors` in ledger.yaml.";
    tx.object("error", firstPath(tx), "", {
      rule: "limit",
      message: `this submission has over ${anchors} anchors`,
      mend,
    });
  }
  const objections = tx.objections.filter(({ rule }) => BEFORE_REPLAY.includes(rule));
  if (objections.length) return { result: hasErrors(objections) ? "refused" : "waiting", objections };
  // What is looked up may be an input of the code, or refuse the submission, so no code runs until that is known.
  const replays = tx.lookups.size ? [] : [...tx.needs.values()];
  return { result: "needs", replays, ballots: [...tx.sealed.values()], lookups: [...tx.lookups.values()] };
}

function firstPath(tx: Transaction): string {
  return tx.submission.changes[0]?.source?.path ?? "";
}
