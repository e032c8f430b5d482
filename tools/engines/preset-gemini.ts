// Google's Gemini CLI. Its own sandbox is a container around the whole CLI, in which no tool server could reach
// Gatebook. So it gets no shell and no file tools at all, and works the copy through Gatebook's tools from outside it.
import { MOST_TURNS, type Preset, TOOL_SECONDS, type ToolServer, type ToolSettings } from "./preset-contract.ts";
import { errorLinesIn, eventsIn, failureOf } from "./preset-output.ts";
import type { EngineReport, Tokens } from "./report.ts";

interface Event {
  type?: string;
  error?: { type?: string; message?: string };
  stats?: { models?: Record<string, ModelUsage> };
}

interface ModelUsage {
  total_tokens: number;
  input_tokens: number;
  cached: number;
}

export const GEMINI: Preset = {
  program: "gemini",
  family: "google",
  args: [
    // In this mode a tool that no setting allows is refused, so settings that fail to load open nothing.
    ...["--approval-mode", "default", "--skip-trust", "--allowed-mcp-server-names", "gatebook"],
    ...["--output-format", "stream-json", "--prompt", "Do the task above."],
  ],
  modelFlag: "--model",
  credentials: ["GEMINI_API_KEY"],
  withTools,
  report,
  sandboxed: true,
  checked: "@google/gemini-cli 0.72.0",
};

function withTools({ command, args, variables }: ToolServer): ToolSettings {
  const env = Object.fromEntries(variables.map((name) => [name, `$${name}`]));
  const settings = {
    model: { maxSessionTurns: MOST_TURNS },
    tools: { sandbox: false, core: ["google_web_search", "web_fetch", "mcp_gatebook_*"] },
    mcpServers: { gatebook: { command, args, env, trust: true, timeout: TOOL_SECONDS * 1000 } },
    experimental: { enableAgents: false },
  };
  return {
    // A folder's settings are read before `--skip-trust` is.
    env: { GEMINI_CLI_TRUST_WORKSPACE: "true" },
    // Each `@word` of a prompt is sought among this folder's files and the agents. With none, the pack stays as it is.
    ownFolder: { ".gemini/settings.json": JSON.stringify(settings), ".geminiignore": "*\n" },
  };
}

function report(output: string, now: number): EngineReport {
  const { stats, error } = eventsIn<Event>(output).findLast(({ type }) => type === "result") ?? {};
  const used = stats?.models && Object.entries(stats.models).filter(([, usage]) => usage.total_tokens > 0);
  if (error?.type === "FatalCancellationError") return { tokens: used?.map(tokensOf), failure: retriedFailure(output) };
  if (!error?.message) return { tokens: used?.map(tokensOf), failure: used ? undefined : signInFailure(output, now) };
  const { message } = error;
  const status = message.startsWith("[API Error") ? statusIn(output) : undefined;
  // Daily quotas are told in its own words, without Google's name for them.
  const body = message.includes("exhausted your daily quota") ? "PerDay" : "";
  return { tokens: used?.map(tokensOf), failure: failureOf({ status, message, body }, now) };
}

/** Its `output_tokens` leave out the model's thoughts, which are billed as output. */
function tokensOf([model, { total_tokens, input_tokens, cached }]: [string, ModelUsage]): Tokens {
  return { model, inputTokens: input_tokens, cacheReadTokens: cached, outputTokens: total_tokens - input_tokens };
}

/** The event that ends it has no status. The error that it logs just before has. */
function statusIn(output: string): number | undefined {
  const lines = errorLinesIn(output);
  const start = lines.findLastIndex((line) => line.startsWith("Error when talking to Gemini API"));
  const statuses = lines.slice(start).flatMap((line) => /^ +(?:status|code): (\d{3})\b/.exec(line)?.[1] ?? []);
  return start >= 0 && statuses.length > 0 ? Number(statuses.at(-1)) : undefined;
}

/** It retries an overload for minutes, so its time may run out first. Only its log then says so. */
function retriedFailure(output: string): EngineReport["failure"] {
  const lines = output.split("\n");
  const answered = lines.findLastIndex((line) => eventsIn<Event>(line).some(({ type }) => type !== "result"));
  const retries = errorLinesIn(lines.slice(answered + 1).join("\n"));
  const message = retries.findLast((line) => /^Attempt \d+ failed\b.*Retrying/.test(line));
  return message ? { kind: "busy", message } : undefined;
}

/** With no sign-in it ends before its first event, and so before a model could have written anything. */
function signInFailure(output: string, now: number): EngineReport["failure"] {
  if (eventsIn(output).length > 0) return undefined;
  return errorLinesIn(output)
    .map((message) => failureOf({ message }, now))
    .find((failure) => failure?.kind === "key");
}
