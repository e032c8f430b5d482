// opencode.
import { sum } from "../core/sum.ts";
import { GAP } from "./output-log.ts";
import { type Preset, TOOL_SECONDS } from "./preset-contract.ts";
import { errorLinesIn, eventsIn, failureOf } from "./preset-output.ts";
import type { EngineReport, Tokens } from "./report.ts";

interface Event {
  type?: string;
  part?: Partial<Step>;
  error?: {
    name?: string;
    data?: { message?: string; statusCode?: number; responseHeaders?: Record<string, string>; responseBody?: string };
  };
}

interface Step {
  cost: number;
  /** No count includes another. */
  tokens: { input: number; output: number; reasoning: number; cache: { read: number; write: number } };
}

export const OPENCODE: Preset = {
  program: "opencode",
  // Without a title it pays a model for one, and does not report that call.
  args: ["run", "--format", "json", "--auto", "--pure", "--print-logs", "--log-level", "ERROR", "--title", "Gatebook"],
  // A worker could have planted an opencode.json in the copy.
  env: { OPENCODE_DISABLE_PROJECT_CONFIG: "true" },
  modelFlag: "--model",
  credentials: [],
  withTools({ command, args }) {
    const gatebook = { type: "local", command: [command, ...args], timeout: TOOL_SECONDS * 1000 };
    // It starts no agents of its own, whose steps it would not print.
    return { env: { OPENCODE_CONFIG_CONTENT: JSON.stringify({ mcp: { gatebook }, permission: { task: "deny" } }) } };
  },
  report,
  isStuck: (line) => ["quota", "balance"].includes(loggedFailure(line, 0)?.kind ?? ""),
  sandboxed: false,
  checked: "opencode-ai 1.19.5",
};

function report(output: string, now: number): EngineReport {
  const steps = eventsIn<Event>(output).flatMap(({ type, part }) =>
    type === "step_finish" && part?.tokens ? [part as Step] : [],
  );
  const failure = failureIn(output, now);
  // There is no total, so every step must be there.
  if (output.includes(GAP) || (steps.length === 0 && !failure)) return { failure };
  const dollars = sum(steps.map(({ cost }) => cost));
  // It gives 0 for a model whose price it does not know.
  return { tokens: steps.map(tokensOf), ...(dollars > 0 && { dollars, estimated: true }), failure };
}

function tokensOf({ tokens: { input, output, reasoning, cache } }: Step): Tokens {
  const cached = { cacheReadTokens: cache.read, cacheWriteTokens: cache.write };
  return { inputTokens: input + cache.read + cache.write, ...cached, outputTokens: output + reasoning };
}

/** Only what follows the last finished step counts. */
function failureIn(output: string, now: number): EngineReport["failure"] {
  const lines = output.split("\n");
  const finished = lines.findLastIndex((line) => eventsIn<Event>(line)[0]?.type === "step_finish");
  const rest = lines.slice(finished + 1).join("\n");
  const error = eventsIn<Event>(rest).findLast(({ type }) => type === "error")?.error;
  if (!error) return loggedFailure(rest, now);
  const { message, statusCode: status, responseHeaders: headers, responseBody: body } = error.data ?? {};
  if (error.name === "ProviderAuthError") return { kind: "key", message };
  return failureOf({ status, headers, message, body }, now) ?? loggedFailure(rest, now);
}

/** Its log escapes line breaks and quotes, so a model's words can start no line and no field. */
const CALL_ERROR =
  /^timestamp=\S+ level=ERROR run=\S+ message="stream error" [^"]* error\.error="AI_APICallError: ((?:[^"\\]|\\.)*)"/;
const NO_MODEL = /^timestamp=\S+ level=ERROR run=\S+ message=\S+ [^"]*error="ProviderModelNotFoundError: ([^"\\]*)/;

/** While it retries, for as long as the provider asks, only its log says why. */
function loggedFailure(output: string, now: number): EngineReport["failure"] {
  const lines = errorLinesIn(output);
  const last = (pattern: RegExp): string | undefined => lines.flatMap((line) => pattern.exec(line)?.[1] ?? []).at(-1);
  if (last(NO_MODEL)) return { kind: "setup", message: last(NO_MODEL) };
  const message = last(CALL_ERROR);
  if (!message) return undefined;
  // OpenAI's words for an empty balance, whose code is not logged. Google uses them too, and goes on to name a quota.
  const isBalance = /exceeded your current quota/.test(message) && !/metric|retry in|google/i.test(message);
  return isBalance ? { kind: "balance", message } : failureOf({ message }, now);
}
