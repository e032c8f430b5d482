// What a provider's error means. The providers use the same statuses for different things, so the body decides first.
import type { Failure } from "../core/work.ts";

export interface ProviderError {
  /** Missing if the connection broke, or the error came in the middle of a reply with no status of its own. */
  status?: number;
  headers?: Record<string, string>;
  message: string;
  /** All that the provider sent. */
  body: string;
}

export interface Meaning {
  /**
   * Beside the failures: the input is `too-long`, the `output-limit` is more than the model has, the provider's filter
   * has `blocked` this text, the server found the model's tool call `malformed`, or the request is `rejected` for some
   * other reason.
   */
  kind: Failure["kind"] | "too-long" | "output-limit" | "blocked" | "malformed" | "rejected";
  seconds?: number;
}

/** A 429 that names a longer wait than this is a used-up quota. */
const LONGEST_PASSING = 900;
const DAY = 86_400;

/** The first match counts. */
const BY_BODY: [Meaning["kind"], RegExp][] = [
  // These two quote the model or the pack, whose words could match any other.
  ["malformed", /tool_use_failed|error parsing tool call/],
  ["blocked", /flagged_input/],
  // Google answers a bad key with 400.
  ["key", /API_KEY_INVALID|API key (not valid|expired)|invalid_api_key|authentication_error/i],
  // Anthropic answers an empty balance with 400, OpenAI and Google with 429, and OpenRouter a spent key with 403.
  ["balance", /credit balance|insufficient[_ ](quota|credits|balance)|credits are depleted|key limit exceeded/i],
  ["balance", /billing_(error|hard_limit|not_active)/],
  // Google's quota for a model that the key's tier does not include.
  ["setup", /\blimit: 0\b/],
  ["quota", /usage.limit|spend(ing)?.(cap|limit)|per.?day|daily (limit|quota)/i],
  ["too-long", /(prompt|input) is too long|context.(length|window|size|limit)|input token count.*exceeds/i],
  ["too-long", /request.too.large|maximum prompt length/i],
  ["blocked", /moderation|flagged|content.(policy|filter)|invalid_prompt/i],
];

/** `now` is in milliseconds. */
export function meaningOf(error: ProviderError, now: number): Meaning {
  const { status = 503, message, body } = error;
  const said = `${message} ${body}`;
  const seconds = waitOf(error, said, now);
  const kind = status === 401 ? "key" : (BY_BODY.find(([, words]) => words.test(said))?.[0] ?? byStatus(status, said));
  if (kind === "quota") return { kind, seconds: /PerDay/.test(said) ? untilPacificMidnight(now) : seconds };
  // OpenRouter names a wait when the balance is only held by calls that are still running.
  const isBusy = kind === "busy" || (status === 402 && error.headers?.["retry-after"] !== undefined);
  if (!isBusy) return { kind };
  return { kind: status === 429 && (seconds ?? 0) > LONGEST_PASSING ? "quota" : "busy", seconds };
}

function byStatus(status: number, said: string): Meaning["kind"] {
  if ([408, 409, 425, 429].includes(status) || status >= 500) return "busy";
  if (status === 402) return "balance";
  if (status === 403) return /model|country|region/i.test(said) ? "setup" : "key";
  if (status === 413) return "too-long";
  if (status !== 400 && status !== 422) return "setup";
  return /max_?(completion_|output_?)?tokens/i.test(said) ? "output-limit" : "rejected";
}

function waitOf({ headers = {} }: ProviderError, said: string, now: number): number | undefined {
  const until = (time: number): number => (time - now) / 1000;
  const after = headers["retry-after"];
  const [, day, time] = /regain access on (\d{4}-\d\d-\d\d) at (\d\d:\d\d) UTC/.exec(said) ?? [];
  const reset = headers["x-ratelimit-reset"] ?? /X-RateLimit-Reset"\s*:\s*"?(\d+)/i.exec(said)?.[1];
  const waits = [
    Number(headers["retry-after-ms"]) / 1000,
    Number(after),
    until(Date.parse(after ?? "")),
    until(Date.parse(`${day}T${time}Z`)),
    secondsIn(/(?:retryDelay"\s*:\s*"|(?:try again|retry) in )((?:[\d.]+(?:ms|[hms]))+)/i.exec(said)?.[1]),
    // OpenRouter's is a time, in milliseconds.
    reset?.length === 13 ? until(Number(reset)) : Number.NaN,
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

/** Of a duration such as `1m12.5s`. */
function secondsIn(duration: string | undefined): number {
  if (!duration) return Number.NaN;
  const units: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600 };
  const parts = [...duration.toLowerCase().matchAll(/([\d.]+)(ms|[hms])/g)];
  return parts.reduce((sum, [, count, unit = ""]) => sum + Number(count) * (units[unit] ?? 0), 0);
}

/** Google's daily quotas start again then, whatever short delay its error names. */
function untilPacificMidnight(now: number): number {
  const clock = new Date(now).toLocaleTimeString("en-GB", { timeZone: "America/Los_Angeles" });
  return DAY - clock.split(":").reduce((seconds, part) => seconds * 60 + Number(part), 0);
}
