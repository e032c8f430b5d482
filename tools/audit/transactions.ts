// Every transaction decided again, on the state that the ones before it give.

import { inputsOf } from "../core/inputs.ts";
import { type LoggedRun, type Replay, type ReplayRequest, snapshotPath } from "../core/replay.ts";
import { findRuleSet } from "../core/rule-sets.ts";
import { rulesOf } from "../core/state.ts";
import { apply } from "../ledger/apply.ts";
import { auditTransaction, replaysOf } from "../ledger/audit.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { genesisEntry } from "../ledger/genesis.ts";
import { fold, type State } from "../ledger/state.ts";
import { canonicalJson } from "../log/canonical-json.ts";
import { replay } from "../observer/replay.ts";
import { counting } from "../progress/steps.ts";
import { isPastBackstop } from "../sandbox/backstop.ts";
import type { ReadFiles } from "../store/log-files.ts";
import { transactionsOf } from "../store/log-files.ts";
import { cached } from "../web/cache.ts";
import { type Flaw, flawInEntry } from "./flaw.ts";
import { type Agreement, agreementOf, endedByClock, type HostLimit, hostLimitOf } from "./same-run.ts";

/** A run of an anchor's code, as the host says that it went. */
export interface LoggedReplay {
  seq: number;
  request: ReplayRequest;
  logged: Replay | undefined;
  limit: HostLimit;
}

export function decideAgain(
  entries: LedgerEntry[],
  withReplays: boolean,
): { state: State; replays: LoggedReplay[] } | Flaw {
  const [genesis] = entries;
  if (!genesis || !isGenesis(genesis)) return flawInEntry(0, "decision", "it is not the entry that opens a log");
  const state = fold([genesis]);
  const replays: LoggedReplay[] = [];
  for (const logged of counting("Deciding each transaction again", transactionsOf(entries.slice(1)))) {
    const fault = auditTransaction(state, logged);
    if (fault)
      return flawInEntry(fault.seq, "decision", `${fault.message} (in the transaction that entry ${state.size} opens)`);
    const [opening] = logged;
    if (withReplays && opening?.kind === "submission" && Object.keys(opening.data.observed.replays).length > 0) {
      const { observed } = opening.data;
      replays.push(
        ...replaysOf(state, logged).map((request) => ({
          seq: opening.seq,
          request,
          logged: observed.replays[request.key],
          limit: hostLimitOf(request.runtime === "javascript", rulesOf(state)),
        })),
      );
    }
    for (const entry of logged) apply(state, entry);
  }
  return { state, replays };
}

function isGenesis(entry: LedgerEntry): boolean {
  if (entry.kind !== "genesis") return false;
  return canonicalJson(entry) === canonicalJson(genesisEntry(entry.data, entry.at, findRuleSet(entry.data.rules)));
}

/**
 * Runs each again. A `refetch` reads its snapshot. One whose input is redacted, or only in the host's cache, cannot be run.
 * `run` counts those that were confirmed or refuted, and `timed` those that a clock left open, each with a warning.
 */
export async function runAgain(
  read: ReadFiles,
  replays: readonly LoggedReplay[],
): Promise<{ flaws: Flaw[]; run: number; timed: number }> {
  const done = new Map<string, Replay>();
  const flaws: Flaw[] = [];
  let [run, timed] = [0, 0];
  for (const { seq, request, logged, limit } of counting("Replaying anchors", replays)) {
    // A page that was not served left no snapshot, and only the network could say why.
    if (request.anchor.kind === "refetch" && !logged?.snapshot) continue;
    if (inputsOf(request.anchor).some(({ sha256, url }) => sha256 && !url && !cached(sha256))) continue;
    const paths = [...Object.keys(request.files), ...(logged?.snapshot ? [snapshotPath(logged.snapshot)] : [])];
    const files = new Map(
      read(paths).flatMap((bytes, index) => (bytes ? [[paths[index] as string, bytes] as const] : [])),
    );
    if (files.size < paths.length) continue;
    const key = `${request.key} ${logged?.snapshot} ${logged?.seed}`;
    const hostTimedOut = logged !== undefined && endedByClock(logged.run, limit);
    const again = done.get(key) ?? (await replayHere(request, files, hostTimedOut, logged?.seed));
    if (again !== "unfinished") done.set(key, again);
    const code = request.anchor.code ?? "the snapshot";
    const agreement =
      again === "unfinished" ? "timed" : logged ? agreementOfReplays(logged, again, limit) : "different";
    if (agreement === "timed") timed += 1;
    else run += 1;
    if (agreement === "timed" && logged) flaws.push(timedWarning(seq, code, logged, again));
    if (agreement !== "different") continue;
    const message = `${code} does not do what the log says: here it gives ${canonicalJson(again)}`;
    const mend = "If its runtime is not pinned, try one more like the host's. If not, the host logged a false replay.";
    flaws.push(flawInEntry(seq, "replay", message, mend));
  }
  return { flaws, run, timed };
}

