// The loop around `judge`: whatever it asks to have observed is observed, until it can decide.
import type { Unsealed, UnsealRequest } from "../core/ballot.ts";
import { lookupKey } from "../core/lookups.ts";
import type { Observed, Replay, ReplayRequest } from "../core/replay.ts";
import { fetchedContents, type Judgement, judge, offeredContent } from "../ledger/judge.ts";
import type { Prepared } from "../ledger/prepare.ts";
import type { State } from "../ledger/state.ts";
import { sha256Hex } from "../log/digest.ts";
import type { FindFile, lookUp } from "./look-up.ts";

export interface Observers {
  now(): string;
  /** Files that have landed, by path under `ledger/`. */
  read(paths: readonly string[]): (Uint8Array | undefined)[];
  replay(request: ReplayRequest, files: ReadonlyMap<string, Uint8Array>): Promise<Replay>;
  lookUp: typeof lookUp;
  unseal(requests: UnsealRequest[]): Promise<Record<string, Unsealed>>;
}

/** Throws `no-sandbox` or `no-replay` if something cannot be observed here and now. */
export async function judgeWithObservations(
  state: State,
  prepared: Prepared,
  observers: Observers,
): Promise<Exclude<Judgement, { result: "needs" }>> {
  const observed: Observed = { replays: {} };
  for (;;) {
    const judgement = judge(state, prepared, observed, observers.now());
    if (judgement.result !== "needs") return judgement;
    const asked = judgement.replays.flatMap(({ files }) => Object.keys(files));
    const find = fileFinder(prepared, observed, observers.read, asked);
    for (const lookup of judgement.lookups) {
      observed.lookups = { ...observed.lookups, [lookupKey(lookup)]: await observers.lookUp(lookup, find) };
    }
    const replays = judgement.replays.map(async (request) => {
      const files = Object.entries(request.files).flatMap(([path, sha256]) => {
        const bytes = find(path, sha256);
        return bytes ? [[path, bytes] as const] : [];
      });
      observed.replays[request.key] = await observers.replay(request, new Map(files));
    });
    // All are waited for before any failure is thrown, so that no run outlives this call.
    await Promise.allSettled(replays);
    await Promise.all(replays);
    if (judgement.ballots.length)
      observed.ballots = { ...observed.ballots, ...(await observers.unseal(judgement.ballots)) };
  }
}

/** `likely` are read in one call, since each call may start git. */
function fileFinder(prepared: Prepared, observed: Observed, read: Observers["read"], likely: string[]): FindFile {
  const paths = [...new Set(likely)];
  const landed = new Map(paths.length ? read(paths).map((bytes, index) => [paths[index], bytes]) : []);
  const found = fetchedContents(observed);
  return (path, sha256) => {
    if (found.has(sha256) || !/^(?:evidence|library)\//.test(path)) return found.get(sha256);
    const bytes = offeredContent(prepared, path) ?? landed.get(path) ?? read([path])[0];
    if (bytes && sha256Hex(bytes) === sha256) found.set(sha256, bytes);
    return found.get(sha256);
  };
}
