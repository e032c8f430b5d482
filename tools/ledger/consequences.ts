import { allPools, poolsExpired, poolsOn } from "../consensus/due.ts";
import { constrainerContextOf, settlePool } from "../consensus/settle.ts";
import { reopenOnLapse } from "../conveyor/reopen.ts";
import { settleIdea } from "../conveyor/settle.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { forLog } from "../core/messages.ts";
import { snapshotPath } from "../core/replay.ts";
import { settleThread } from "../referee/settle.ts";
import { threadsWithDeadlines } from "../referee/state.ts";
import type { Effect, LedgerContext, LedgerEntry } from "./changes.ts";
import { lapsedOn } from "./citations.ts";
import type { Transaction } from "./transaction.ts";

/** What follows from a transaction's records and from the clock, though nobody asked for it. */
export function drawConsequences(tx: Transaction): void {
  keepSnapshots(tx);
  const policyChanged = tx.entries.some(({ kind }) => kind === "policy" || kind === "upgrade");
  settleThreads(tx, policyChanged);
  settleDecisions(tx);
  reopenWhatLapsed(tx);
  // A key that comes or goes can complete a draft, or leave it incomplete.
  const libraryChanged =
    tx.rules.references &&
    tx.entries.some(({ kind }) => kind === "library" || kind === "reference" || kind === "redact");
  const ideas = policyChanged || libraryChanged ? tx.state.ideas.values() : tx.state.ideas.pick(subjectsOf(tx.entries));
  for (const idea of ideas) enterConsequence(tx, idea.id, (context) => settleIdea(idea.id, context));
}

/** A claim that rises or falls takes with it the claims that use it, in whichever thread they are. */
function settleThreads(tx: Transaction, all: boolean): void {
  const { threads, claims, usedBy } = tx.state;
  const usersOf = (entries: LedgerEntry[]): string[] =>
    claims.pick(movedClaims(entries).flatMap((id) => usedBy.get(id) ?? [])).map(({ thread }) => thread);
  const written = effectsOf(tx.entries).flatMap((effect) => ("thread" in effect ? effect.thread : []));
  const due = new Set([
    ...(all ? threads.values().map(({ id }) => id) : written),
    ...usersOf(tx.entries),
    ...threadsWithDeadlines(tx.state),
  ]);
  // A set's iteration takes in what is added meanwhile, so this ends when no thread is left unsettled.
  for (const id of due) {
    due.delete(id);
    const since = tx.entries.length;
    enterConsequence(tx, id, (context) => settleThread(id, context));
    for (const other of usersOf(tx.entries.slice(since))) if (other !== id) due.add(other);
  }
}

/** A signal settles its own pool as it lands. Policy, the roster, a redaction and the clock can unsettle any. */
function settleDecisions(tx: Transaction): void {
  const { state, entries } = tx;
  const all = entries.some(({ kind }) => kind === "policy" || kind === "person" || kind === "departure");
  const redacted = entries.flatMap((entry) => (entry.kind === "redact" ? poolsOn(state, entry.data.file) : []));
  const due = all ? allPools(state) : [...redacted, ...poolsExpired(tx.before, tx.now)];
  for (const pool of new Set(due))
    enterConsequence(tx, pool, (context) => settlePool(constrainerContextOf(context), pool, context.record));
}

/** An anchor may cite any of the decisions that went before the one that stands. */
function supersededDecisions({ state, entries }: Transaction): Set<string> {
  const ids = new Set(effectsOf(entries).flatMap((effect) => (effect.type === "decision" ? effect.supersedes : [])));
  for (const id of ids) for (const earlier of state.decisions.get(id)?.supersedes ?? []) ids.add(earlier);
  return ids;
}

function reopenWhatLapsed(tx: Transaction): void {
  const lapsed = lapsedOn(tx, new Set([...movedClaims(tx.entries), ...supersededDecisions(tx)]));
  for (const subject of subjectsOf(lapsed)) {
    enterConsequence(tx, subject, (context) => {
      for (const { id, fault } of lapsed.filter((anchor) => anchor.subject === subject))
        context.record({ type: "lapse", anchor: id, fault: forLog(tx.rules, fault) });
      const idea = tx.state.ideas.get(subject);
      if (idea) reopenOnLapse(idea, context);
    });
  }
}

function movedClaims(entries: LedgerEntry[]): string[] {
  return effectsOf(entries).flatMap((effect) => (effect.type === "claim-status" ? effect.claim : []));
}

function effectsOf(entries: LedgerEntry[]): Effect[] {
  return entries.flatMap(({ effects }) => effects);
}

function subjectsOf(things: { subject: string }[]): string[] {
  return [...new Set(things.map(({ subject }) => subject))];
}

function enterConsequence(tx: Transaction, subject: string, rule: (context: LedgerContext) => void): void {
  tx.enter({ kind: "consequence", id: null, subject, data: {}, measured: {}, files: {} }, null, rule);
}

/** The page that a `refetch` was served becomes evidence, so that the anchor can be judged again when the page is gone. So do a figure's rows. */
function keepSnapshots(tx: Transaction): void {
  const digests = Object.values(tx.used.replays).flatMap(({ snapshot }) => snapshot ?? []);
  const files = Object.fromEntries(
    digests
      .filter((digest) => !tx.state.files.get(snapshotPath(digest)))
      .map((digest) => [snapshotPath(digest), digest]),
  );
  if (digests.length)
    tx.enter({ kind: "consequence", id: null, subject: LEDGER_SUBJECT, data: {}, measured: {}, files }, null);
}

/** The file that the last entry had fetched. It lands at once, so that a later record of the submission can name it. */
export function fileFetched(tx: Transaction): void {
  const fetched = tx.entries.at(-1)?.effects.find((effect) => effect.type === "source");
  if (!fetched || tx.state.files.get(fetched.file) || fetched.origin !== "fetched") return;
  const files = { [fetched.file]: fetched.sha256 };
  tx.enter({ kind: "consequence", id: null, subject: LEDGER_SUBJECT, data: {}, measured: {}, files }, null);
}