/** Code that timed out on the host may be code that never ends, which must not keep the ledger from verifying. */
async function replayHere(
  request: ReplayRequest,
  files: ReadonlyMap<string, Uint8Array>,
  hostTimedOut: boolean,
  seed: string | undefined,
): Promise<Replay | "unfinished"> {
  try {
    return { ...(await replay(request, files, seed)), page: undefined };
  } catch (error) {
    if (hostTimedOut && isPastBackstop(error)) return "unfinished";
    throw error;
  }
}

function agreementOfReplays(logged: Replay, here: Replay, limit: HostLimit): Agreement {
  if (logged.snapshot !== here.snapshot || String(logged.fingerprints) !== String(here.fingerprints))
    return "different";
  if (!logged.emptied || !here.emptied) return agreementOfTests(logged, here, limit);
  const emptied = agreementOf(logged.emptied, here.emptied, limit);
  // What a process read is worked out from its runs on emptied inputs, so it is as uncertain as they are.
  const comparable = (run: LoggedRun): LoggedRun =>
    emptied === "timed" && limit === "clock" && run.ended === "printed" ? { ...run, read: [] } : run;
  return worstOf([agreementOf(comparable(logged.run), comparable(here.run), limit), emptied]);
}

function agreementOfTests(logged: Replay, here: Replay, limit: HostLimit): Agreement {
  // Code that prints something else each time counted for nothing, and no run can be expected to repeat the host's.
  if (logged.isRepeatable === false && here.isRepeatable === false) return "same";
  const run = agreementOf(logged.run, here.run, limit);
  if (run !== "same") return run;
  const [theirs = [], ours = []] = [logged.controls, here.controls];
  if (theirs.length !== ours.length || logged.isRepeatable !== here.isRepeatable) return "different";
  return worstOf(theirs.map((control, index) => agreementOf(control, ours[index] as LoggedRun, limit)));
}

function worstOf(agreements: Agreement[]): Agreement {
  return agreements.includes("different") ? "different" : agreements.includes("timed") ? "timed" : "same";
}

function timedWarning(seq: number, code: string, logged: Replay, here: Replay | "unfinished"): Flaw {
  const timedOut = (runs: Replay, part: "run" | "emptied"): boolean =>
    (part === "run" ? [runs.run] : (runs.controls ?? [runs.emptied])).some((each) => each?.ended === "time");
  const part = here === "unfinished" || timedOut(logged, "run") !== timedOut(here, "run") ? "run" : "emptied";
  const subject =
    part === "run" ? code : `${code}, ${logged.controls ? "under its control" : "with its inputs emptied"},`;
  const onHost = timedOut(logged, part) ? "ran out of time on the host" : "ended in time on the host";
  const ending = timedOut(logged, part) ? "ends in time" : "runs out of time";
  const message = `${subject} ${onHost}, and here it ${here === "unfinished" ? "could not be run to its end" : ending}`;
  const mend =
    "Time differs between machines, so this shows no fault of the host's. The logged result stands, unconfirmed.";
  return { ...flawInEntry(seq, "replay-time", message, mend), level: "warning" };
}
