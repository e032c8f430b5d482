// Replays that one job runs and another relies on, so that submitted code never runs beside the ledger key.
// A result is filed under its request's key, which the reader computes again, so it can stand for no other run.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { cannotReplay, GatebookError, hasCode, wrongCall } from "../core/diagnostic.ts";
import { isObject, own } from "../core/json.ts";
import type { Replay } from "../core/replay.ts";
import { replay } from "./replay.ts";

/** By `ReplayRequest.key`. A fault is the sandbox's, and says nothing of the anchor. */
export type Replays = Record<string, Replay | { fault: string }>;

/** The replay job has not seen this anchor, as when it arrived a moment later. */
const NOT_REPLAYED = {
  rule: "no-replay",
  message: "An anchor in it has not been replayed yet.",
  mend: "Reduce it again. Nothing is wrong with it.",
};

/** Runs each anchor once, and keeps what came of it in `replays`. */
export function recordingInto(replays: Replays): typeof replay {
  return async (request, ...rest) => {
    replays[request.key] ??= await replay(request, ...rest).catch((error) => {
      if (hasCode(error, "no-sandbox")) return { fault: error.message };
      throw error;
    });
    return answeringFrom(replays)(request, ...rest);
  };
}

/** Runs nothing. */
export function answeringFrom(replays: Replays): typeof replay {
  return async ({ key }) => {
    const found = own(replays, key);
    if (!found) throw new GatebookError(NOT_REPLAYED);
    if ("fault" in found) throw cannotReplay(found.fault);
    return found;
  };
}

export function writeReplays(file: string, replays: Replays): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(replays));
}

/** With no file there are no results, and whatever needs one waits. */
export function readReplays(file: string): Replays {
  try {
    const replays: unknown = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
    if (isObject(replays) && Object.values(replays).every(isResult)) return replays as unknown as Replays;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  throw wrongCall(`${file} does not hold the results of replays.`, "Make it again with `gatebook job replay`.");
}

function isResult(value: unknown): boolean {
  return isObject(value) && (typeof value.fault === "string" || isObject(value.run));
}
