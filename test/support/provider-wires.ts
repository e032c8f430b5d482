// The four wire formats of the scripted provider: each read into one shape, and written from one.
// biome-ignore-all lint/suspicious/noExplicitAny: these are other people's formats, read loosely
import type { Counts, ErrorAnswer, Message, ProviderRequest, Wire } from "./provider.ts";

export interface Reply {
  id: string;
  model: string;
  text: string;
  calls: { id: string; name: string; raw: string }[];
  isTruncated: boolean;
  tokens: Counts;
}

interface Format {
  read(body: any, path: string): Omit<ProviderRequest, "wire" | "key" | "path" | "headers" | "body">;
  whole(reply: Reply): any;
  events(reply: Reply): string[];
}

const data = (value: unknown) => `data: ${JSON.stringify(value)}\n\n`;
const event = (value: { type: string }) => `event: ${value.type}\n${data(value)}`;
const halves = (text: string) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)].filter(Boolean);
const listOf = (content: any): any[] => (typeof content === "string" ? [{ text: content }] : (content ?? []));
const textOf = (content: any): string =>
  listOf(content)
    .flatMap((part) => part.text ?? [])
    .join("\n");
const isSystem = ({ role }: any) => role === "system" || role === "developer";

function parsed(raw: string): unknown {
  try {
    return JSON.parse(raw);
  } catch {
    return raw;
  }
}

/** A turn's results come before its own words, and a turn of results alone adds nothing more. */
function turn(role: string, text: string, calls: Message["calls"] = [], results: Message[] = []): Message[] {
  if (results.length > 0 && !text) return results;
  const own: Message = { role: role === "user" ? "user" : "assistant", text, ...(calls.length > 0 && { calls }) };
  return [...results, own];
}

const result = (callId: string, text: string): Message => ({ role: "tool", text, callId });

const anthropic: Format = {
  read: (body) => ({
    model: body.model,
    stream: body.stream === true,
    system: [body.system, ...body.messages.filter(isSystem).map(({ content }: any) => content)].map(textOf).join("\n"),
    messages: body.messages.flatMap(({ role, content }: any) => {
      if (isSystem({ role })) return [];
      const blocks = (type: string) => listOf(content).filter((block) => block.type === type);
      const calls = blocks("tool_use").map(({ id, name, input }) => ({ id, name, args: input }));
      const results = blocks("tool_result").map((block) => result(block.tool_use_id, textOf(block.content)));
      return turn(role, textOf(content), calls, results);
    }),
    tools: listOf(body.tools).map(({ name }) => name),
    maxOutputTokens: body.max_tokens,
  }),
  whole: ({ id, model, text, calls, isTruncated, tokens }) => ({
    id: `msg_${id}`,
    type: "message",
    role: "assistant",
    model,
    content: [
      ...(text ? [{ type: "text", text }] : []),
      ...calls.map(({ id, name, raw }) => ({ type: "tool_use", id, name, input: parsed(raw) })),
    ],
    stop_reason: isTruncated ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn",
    stop_sequence: null,
    usage: {
      input_tokens: tokens.inputTokens - tokens.cacheReadTokens - tokens.cacheWriteTokens,
      cache_read_input_tokens: tokens.cacheReadTokens,
      cache_creation_input_tokens: tokens.cacheWriteTokens,
      output_tokens: tokens.outputTokens,
    },
  }),
  events(reply) {
    const { content, stop_reason, usage, ...message } = anthropic.whole(reply);
    const blocks = content.flatMap((block: any, index: number) => {
      const raw = reply.calls.find(({ id }) => id === block.id)?.raw;
      const deltas =
        raw === undefined
          ? halves(block.text).map((text) => ({ type: "text_delta", text }))
          : halves(raw).map((partial_json) => ({ type: "input_json_delta", partial_json }));
      const content_block = { ...block, ...(raw === undefined ? { text: "" } : { input: {} }) };
      return [
        { type: "content_block_start", index, content_block },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ];
    });
    const opening = { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 0 } };
    return [
      { type: "message_start", message: opening },
      ...blocks,
      { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage },
      { type: "message_stop" },
    ].map(event);
  },
};

