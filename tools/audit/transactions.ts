// Every transaction decided again, on the state that the ones before it give.

import { inputsOf } from "../core/inputs.ts";
import { type LoggedRun, type Replay, type ReplayRequest, snapshotPath } from "../core/replay.ts";
import { findRuleSet } from "../core/rule-sets.ts";
import { apply } from "../ledger/apply.ts";
import { auditTransaction, replaysOf } from "../ledger/audit.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { genesisEntry } from "../ledger/genesis.ts";
import { fold, type State } from "../ledger/state.ts";
import { canonicalJson } from "../log/canonical-json.ts";
import { replay } from "../observer/replay.ts";
import { counting } from "../progress/steps.ts";
import type { ReadFiles } from "../store/log-files.ts";
import { transactionsOf } from "../store/log-files.ts";
import { cached } from "../web/cache.ts";
import { type Flaw, flawInEntry } from "./flaw.ts";

/** A run of an anchor's code, as the host says that it went. */
export interface LoggedReplay {
  seq: number;
  request: ReplayRequest;
  logged: Replay | undefined;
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

/** What a sandbox says of a run that failed may be reworded by any release, so only the way it ended is compared. */
function withoutWords(replay: Replay | undefined): string {
  const bare = (run: LoggedRun): object => (run.ended === "printed" ? run : { ended: run.ended });
  return canonicalJson(replay ? { ...replay, run: bare(replay.run), emptied: bare(replay.emptied) } : null);
}

/** Runs each again. A `refetch` reads its snapshot. One whose input is redacted, or only in the host's cache, cannot be run. */
export async function runAgain(
  read: ReadFiles,
  replays: readonly LoggedReplay[],
): Promise<{ flaws: Flaw[]; run: number }> {
  const done = new Map<string, Replay>();
  const flaws: Flaw[] = [];
  let run = 0;
  for (const { seq, request, logged } of counting("Replaying anchors", replays)) {
    // A page that was not served left no snapshot, and only the network could say why.
    if (request.anchor.kind === "refetch" && !logged?.snapshot) continue;
    if (inputsOf(request.anchor).some(({ sha256, url }) => sha256 && !url && !cached(sha256))) continue;
    const paths = [...Object.keys(request.files), ...(logged?.snapshot ? [snapshotPath(logged.snapshot)] : [])];
    const files = new Map(
      read(paths).flatMap((bytes, index) => (bytes ? [[paths[index] as string, bytes] as const] : [])),
    );
    if (files.size < paths.length) continue;
    const key = `${request.key} ${logged?.snapshot}`;
    const again = done.get(key) ?? { ...(await replay(request, files)), page: undefined };
    done.set(key, again);
    run += 1;
    if (withoutWords(again) === withoutWords(logged)) continue;
    const message = `${request.anchor.code ?? "the snapshot"} does not do what the log says: here it gives ${canonicalJson(again)}`;
    const mend =
      "If either run ended at its time limit, try a machine more like the host's. If not, the host logged a false replay.";
    flaws.push(flawInEntry(seq, "replay", message, mend));
  }
  return { flaws, run };
}
