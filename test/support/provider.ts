// A scripted model provider on loopback. No model stands behind it: a test's script gives every answer.
//
// Any path prefix will do, so `${url}`, `${url}/v1` and `${url}/v1beta` all serve as a client's base address:
//   …/messages                                    Anthropic Messages        wire "anthropic"
//   …/chat/completions                            OpenAI Chat Completions   wire "chat"
//   …/responses                                   OpenAI Responses          wire "responses"
//   …/models/M:generateContent, :streamGenerate…  Google                    wire "google"
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { errorBodyOf, type Reply, WIRES } from "./provider-wires.ts";

export type Wire = "anthropic" | "chat" | "responses" | "google";

export interface Message {
  /** Each tool result is a message of its own, with the role `tool`. */
  role: "user" | "assistant" | "tool";
  text: string;
  calls?: { id: string; name: string; args: unknown }[];
  /** On a result: the call that it answers. */
  callId?: string;
}

export interface ProviderRequest {
  wire: Wire;
  model: string;
  key: string | undefined;
  stream: boolean;
  system: string;
  messages: Message[];
  tools: string[];
  maxOutputTokens: number | undefined;
  path: string;
  headers: IncomingMessage["headers"];
  // biome-ignore lint/suspicious/noExplicitAny: a test reads whatever its wire format holds
  body: any;
}

export interface Counts {
  /** All input, with the two kinds below. */
  inputTokens: number;
  cacheReadTokens: number;
  /** Only Anthropic's format can say these. */
  cacheWriteTokens: number;
  outputTokens: number;
}

/** `{}` is an empty reply. */
export interface ModelAnswer {
  text?: string;
  /** `raw` is sent in place of the arguments' JSON, as it is. */
  calls?: { name: string; args?: unknown; raw?: string }[];
  /** By default a token for four bytes, and none cached. Output never passes the request's limit. */
  tokens?: Partial<Counts>;
  /** The connection is closed half way through the reply, which is billed in full. */
  cut?: true;
}

export interface ErrorAnswer {
  status: number;
  headers?: Record<string, string>;
  /** Sent as it is. Without it, the wire format's own error is made of `message` and `code`. */
  body?: unknown;
  message?: string;
  code?: string;
}

export type Answer = ModelAnswer | ErrorAnswer;
/** `index` counts the requests from 0. */
export type Script = (request: ProviderRequest, index: number) => Answer | Promise<Answer>;

export interface Provider {
  /** Without a path. */
  url: string;
  requests: ProviderRequest[];
  /** One for each answer that was no error. */
  bills: (Counts & { model: string })[];
  /** Calls that asked for no generation, such as a list of models. They get 404, apart from counts of tokens. */
  others: string[];
  /** The sum of the bills, or of one model's. */
  billed(model?: string): Counts;
  /** Throws what the script threw, if it did. */
  close(): Promise<void>;
}

const JSON_TYPE = { "content-type": "application/json" };

export const tokensIn = (text: string): number => Math.ceil(Buffer.byteLength(text) / 4);

export async function startProvider(script: Script): Promise<Provider> {
  const requests: Provider["requests"] = [];
  const bills: Provider["bills"] = [];
  const others: string[] = [];
  const faults: unknown[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const path = incoming.url ?? "";
    const wire = incoming.method === "POST" ? wireOf(path) : undefined;
    if (!wire) {
      others.push(`${incoming.method} ${path}`);
      if (!/count_?tokens/i.test(path)) return response.writeHead(404, JSON_TYPE).end("{}");
      const count = tokensIn(JSON.stringify(await json(incoming)));
      return response.writeHead(200, JSON_TYPE).end(JSON.stringify({ input_tokens: count, totalTokens: count }));
    }
    const { headers } = incoming;
    const body = await json(incoming);
    const request = { wire, key: keyOf(incoming), path, headers, body, ...WIRES[wire].read(body, path) };
    const index = requests.push(request) - 1;
    const answer = await script(request, index);
    if ("status" in answer) {
      const error = answer.body ?? errorBodyOf(wire, answer);
      response.writeHead(answer.status, { ...JSON_TYPE, ...answer.headers });
      return response.end(typeof error === "string" ? error : JSON.stringify(error));
    }
    const reply = replyOf(answer, request, index);
    bills.push({ model: request.model, ...reply.tokens });
    const parts = request.stream ? WIRES[wire].events(reply) : [...JSON.stringify(WIRES[wire].whole(reply))];
    response.writeHead(200, request.stream ? { "content-type": "text/event-stream" } : JSON_TYPE);
    if (!answer.cut) return response.end(parts.join(""));
    return response.write(parts.slice(0, Math.floor(parts.length / 2)).join(""), () => response.destroy());
  }

  const server = createServer((incoming, response) => {
    serve(incoming, response).catch((fault) => {
      if (incoming.complete) faults.push(fault);
      response.writeHead(400, JSON_TYPE).end(JSON.stringify({ error: { message: `The script failed: ${fault}` } }));
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  server.unref();

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    bills,
    others,
    billed(model) {
      const sum = (name: keyof Counts) =>
        bills.reduce((total, bill) => total + (model === undefined || bill.model === model ? bill[name] : 0), 0);
      return {
        inputTokens: sum("inputTokens"),
        cacheReadTokens: sum("cacheReadTokens"),
        cacheWriteTokens: sum("cacheWriteTokens"),
        outputTokens: sum("outputTokens"),
      };
    },
    async close() {
      server.close().closeAllConnections();
      if (faults.length > 0) throw faults[0];
    },
  };
}

function wireOf(path: string): Wire | undefined {
  const [route = ""] = path.split("?");
  if (route.endsWith("/messages")) return "anthropic";
  if (route.endsWith("/chat/completions")) return "chat";
  if (route.endsWith("/responses")) return "responses";
  return /:(streamG|g)enerateContent$/.test(route) ? "google" : undefined;
}

function keyOf({ headers, url = "" }: IncomingMessage): string | undefined {
  const header = headers["x-api-key"] ?? headers["x-goog-api-key"] ?? headers.authorization?.replace(/^Bearer /, "");
  return (header as string | undefined) ?? new URLSearchParams(url.split("?")[1]).get("key") ?? undefined;
}

function replyOf(answer: ModelAnswer, request: ProviderRequest, index: number): Reply {
  const { text = "", tokens = {} } = answer;
  const calls = (answer.calls ?? []).map(({ name, args = {}, raw = JSON.stringify(args) }, place) => ({
    id: `call_${index}_${place}`,
    name,
    raw,
  }));
  const wanted = tokens.outputTokens ?? tokensIn(text + calls.map(({ name, raw }) => name + raw).join(""));
  const outputTokens = Math.min(wanted, request.maxOutputTokens ?? wanted);
  const cacheReadTokens = tokens.cacheReadTokens ?? 0;
  const cacheWriteTokens = request.wire === "anthropic" ? (tokens.cacheWriteTokens ?? 0) : 0;
  const inputTokens = Math.max(
    tokens.inputTokens ?? tokensIn(JSON.stringify(request.body)),
    cacheReadTokens + cacheWriteTokens,
  );
  // A reply that passes the limit ends there, as a model's does: its text is cut short and its calls never come.
  const isTruncated = outputTokens < wanted;
  return {
    id: `reply_${index}`,
    model: request.model,
    text: isTruncated ? text.slice(0, outputTokens * 4) : text,
    calls: isTruncated ? [] : calls,
    isTruncated,
    tokens: { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens },
  };
}