const chat: Format = {
  read: (body) => ({
    model: body.model,
    stream: body.stream === true,
    system: textOf(body.messages.filter(isSystem).flatMap(({ content }: any) => listOf(content))),
    messages: body.messages.flatMap(({ role, content, tool_calls, tool_call_id }: any) => {
      if (isSystem({ role })) return [];
      if (role === "tool") return result(tool_call_id, textOf(content));
      const calls = listOf(tool_calls).map(({ id, function: f }) => ({ id, name: f.name, args: parsed(f.arguments) }));
      return turn(role, textOf(content), calls);
    }),
    tools: listOf(body.tools).map((tool) => tool.function.name),
    maxOutputTokens: body.max_completion_tokens ?? body.max_tokens,
  }),
  whole({ id, model, text, calls, isTruncated, tokens }) {
    const tool_calls = calls.map(({ id, name, raw }) => ({ id, type: "function", function: { name, arguments: raw } }));
    const message = { role: "assistant", content: text || null, ...(calls.length > 0 && { tool_calls }) };
    const finish_reason = isTruncated ? "length" : calls.length > 0 ? "tool_calls" : "stop";
    const usage = {
      prompt_tokens: tokens.inputTokens,
      completion_tokens: tokens.outputTokens,
      total_tokens: tokens.inputTokens + tokens.outputTokens,
      prompt_tokens_details: { cached_tokens: tokens.cacheReadTokens },
    };
    return { id, object: "chat.completion", created: 1, model, choices: [{ index: 0, message, finish_reason }], usage };
  },
  events(reply) {
    const { choices, usage, ...whole } = chat.whole(reply);
    const head = { ...whole, object: "chat.completion.chunk" };
    const chunk = (delta: unknown, finish_reason = null) => ({
      ...head,
      choices: [{ index: 0, delta, finish_reason }],
    });
    const chunks = [
      chunk({ role: "assistant", content: "" }),
      ...halves(reply.text).map((content) => chunk({ content })),
      ...reply.calls.flatMap(({ id, name, raw }, index) => [
        chunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] }),
        ...halves(raw).map((part) => chunk({ tool_calls: [{ index, function: { arguments: part } }] })),
      ]),
    ];
    const ending = [chunk({}, choices[0].finish_reason), { ...head, choices: [], usage }];
    return [...chunks.map(data), `${ending.map(data).join("")}data: [DONE]\n\n`];
  },
};

/** A tool in a namespace is named `namespace.tool`. */
const qualified = (namespace: string | undefined, name: string) => (namespace ? `${namespace}.${name}` : name);

const responses: Format = {
  read(body) {
    const input = typeof body.input === "string" ? [{ role: "user", content: body.input }] : body.input;
    const system = [body.instructions, ...input.filter(isSystem).map(({ content }: any) => content)];
    return {
      model: body.model,
      stream: body.stream === true,
      system: textOf(system.flatMap(listOf)),
      messages: input.flatMap((item: any) => {
        if (item.type === "function_call_output") return result(item.call_id, textOf(item.output));
        if (item.type !== "function_call")
          return item.role && !isSystem(item) ? turn(item.role, textOf(item.content)) : [];
        const name = qualified(item.namespace, item.name);
        return turn("assistant", "", [{ id: item.call_id, name, args: parsed(item.arguments) }]);
      }),
      tools: listOf(body.tools).flatMap(
        ({ name, type, tools }) => tools?.map((tool: any) => qualified(name, tool.name)) ?? name ?? type,
      ),
      maxOutputTokens: body.max_output_tokens,
    };
  },
  whole({ id, model, text, calls, isTruncated, tokens }) {
    const content = [{ type: "output_text", text, annotations: [] }];
    const output = [
      ...(text ? [{ type: "message", id: `msg_${id}`, role: "assistant", content }] : []),
      ...calls.map(({ id, name, raw }) => {
        const [own, namespace] = name.split(".").reverse();
        return { type: "function_call", id: `fc_${id}`, call_id: id, name: own, namespace, arguments: raw };
      }),
    ];
    return {
      id: `resp_${id}`,
      object: "response",
      created_at: 1,
      model,
      status: isTruncated ? "incomplete" : "completed",
      incomplete_details: isTruncated ? { reason: "max_output_tokens" } : null,
      output: output.map((item) => ({ ...item, status: "completed" })),
      usage: {
        input_tokens: tokens.inputTokens,
        input_tokens_details: { cached_tokens: tokens.cacheReadTokens },
        output_tokens: tokens.outputTokens,
        output_tokens_details: { reasoning_tokens: 0 },
        total_tokens: tokens.inputTokens + tokens.outputTokens,
      },
    };
  },
  events(reply) {
    const response = responses.whole(reply);
    const items = response.output.flatMap((item: any, output_index: number) => {
      const isText = item.type === "message";
      const type = isText ? "response.output_text.delta" : "response.function_call_arguments.delta";
      const opened = { ...item, status: "in_progress", ...(isText ? { content: [] } : { arguments: "" }) };
      const place = { item_id: item.id, output_index, content_index: 0 };
      return [
        { type: "response.output_item.added", output_index, item: opened },
        ...halves(isText ? reply.text : item.arguments).map((delta) => ({ type, ...place, delta })),
        { type: "response.output_item.done", output_index, item },
      ];
    });
    return [
      { type: "response.created", response: { ...response, status: "in_progress", output: [], usage: null } },
      ...items,
      { type: `response.${response.status}`, response },
    ].map((value, sequence_number) => event({ ...value, sequence_number }));
  },
};

