// Deciding every transaction again is half of an audit, so for a long log another thread does it meanwhile.
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { sha256Hex } from "../log/digest.ts";
import { CHECKPOINT, claimedSize, type ReadFiles } from "../store/log-files.ts";

// A thread needs compiled code, and a bundle loads sooner. This path finds it from dist/audit/ and tools/audit/ alike.
const THREAD_FILE = new URL("../../dist/bin/second-thread.js", import.meta.url);
/** Below this, starting a thread costs more than it saves. */
const FEWEST_ENTRIES = 2000;

export interface SecondThread {
  /** Whether the log with these leaves is what the rules give. False also if the thread read another log, or failed. */
  confirms(leaves: readonly string[]): Promise<boolean>;
  stop(): void;
}

export function startSecondThread(root: string, read: ReadFiles): SecondThread | undefined {
  const size = claimedSize(read([CHECKPOINT])[0]) ?? 0;
  if (size < FEWEST_ENTRIES || availableParallelism() < 2) return undefined;
  const thread = new Worker(THREAD_FILE, {
    workerData: { root, size },
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 192 },
  });
  const answer = new Promise((resolve) => thread.on("message", resolve).on("error", resolve).on("exit", resolve));
  return {
    confirms: async (leaves) => (await answer) === digestOfLeaves(leaves),
    stop: () => void thread.terminate(),
  };
}

export function digestOfLeaves(leaves: readonly string[]): string {
  return sha256Hex(leaves.join(""));
}
