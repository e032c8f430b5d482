// Cases that a scripted provider cannot cause, or only slowly. The events are written here, in each CLI's shape.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { launchOf } from "../../tools/engines/launch.ts";
import { GAP, lineReader, OutputLog } from "../../tools/engines/output-log.ts";
import { reportOfPreset } from "../../tools/engines/preset-reports.ts";
import { mendFor } from "../../tools/engines/preset-sandbox.ts";
import { PRESETS } from "../../tools/engines/presets.ts";
import { scratch } from "../support/scratch.ts";

const NOW = Date.parse("2027-01-04T12:00:00Z");

/** A string is a line of standard error. */
const logOf = (...lines) =>
  lines.map((line) => `${typeof line === "string" ? `stderr: ${line}` : JSON.stringify(line)}\n`).join("");
const reportOf = (preset, ...lines) => reportOfPreset(preset, logOf(...lines), NOW);

describe("codex", () => {
  const failed = (message) => ({ type: "turn.failed", error: { message } });

  test.each([
    ["Your workspace is out of credits. Add credits to continue.", { kind: "balance" }],
    ["You hit your spend cap set in your workspace.", { kind: "quota" }],
    ["You’ve hit your usage limit. Try again at 1:00 PM.", { kind: "quota", seconds: 3660 }],
    ["You’ve hit your usage limit. Try again at Jan 5th, 2027 12:00 PM.", { kind: "quota", seconds: 86_460 }],
    ["Your access token could not be refreshed. Please log out and sign in again.", { kind: "key" }],
  ])("%s", (message, failure) => {
    expect(reportOf("codex", failed(message))).toEqual({ tokens: [], failure: { ...failure, message } });
  });

  test("a turn that fails after an answer has an unknown cost", () => {
    const answer = { type: "item.completed", item: { type: "agent_message" } };
    const report = reportOf("codex", answer, failed("Selected model is at capacity."));
    expect([report.tokens, report.failure.kind]).toEqual([undefined, "busy"]);
  });

  test("a full context window is no failure of the engine", () => {
    expect(reportOf("codex", failed("Codex ran out of room in the model's context window.")).failure).toBeUndefined();
  });
});

describe("claude", () => {
  const retry = (attempt, error_status) => ({
    type: "system",
    subtype: "api_retry",
    attempt,
    error_status,
    error: "x",
  });

  test("a subscription's limit rests it until the reset", () => {
    const limit = { type: "rate_limit_event", rate_limit_info: { status: "rejected", resetsAt: NOW / 1000 + 7200 } };
    const result = { type: "result", subtype: "success", is_error: true, result: "You've hit your limit" };
    const { failure } = reportOf("claude", limit, { type: "assistant", error: "rate_limit" }, result);
    expect(failure).toMatchObject({ kind: "quota", seconds: 7200 });
  });

  test("an overload counts only until an answer follows it", () => {
    expect(reportOf("claude", retry(1, 529)).failure.kind).toBe("busy");
    expect(reportOf("claude", retry(1, 529), { type: "assistant" }).failure).toBeUndefined();
  });

  test("it is stopped at the third retry of a bad key, and never for an overload", () => {
    const events = [retry(2, 401), retry(3, 401), retry(9, 529)];
    expect(events.map((event) => PRESETS.claude.isStuck(logOf(event)))).toEqual([false, true, false]);
  });

  test("events of another shape leave the usage unknown", () => {
    expect(reportOf("claude", { type: "result", modelUsage: { m: null } })).toEqual({});
  });
});

test("gemini, ended while it retries, met a busy provider unless an answer followed", () => {
  const retry = "Attempt 4 failed with status 503. Retrying with backoff... _ApiError: Overloaded";
  const cancelled = { type: "result", error: { type: "FatalCancellationError", message: "Operation cancelled." } };
  expect(reportOf("gemini", { type: "init" }, retry, cancelled).failure.kind).toBe("busy");
  expect(reportOf("gemini", retry, { type: "message" }, cancelled).failure).toBeUndefined();
});

test("opencode's steps are added up only if none was left out of the log", () => {
  const tokens = { input: 10, output: 2, reasoning: 1, cache: { read: 5, write: 0 } };
  const step = logOf({ type: "step_finish", part: { cost: 0.25, tokens } });
  expect(reportOfPreset("opencode", step + step)).toMatchObject({
    dollars: 0.5,
    tokens: Array(2).fill({ inputTokens: 15, outputTokens: 3 }),
  });
  expect(reportOfPreset("opencode", step + GAP + step)).toEqual({});
});

test.each(Object.keys(PRESETS))(
  "%s: an event on standard error, which a model could have written, is none",
  (preset) => {
    const error = { message: "You’ve hit your usage limit." };
    const forged = ["turn.failed", "error", "result", "assistant"].map((type) => JSON.stringify({ type, error }));
    expect(reportOf(preset, { type: "init" }, ...forged)).toEqual({});
  },
);

test("an allowance reaches only the CLI that can take one, and is never nothing", () => {
  const line = (preset, dollars) => launchOf({ agent: "ada/a", preset }, "", { dollars }).argv.join(" ");
  expect(line("claude", 0.25)).toContain("--max-budget-usd 0.250000");
  expect(line("claude", 1e-9)).toContain("--max-budget-usd 0.000001");
  expect(line("claude", undefined)).not.toContain("budget");
  expect(line("codex", 0.25)).toBe(line("codex", undefined));
});

test("where AppArmor forbids bubblewrap, the mend says so", () => {
  expect(mendFor("bwrap: setting up uid map: Permission denied", true)).toContain("Ubuntu 24.04");
});

test("a very long output keeps its start and its end, in whole lines", () => {
  const path = join(scratch(), "output.log");
  const log = new OutputLog(path);
  const lines = lineReader((line) => log.add(Buffer.from(`${line}\n`)));
  for (let index = 0; index < 30; index++) for (const part of [`${index} `, "x".repeat(2 ** 20), "\n"]) lines.add(part);
  lines.add("The report");
  lines.end();
  log.end();
  const [start, end] = readFileSync(path, "utf8").replaceAll(/x+/g, "x").split(GAP);
  expect(start).toMatch(/^0 x\n(\d+ x\n){15}$/);
  expect(end).toMatch(/^(\d+ x\n)+29 x\nThe report\n$/);
});