const google: Format = {
  read: (body, path) => ({
    model: /models\/(.+):/.exec(path.split("?")[0] ?? "")?.[1] ?? "",
    stream: path.includes(":stream"),
    system: textOf(body.systemInstruction?.parts),
    messages: body.contents.flatMap(({ role = "user", parts }: any) => {
      const all = (kind: string) => listOf(parts).flatMap((part) => part[kind] ?? []);
      const calls = all("functionCall").map(({ id, name, args }) => ({ id: id ?? name, name, args }));
      const results = all("functionResponse").map(({ id, name, response }) => {
        const value = response.content ?? response.output ?? response;
        return result(id ?? name, typeof value === "string" ? value : JSON.stringify(value));
      });
      return turn(role, textOf(parts), calls, results);
    }),
    tools: listOf(body.tools).flatMap((tool) => listOf(tool.functionDeclarations).map(({ name }) => name)),
    maxOutputTokens: body.generationConfig?.maxOutputTokens,
  }),
  whole({ id, model, text, calls, isTruncated, tokens }) {
    // Google parses a call's arguments itself. Where it cannot, it sends this reason and no call.
    const isMalformed = calls.some(({ raw }) => parsed(raw) === raw);
    const parts = [
      ...(text ? [{ text }] : []),
      ...(isMalformed ? [] : calls.map(({ name, raw }) => ({ functionCall: { name, args: parsed(raw) } }))),
    ];
    const finishReason = isTruncated ? "MAX_TOKENS" : isMalformed ? "MALFORMED_FUNCTION_CALL" : "STOP";
    return {
      responseId: id,
      modelVersion: model,
      candidates: [{ index: 0, content: { role: "model", parts }, finishReason }],
      usageMetadata: {
        promptTokenCount: tokens.inputTokens,
        cachedContentTokenCount: tokens.cacheReadTokens,
        candidatesTokenCount: tokens.outputTokens,
        totalTokenCount: tokens.inputTokens + tokens.outputTokens,
      },
    };
  },
  events(reply) {
    const { candidates, usageMetadata, ...head } = google.whole(reply);
    const { content, finishReason } = candidates[0];
    const [first = "", ...rest] = halves(reply.text);
    const last = [...rest.map((text) => ({ text })), ...content.parts.filter((part: any) => part.functionCall)];
    return [
      { ...head, candidates: [{ index: 0, content: { ...content, parts: [{ text: first }] } }] },
      { ...head, candidates: [{ index: 0, content: { ...content, parts: last }, finishReason }], usageMetadata },
    ].map(data);
  },
};

export const WIRES: Record<Wire, Format> = { anthropic, chat, responses, google };

const ERROR_CODES: Record<number, [anthropic: string, openai: string, google: string]> = {
  400: ["invalid_request_error", "invalid_request_error", "INVALID_ARGUMENT"],
  401: ["authentication_error", "invalid_api_key", "UNAUTHENTICATED"],
  403: ["permission_error", "permission_denied", "PERMISSION_DENIED"],
  404: ["not_found_error", "model_not_found", "NOT_FOUND"],
  429: ["rate_limit_error", "rate_limit_exceeded", "RESOURCE_EXHAUSTED"],
  503: ["overloaded_error", "server_is_overloaded", "UNAVAILABLE"],
  529: ["overloaded_error", "server_is_overloaded", "UNAVAILABLE"],
};

export function errorBodyOf(wire: Wire, { status, code, message = `Scripted error ${status}` }: ErrorAnswer): unknown {
  const codes = ERROR_CODES[status] ?? ["api_error", "server_error", "INTERNAL"];
  if (wire === "anthropic") return { type: "error", error: { type: code ?? codes[0], message } };
  if (wire === "google") return { error: { code: status, message, status: code ?? codes[2] } };
  return { error: { message, type: code ?? codes[1], param: null, code: code ?? codes[1] } };
}
