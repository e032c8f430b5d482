// One call of a model, through the AI SDK. It is never retried here, and runs no tool.
import {
  APICallError,
  type AssistantModelMessage,
  JSONParseError,
  jsonSchema,
  type ModelMessage,
  streamText,
  type ToolSet,
  TypeValidationError,
} from "ai";
import type { Engine } from "../core/generated/types.ts";
import { isObject } from "../core/json.ts";
import type { ProviderError } from "../engines/provider-errors.ts";
import type { Tokens } from "../engines/report.ts";
import type { ToolCall } from "../engines/transcript.ts";
import { ChatExtras } from "./chat-extras.ts";
import { type Provider, providerOf } from "./providers.ts";

export interface Request {
  system?: string;
  tools: { name: string; description: string; schema: object }[];
  messages: ModelMessage[];
}

export interface Reply {
  /** As the provider must get it back, with its reasoning and signatures. Missing if it has no text and no call. */
  message?: AssistantModelMessage;
  text: string;
  reasoning: string;
  calls: ToolCall[];
  ended: "done" | "too-long" | "malformed";
  /** Missing if the provider sent no count. */
  tokens?: Tokens;
  dollars?: number;
}

/** `isFree`: the provider refused the call, or was never reached. */
export type Response = Reply | { error: ProviderError; isFree: boolean };
export type Model = (request: Request, maxOutputTokens: number) => Promise<Response>;

/** Text has about four bytes to a token. A stream with more than this for each token allowed is ignoring its limit. */
const MOST_BYTES_A_TOKEN = 6;
const NEVER_CONNECTED =
  /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(NET|HOST)UNREACH|CONNECT_TIMEOUT|CERT|WRONG_VERSION|bad port/;

export async function connect(engine: Engine, key: string | undefined): Promise<Model> {
  Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false });
  const provider = await providerOf(engine, key);
  return (request, limit) => call(provider, request, limit, engine.api === "openrouter").catch(asError);
}

async function call(provider: Provider, request: Request, limit: number, statesCost: boolean): Promise<Response> {
  const { system, messages } = request;
  const tools: ToolSet = {};
  for (const { name, description, schema } of request.tools)
    tools[name] = { description, inputSchema: jsonSchema(schema), strict: false };
  const stop = new AbortController();
  const result = streamText({
    ...provider,
    system,
    messages,
    tools,
    maxOutputTokens: limit,
    maxRetries: 0,
    abortSignal: stop.signal,
    includeRawChunks: true,
    onError: () => {},
  });
  const extras = new ChatExtras();
  const malformed = new Set<string>();
  let bytes = 0;
  try {
    for await (const part of result.fullStream) {
      if (part.type === "error") return asError(part.error);
      if (part.type === "raw") extras.take(part.rawValue);
      if (part.type === "tool-call" && !isObject(part.input)) malformed.add(part.toolCallId);
      if (part.type === "text-delta" || part.type === "reasoning-delta") bytes += part.text.length;
      if (part.type === "tool-input-delta") bytes += part.delta.length;
      if (bytes > MOST_BYTES_A_TOKEN * limit + 1000) return { text: "", reasoning: "", calls: [], ended: "too-long" };
    }
    const [step] = await result.steps;
    if (!step || (step.finishReason === "other" && !step.rawFinishReason)) return asError("The reply was cut short.");

    const { inputTokens, outputTokens = 0, inputTokenDetails } = step.usage;
    const cacheReadTokens = inputTokenDetails.cacheReadTokens ?? 0;
    const cacheWriteTokens = inputTokenDetails.cacheWriteTokens ?? extras.cacheWriteTokens ?? 0;
    const message = step.response.messages.find((each) => each.role === "assistant");
    const calls = message ? callsIn(message, malformed) : [];
    if (message) extras.restore(message);
    return {
      message: calls.length > 0 || step.text.trim() ? message : undefined,
      text: step.text,
      reasoning: step.reasoningText ?? "",
      calls,
      ended: step.finishReason === "length" ? "too-long" : step.finishReason === "error" ? "malformed" : "done",
      tokens: inputTokens ? { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens } : undefined,
      dollars: statesCost ? extras.dollars : undefined,
    };
  } finally {
    stop.abort();
  }
}

/** Also mends each call in the message, since a provider refuses a history that holds a malformed one. */
function callsIn({ content }: AssistantModelMessage, malformed: ReadonlySet<string>): ToolCall[] {
  return (typeof content === "string" ? [] : content).flatMap((part) => {
    if (part.type !== "tool-call") return [];
    const input = isObject(part.input) && !malformed.has(part.toolCallId) ? part.input : undefined;
    part.input = input ?? {};
    part.toolName = part.toolName.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed";
    return { id: part.toolCallId, name: part.toolName, input };
  });
}

function asError(thrown: unknown): Response {
  const causes = causesOf(thrown);
  const message = [...new Set(causes.map((each) => each.message ?? JSON.stringify(each)))].join(": ") || String(thrown);
  if (APICallError.isInstance(thrown) && (thrown.statusCode ?? 0) >= 300) {
    const { statusCode: status, responseHeaders: headers, responseBody: body = "" } = thrown;
    return { error: { status, headers, body, message: `${status}: ${message || body}` }, isFree: true };
  }
  // Its message quotes the stream, and the model's words must not be read as the provider's.
  if (JSONParseError.isInstance(thrown) || TypeValidationError.isInstance(thrown))
    return { error: { message: "The reply could not be read.", body: "" }, isFree: false };
  // An error inside a stream has no status, but OpenRouter gives one as its code.
  const { code, type, data, metadata } = causes[0] ?? {};
  const status = typeof code === "number" && code >= 400 ? code : undefined;
  const isFree = thrown instanceof Error && causes.some((each) => NEVER_CONNECTED.test(`${each.code} ${each.message}`));
  return { error: { status, message, body: JSON.stringify({ code, type, data, metadata }) }, isFree };
}

function causesOf(
  thrown: unknown,
  depth = 0,
): Partial<Record<"message" | "code" | "type" | "data" | "metadata", unknown>>[] {
  if (typeof thrown !== "object" || !thrown || depth > 5) return [];
  return [thrown, ...causesOf((thrown as Error).cause, depth + 1)];
}
