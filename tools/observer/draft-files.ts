// The files of an anchor that is being written, which need not have landed.
import { GatebookError } from "../core/diagnostic.ts";
import { filesNamedBy, type ReplayedAnchor } from "../core/inputs.ts";
import type { ReplayRequest } from "../core/replay.ts";
import { type CoreState, forkOf, policyOf } from "../core/state.ts";
import { requestFor } from "../ledger/replay-request.ts";
import { spellingsOf } from "../ledger/write-set.ts";
import { sha256Hex } from "../log/digest.ts";

/** Gives a file by its path under `ledger/`. */
export type Read = (path: string) => Uint8Array | undefined;

export function readFilesOf(state: CoreState, anchor: ReplayedAnchor, read: Read): Map<string, Uint8Array> {
  const locks = policyOf(state).runtimes.flatMap(({ lock }) => lock ?? []);
  const paths = [...filesNamedBy(anchor), ...locks].filter((path) => !path.split("/").includes(".."));
  return new Map(paths.flatMap((path) => [read(path) ?? []].flat().map((bytes) => [path, bytes] as const)));
}

/** A copy of the state in which these files have landed. */
export function withFiles<State extends CoreState>(state: State, files: Map<string, Uint8Array>): State {
  const fork = forkOf(state);
  for (const [path, bytes] of files) {
    fork.files.set(path, { sha256: sha256Hex(bytes), seq: state.size, at: state.at, redacted: false }, state.size);
    for (const [key, spelt] of spellingsOf(path)) fork.spellings.set(key, spelt, state.size);
  }
  return fork;
}

export function requestOf(state: CoreState, anchor: ReplayedAnchor, files: Map<string, Uint8Array>): ReplayRequest {
  return requestFor(anchor, policyOf(state), withFiles(state, files), (_, problem) => {
    throw new GatebookError(problem);
  }) as ReplayRequest;
}
