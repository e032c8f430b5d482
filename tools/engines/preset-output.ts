// Reading what an agent CLI printed. Its events are lines of JSON on standard output, where a model's words are only
// ever inside a string. Its standard error can repeat a model's words as they are, so the supervisor marks those lines.
import { FAILURE_KINDS, type Failure } from "../core/work.ts";
import { STDERR_MARK } from "./output-log.ts";
import { meaningOf, type ProviderError } from "./provider-errors.ts";
import type { EngineReport } from "./report.ts";

export function eventsIn<Event>(output: string): Event[] {
  return output.split("\n").flatMap((line) => {
    try {
      return line.startsWith("{") ? [JSON.parse(line)] : [];
    } catch {
      return [];
    }
  });
}

export function errorLinesIn(output: string): string[] {
  return output.split("\n").flatMap((line) => (line.startsWith(STDERR_MARK) ? line.slice(STDERR_MARK.length) : []));
}

/** The CLIs' own wordings, where they hide the provider's. The first match counts. */
const BY_WORDING: [Failure["kind"], RegExp][] = [
  ["key", /not logged in|(sign|log) in again|run \/login|set an auth method|(invalid|incorrect) (x-)?api.?key/i],
  ["key", /API key is missing|^Missing environment variable|must specify the GEMINI_API_KEY/],
  ["balance", /^Quota exceeded\. Check your plan|workspace is out of credits/],
  ["quota", /You['’](ve (hit|reached) your|re out of)/],
  ["setup", /model.{0,80}(not found|does not exist|not supported)/i],
  ["busy", /at capacity|high demand|overloaded|rate.?limit|too many requests/i],
  ["busy", /stream disconnected|connection (error|failed)|(unable to|cannot) connect|fetch failed|timed out/i],
];

/** With no status to go by, only known words make a failure. */
const NO_STATUS = 400;

/** Nothing for an error that is the work's own, such as a prompt that is too long. */
export function failureOf(error: Partial<ProviderError>, now: number): EngineReport["failure"] {
  const { status, headers, message = "", body = "" } = error;
  const meaningAt = (status: number): ReturnType<typeof meaningOf> =>
    meaningOf({ status, headers, message, body }, now);
  const worded = BY_WORDING.find(([, words]) => words.test(message))?.[0];
  const meaning = meaningAt(status ?? (worded === "busy" ? 429 : NO_STATUS));
  const kind = worded && worded !== "busy" ? worded : FAILURE_KINDS.find((each) => each === meaning.kind);
  if (!kind) return undefined;
  return { kind, ...(meaning.seconds !== undefined && { seconds: Math.ceil(meaning.seconds) }), message };
}
