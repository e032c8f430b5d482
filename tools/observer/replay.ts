// Replays: what `decide` asks to have run or fetched.

import { loggedRunOf, observedPage, type Replay, type ReplayRequest } from "../core/replay.ts";
import type { RunResult } from "../core/run.ts";
import { announce } from "../progress/steps.ts";
import { execute } from "./execute.ts";
import { gather } from "./inputs.ts";
import { replayFigure } from "./replay-figure.ts";
import { replayTest } from "./replay-test.ts";

const EMPTY = new Uint8Array();
/** Past this many inputs, the later ones are not tried one by one. */
const MOST_PROBES = 8;

/**
 * Runs an anchor's code with its inputs, and again with them emptied or, for a test, under its control. `files` holds what the request names, and for a
 * `refetch` may hold the snapshot that stands in for its page. The error `no-sandbox` means that the submission must wait.

 * `seed` repeats a logged test's shuffles.
 */
export async function replay(
  request: ReplayRequest,
  files: ReadonlyMap<string, Uint8Array>,
  seed?: string,
): Promise<Replay> {
  announce("Replaying an anchor");
  const gathered = await gather(request, files);
  if (typeof gathered === "string") return { run: failed(gathered), emptied: failed(gathered) };
  const { anchor, plot } = request;
  if (plot) return replayFigure(request, plot, files, gathered);
  if (anchor.kind === "test") return replayTest({ ...request, anchor }, files, gathered, seed);
  const [page] = anchor.kind === "refetch" ? (gathered.values() as Iterable<Uint8Array>) : [];
  const kept = page && observedPage(request, page);
  if (!anchor.code) return kept as Replay;

  const loggedRun = async (emptied: string[]): Promise<Replay["run"]> =>
    loggedRunOf(
      anchor,
      await execute(
        request,
        files,
        new Map([...gathered].map(([name, input]) => [name, emptied.includes(name) ? EMPTY : input])),
      ),
    );
  const names = [...gathered.keys()];
  const [run, emptied] = [await loggedRun([]), await loggedRun(names)];
  if (request.runtime === "javascript" || run.ended !== "printed") return { ...kept, run, emptied };
  // A process does not tell which files it reads. An input counts as read if the output changes without it.
  const read: string[] = [];
  for (const name of names.slice(0, MOST_PROBES)) {
    const without = names.length === 1 ? emptied : await loggedRun([name]);
    if (without.ended !== "printed" || without.sha256 !== run.sha256) read.push(name);
  }
  return { ...kept, run: { ...run, read: read.sort() }, emptied };
}

/** One run with its whole output, for an author who is still writing the anchor. */
export async function runOnce(request: ReplayRequest, files: ReadonlyMap<string, Uint8Array>): Promise<RunResult> {
  announce("Running the code");
  const gathered = await gather(request, files);
  return typeof gathered === "string" ? failed(gathered) : execute(request, files, gathered);
}

function failed(message: string): { ended: "error"; message: string } {
  return { ended: "error", message };
}
