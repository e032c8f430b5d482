// Replays: what `decide` asks to have run or fetched.

import { readFileSync, statSync } from "node:fs";
import { cannotReplay } from "../core/diagnostic.ts";
import { inputsOf } from "../core/inputs.ts";
import { loggedRunOf, observedPage, type Replay, type ReplayRequest, SNAPSHOTS } from "../core/replay.ts";
import type { RunResult } from "../core/run.ts";
import { announce } from "../progress/steps.ts";
import { pastLimit } from "../sandbox/limits.ts";
import { cacheDownload, cached } from "../web/cache.ts";
import { download } from "../web/download.ts";

/** An input's bytes, or the file that holds them. */
type Inputs = ReadonlyMap<string, Uint8Array | string>;

const MIB = 2 ** 20;
const EMPTY = new Uint8Array();
/** Past this many inputs, the later ones are not tried one by one. */
const MOST_PROBES = 8;

/**
 * Runs an anchor's code with its inputs, and again with them emptied. `files` holds what the request names, and for a
 * `refetch` may hold the snapshot that stands in for its page. The error `no-sandbox` means that the submission must wait.
 */
export async function replay(request: ReplayRequest, files: ReadonlyMap<string, Uint8Array>): Promise<Replay> {
  announce("Replaying an anchor");
  const gathered = await gather(request, files);
  if (typeof gathered === "string") return { run: failed(gathered), emptied: failed(gathered) };
  const { anchor } = request;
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

function bytesOf(path: string, files: ReadonlyMap<string, Uint8Array>): Uint8Array {
  const bytes = files.get(path);
  if (!bytes) throw cannotReplay(`The file ${path} is not at hand.`);
  return bytes;
}

/** The inputs by name, or the reason why the anchor's own addresses cannot serve. */
async function gather(request: ReplayRequest, files: ReadonlyMap<string, Uint8Array>): Promise<Inputs | string> {
  const { anchor, fetching = { allowedHosts: [], MiB: 0, seconds: 0 } } = request;
  const terms = { ...fetching, bytes: fetching.MiB * MIB };
  if (anchor.kind === "refetch") {
    const pieces = [...files].flatMap(([path, bytes]) => (path.startsWith(SNAPSHOTS) ? [bytes] : []));
    const fault = pieces.length ? undefined : await download(anchor.url, terms, (piece) => pieces.push(piece));
    return fault ? `${anchor.url} cannot be fetched: ${fault}` : new Map([[anchor.url, Buffer.concat(pieces)]]);
  }
  const inputs = new Map<string, Uint8Array | string>();
  for (const { name, sha256, url } of inputsOf(anchor)) {
    const fault = url && sha256 && (await cacheDownload(url, sha256, terms));
    if (fault) return `${url} cannot be fetched: ${fault}`;
    inputs.set(name, sha256 ? cachedFile(sha256) : bytesOf(name, files));
  }
  return inputs;
}

function cachedFile(sha256: string): string {
  const file = cached(sha256);
  if (!file)
    throw cannotReplay(
      `The input ${sha256} is not in this machine's cache. Whoever has the file adds it with \`gatebook cache <file>\`.`,
    );
  return file;
}

async function execute(
  request: ReplayRequest,
  files: ReadonlyMap<string, Uint8Array>,
  inputs: Inputs,
): Promise<RunResult> {
  const { anchor, runtime, limits } = request;
  const path = anchor.code ?? "";
  const program = { path, code: bytesOf(path, files), limits, inputs: new Map<string, Uint8Array>() };
  if (runtime === "javascript" || runtime === null) {
    for (const [name, input] of inputs) {
      if (typeof input === "string" && statSync(input).size > limits.memoryMiB * MIB)
        return pastLimit("memory", program);
      program.inputs.set(name, typeof input === "string" ? readFileSync(input) : input);
    }
    return (await import("../sandbox/javascript.ts")).runJavaScript(program);
  }
  const mounted = new Map<string, string>();
  const args = [...inputs].map(([name, input], index) => {
    const inside = name.startsWith("evidence/") ? name : `inputs/${index + 1}`;
    if (typeof input === "string") mounted.set(inside, input);
    else program.inputs.set(inside, input);
    return inside;
  });
  return (await import("../sandbox/contained.ts")).runContained({ ...program, runtime, mounted, args });
}
