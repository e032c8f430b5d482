// Claude Code.
import type { Failure } from "../core/work.ts";
import { MOST_TURNS, type Preset } from "./preset-contract.ts";
import { eventsIn, failureOf } from "./preset-output.ts";
import type { EngineReport, Tokens } from "./report.ts";

interface Event {
  type?: string;
  subtype?: string;
  /** On a retry, and on a message that the CLI wrote in the model's place. */
  error?: string;
  error_status?: number | null;
  attempt?: number;
  rate_limit_info?: { status?: string; resetsAt?: number };
  is_error?: boolean;
  api_error_status?: number | null;
  result?: string;
  total_cost_usd?: number;
  modelUsage?: Record<string, ModelUsage>;
}

interface ModelUsage {
  /** Without the two kinds below. */
  inputTokens: number;
  cacheReadInputTokens: number;
  cacheCreationInputTokens: number;
  outputTokens: number;
}

const SETTINGS = {
  sandbox: { enabled: true, autoAllowBashIfSandboxed: true, allowUnsandboxedCommands: false, failIfUnavailable: true },
};

const KINDS: Record<string, Failure["kind"]> = {
  authentication_failed: "key",
  oauth_org_not_allowed: "key",
  billing_error: "balance",
  model_not_found: "setup",
};

/** It retries a 401 for three minutes. The first retries may renew a sign-in. */
const RETRIES_OF_A_KEY = 3;

export const CLAUDE: Preset = {
  program: "claude",
  family: "anthropic",
  args: [
    ...["--print", "--output-format", "stream-json", "--verbose", "--no-session-persistence"],
    ...["--max-turns", String(MOST_TURNS), "--permission-mode", "acceptEdits", "--permission-prompts", "none"],
    // Unless Bash is allowed, a command with a loop or a variable asks for leave, even in the sandbox.
    ...["--allowedTools", "Bash,WebSearch,WebFetch,mcp__gatebook"],
    // Settings in the scratch copy are not read, since a worker could have planted them.
    ...["--setting-sources", "user", "--strict-mcp-config", "--settings", JSON.stringify(SETTINGS)],
  ],
  modelFlag: "--model",
  dollarsFlag: "--max-budget-usd",
  credentials: ["ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"],
  withTools: ({ command, args }) => ({
    args: [`--mcp-config=${JSON.stringify({ mcpServers: { gatebook: { command, args, alwaysLoad: true } } })}`],
  }),
  report,
  isStuck: (line) =>
    eventsIn<Event>(line).some(
      ({ subtype, error_status, attempt = 0 }) =>
        subtype === "api_retry" && error_status === 401 && attempt >= RETRIES_OF_A_KEY,
    ),
  stopSignal: "SIGINT",
  sandboxed: true,
  checked: "@anthropic-ai/claude-code 2.1.358",
};

function report(output: string, now: number): EngineReport {
  const events = eventsIn<Event>(output);
  const result = events.findLast(({ type }) => type === "result");
  const failure = failureIn(events, result, now);
  if (!result?.modelUsage) return { failure };
  return {
    tokens: Object.entries(result.modelUsage).map(tokensOf),
    dollars: result.total_cost_usd,
    estimated: true,
    failure,
    cutOff: result.subtype === "error_max_budget_usd" ? "money" : undefined,
  };
}

function tokensOf([model, usage]: [string, ModelUsage]): Tokens {
  const { cacheReadInputTokens: cacheReadTokens, cacheCreationInputTokens: cacheWriteTokens, outputTokens } = usage;
  const inputTokens = usage.inputTokens + cacheReadTokens + cacheWriteTokens;
  return { model, inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens };
}

/** Only the last call counts: an error that a later answer follows has passed. */
function failureIn(events: Event[], result: Event | undefined, now: number): EngineReport["failure"] {
  const last = events.findLast(({ type, subtype }) => type === "assistant" || subtype === "api_retry");
  if (!last?.error || result?.is_error === false) return undefined;
  const status = last.api_error_status ?? last.error_status ?? undefined;
  const isRetry = last.subtype === "api_retry";
  const message = (!isRetry && result?.result) || [status, last.error].filter(Boolean).join(" ");
  const kind = KINDS[last.error];
  if (kind) return { kind, message };
  const limit = events.findLast(({ type }) => type === "rate_limit_event")?.rate_limit_info;
  if (last.error === "rate_limit" && limit?.status === "rejected" && limit.resetsAt)
    return { kind: "quota", seconds: Math.max(0, Math.ceil(limit.resetsAt - now / 1000)), message };
  // A retry with no status is of a connection that broke.
  if (isRetry) return failureOf({ status: status ?? 503, message }, now);
  return failureOf({ status, message }, now);
}
