import { expect, test } from "vitest";
import { meaningOf } from "../../tools/engines/provider-errors.ts";

/** 04:00 on the Pacific coast. */
const NOW = Date.parse("2026-01-10T12:00:00Z");

test.each([
  [401, "invalid x-api-key", {}, "key"],
  [400, '{"reason":"API_KEY_INVALID"}', {}, "key"],
  [403, "permission_error", {}, "key"],
  [403, "The project has no access to the model", {}, "setup"],
  [404, "model: unheard-of", {}, "setup"],
  [429, "Quota exceeded for metric: free_tier_requests, limit: 0", {}, "setup"],
  [400, "Your credit balance is too low", {}, "balance"],
  [429, '{"code":"insufficient_quota"}', {}, "balance"],
  [402, "", {}, "balance"],
  [403, "Key limit exceeded", {}, "balance"],
  [402, "", { "retry-after": "3" }, "busy 3"],
  [
    400,
    "You have reached your specified API usage limits. You will regain access on 2026-01-11 at 00:00 UTC.",
    {},
    "quota 43200",
  ],
  [429, '{"quotaId":"GenerateRequestsPerDayPerProjectPerModel","retryDelay":"9s"}', {}, "quota 72000"],
  [429, "Rate limit exceeded: free-models-per-day", { "x-ratelimit-reset": String(NOW + 60_000) }, "quota 60"],
  [429, "", { "retry-after": "7200" }, "quota 7200"],
  [429, 'You exceeded your current quota, check your plan and billing details {"retryDelay": "44s"}', {}, "busy 44"],
  [429, "Rate limit reached on tokens per min. Please try again in 1m2.5s.", {}, "busy 62.5"],
  [429, "", { "retry-after-ms": "250", "retry-after": "1" }, "busy 0.25"],
  [503, "", { "retry-after": "Sat, 10 Jan 2026 12:00:30 GMT" }, "busy 30"],
  [529, "overloaded_error", {}, "busy"],
  [undefined, "terminated", {}, "busy"],
  [400, "prompt is too long: 210000 tokens > 200000 maximum", {}, "too-long"],
  [400, '{"code":"context_length_exceeded"}', {}, "too-long"],
  [400, "The input token count (9) exceeds the maximum number of tokens allowed (8).", {}, "too-long"],
  [429, "Request too large for m on tokens per min", {}, "too-long"],
  [400, "max_tokens is too large: 16000", {}, "output-limit"],
  [403, "Your input was flagged", {}, "blocked"],
  [403, '{"flagged_input":"counts per day"}', {}, "blocked"],
  [400, '{"code":"tool_use_failed","failed_generation":"credit balance"}', {}, "malformed"],
  [400, "messages.3: unexpected block", {}, "rejected"],
])("%s %s", (status, body, headers, meant) => {
  const { kind, seconds = "" } = meaningOf({ status, body, headers, message: "" }, NOW);
  expect(`${kind} ${seconds}`.trim()).toBe(meant);
});
