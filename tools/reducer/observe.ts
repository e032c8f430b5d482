import { type Replay, type ReplayRequest, replayOf } from "../core/replay.ts";
import { SandboxFault } from "../sandbox/fault.ts";

/** Runs an anchor's code with its inputs, and again with them emptied. `files` holds what the request names. */
export async function replay(request: ReplayRequest, files: ReadonlyMap<string, Uint8Array>): Promise<Replay> {
  const { runJavaScript } = await import("../sandbox/javascript.ts");
  const { anchor, limits } = request;
  const bytesOf = (path: string): Uint8Array => {
    const bytes = files.get(path);
    if (!bytes) throw new SandboxFault(`The file ${path} is not at hand.`);
    return bytes;
  };
  const paths = anchor.inputs ?? [];
  const program = { path: anchor.code, code: bytesOf(anchor.code), limits };
  const run = await runJavaScript({ ...program, inputs: new Map(paths.map((path) => [path, bytesOf(path)])) });
  const emptied = await runJavaScript({ ...program, inputs: new Map(paths.map((path) => [path, new Uint8Array()])) });
  return replayOf(request, run, emptied);
}
