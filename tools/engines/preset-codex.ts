// OpenAI's Codex CLI.
import { type Preset, TOOL_SECONDS } from "./preset-contract.ts";
import { eventsIn, failureOf } from "./preset-output.ts";
import type { EngineReport } from "./report.ts";

interface Event {
  type?: string;
  message?: string;
  error?: { message?: string };
  item?: { type?: string };
  usage?: {
    input_tokens: number;
    cached_input_tokens: number;
    cache_write_input_tokens?: number;
    output_tokens: number;
  };
}

/** JSON's strings, numbers and lists are TOML's too. */
const settings = (values: Record<string, unknown>, table = ""): string[] =>
  Object.entries(values).flatMap(([name, value]) => ["-c", `${table}${name}=${JSON.stringify(value)}`]);

export const CODEX: Preset = {
  program: "codex",
  family: "openai",
  args: [
    ...["exec", "--sandbox", "workspace-write", "--json", "--ephemeral", "--skip-git-repo-check"],
    // It starts no agents of its own, whose tokens its report might leave out.
    ...settings({ approval_policy: "never", "features.multi_agent": false }),
  ],
  // It names the end of a usage limit in local time, with no zone.
  env: { TZ: "UTC" },
  modelFlag: "--model",
  credentials: ["CODEX_API_KEY"],
  withTools: ({ command, args, variables }) => ({
    args: settings(
      {
        command,
        args,
        env_vars: variables,
        required: true,
        default_tools_approval_mode: "approve",
        startup_timeout_sec: 120,
        tool_timeout_sec: TOOL_SECONDS,
      },
      "mcp_servers.gatebook.",
    ),
  }),
  report,
  sandboxed: true,
  checked: "@openai/codex 0.177.3",
};

const DAY = 86_400_000;
const MINUTE = 60_000;

function report(output: string, now: number): EngineReport {
  const events = eventsIn<Event>(output);
  const usage = events.findLast(({ type }) => type === "turn.completed")?.usage;
  if (usage) {
    const { input_tokens: inputTokens, output_tokens: outputTokens } = usage;
    const cached = { cacheReadTokens: usage.cached_input_tokens, cacheWriteTokens: usage.cache_write_input_tokens };
    return { tokens: [{ inputTokens, ...cached, outputTokens }] };
  }
  // An item of the type `error` is a warning of its own. Every other comes from an answer.
  const isAnswer = ({ item }: Event): boolean => item !== undefined && item.type !== "error";
  const last = events.findLast((event) => isAnswer(event) || event.type === "error" || event.type === "turn.failed");
  const message = last?.error?.message ?? last?.message;
  if (!message) return {};
  const status = /\bstatus:? (\d{3})\b/.exec(message)?.[1];
  const failure = failureOf({ status: status ? Number(status) : undefined, message }, now);
  const seconds = secondsUntilReset(message, now);
  // A turn that fails gives no tokens, so they are known only if nothing was answered.
  return {
    tokens: failure && !events.some(isAnswer) ? [] : undefined,
    failure: failure && { ...failure, ...(seconds !== undefined && { seconds }) },
  };
}

/** "Try again at 12:41 PM." means today, and "at Jan 5th, 2027 3:00 PM." another day. The seconds are left off. */
function secondsUntilReset(message: string, now: number): number | undefined {
  const [, day, year, time] = /again at (?:(\w{3} \d+)\w\w, (\d{4}) )?(\d+:\d\d [AP]M)/.exec(message) ?? [];
  if (!time) return undefined;
  const start = day ? Date.parse(`${day} ${year} UTC`) : now - (now % DAY);
  const reset = start + Date.parse(`Jan 1 1970 ${time} UTC`) + MINUTE;
  return Number.isNaN(reset) ? undefined : Math.max(0, Math.ceil((reset - now) / 1000));
}
