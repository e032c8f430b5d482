// What a worker's job hands back: one file, which an agent may have written itself. So it is untrusted.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isObject, type Json } from "../../core/json.ts";
import { formatTime } from "../../core/time.ts";
import type { Attempt, AttemptEnding } from "../../core/work.ts";
import { reportedIn } from "../../engines/read-report.ts";
import { statOf } from "../../git/worktree.ts";
import type { OfferedFile } from "../../ledger/offer.ts";
import type { Leg } from "../../planner/cell.ts";
import { MOST_BUSY_TRIES } from "../work-cell.ts";
import type { Ticket } from "./ticket.ts";

export interface JobResult {
  attempts: Attempt[];
  /** Empty unless the work passed its own check. */
  changes: OfferedFile[];
}

const ENDINGS: AttemptEnding[] = [
  "landed",
  "refused",
  "waiting",
  "failed-fast",
  "rate-limit",
  "noop",
  "timeout",
  "fault",
  "interrupted",
];
const MOST_ATTEMPTS = MOST_BUSY_TRIES + 2;
/** Room for a submission of the default limit, in base64. */
const MOST_BYTES = 256 * 2 ** 20;

const fileOf = (folder: string, { id }: Ticket): string => join(folder, `work-${id}.json`);

export function writeJobResult(folder: string, ticket: Ticket, { attempts, changes }: JobResult): void {
  const files = changes.map(({ path, bytes }) => [path, bytes ? Buffer.from(bytes).toString("base64") : null]);
  const file = fileOf(folder, ticket);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify({ attempts, files: Object.fromEntries(files) }));
}

/** Gives nothing for a job result that is missing or malformed. */
export function readJobResult(folder: string, ticket: Ticket, now: string): JobResult | undefined {
  const { attempts, files } = objectIn(fileOf(folder, ticket));
  if (!Array.isArray(attempts) || !isObject(files) || attempts.length === 0 || attempts.length > MOST_ATTEMPTS)
    return undefined;
  const sound = attempts.flatMap((attempt) => attemptOf(attempt, ticket, now) ?? []);
  const changes = Object.entries(files).map(([path, content]): OfferedFile => {
    if (typeof content !== "string") return { path, type: "removed", size: 0 };
    const bytes = Buffer.from(content, "base64");
    return { path, type: "file", size: bytes.length, bytes };
  });
  return sound.length === attempts.length ? { attempts: sound, changes } : undefined;
}

function objectIn(file: string): Record<string, Json | undefined> {
  const stats = statOf(file);
  try {
    const value: unknown = stats?.isFile() && stats.size <= MOST_BYTES && JSON.parse(readFileSync(file, "utf8"));
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

/** A worker says only what its attempt used, and how and when it ended, within the time for which it had the cell. */
function attemptOf(claimed: Json, { cell, since }: Ticket, now: string): Attempt | undefined {
  if (!isObject(claimed)) return undefined;
  const outcome = ENDINGS.find((each) => each === claimed.outcome);
  const [start = Number.NaN, end = Number.NaN] = [claimed.start, claimed.end].map((time) =>
    typeof time === "string" ? Math.min(Math.max(Date.parse(time), Date.parse(since)), Date.parse(now)) : Number.NaN,
  );
  const { engine, agent } = cell.route[0] as Leg;
  return outcome && start <= end
    ? { engine, agent, outcome, start: formatTime(start), end: formatTime(end), ...reportedIn(claimed) }
    : undefined;
}
