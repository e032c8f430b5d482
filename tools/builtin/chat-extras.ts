// What Chat Completions servers add to the format, and the SDK's reader of it leaves out.
import type { AssistantModelMessage, JSONValue } from "ai";
import { COMPATIBLE } from "./providers.ts";

type Detail = { type?: string; index?: number; text?: string; summary?: string } & Record<string, JSONValue>;

interface Chunk {
  choices?: { delta?: { reasoning_details?: Detail[] } }[];
  usage?: {
    cost?: number;
    is_byok?: boolean;
    cost_details?: { upstream_inference_cost?: number };
    prompt_tokens_details?: { cache_write_tokens?: number };
  };
}

export class ChatExtras {
  readonly #details: Detail[] = [];
  #usage: Chunk["usage"];

  take(raw: unknown): void {
    const { choices, usage } = (raw ?? {}) as Chunk;
    this.#usage = usage ?? this.#usage;
    for (const detail of choices?.[0]?.delta?.reasoning_details ?? []) {
      const last = this.#details.at(-1);
      const field = detail.type === "reasoning.text" ? "text" : detail.type === "reasoning.summary" && "summary";
      if (!field || !last || last.type !== detail.type || last.index !== detail.index)
        this.#details.push({ ...detail });
      else {
        // A block arrives in pieces, with its signature in the last.
        const stated = Object.fromEntries(Object.entries(detail).filter(([, value]) => value));
        Object.assign(last, stated, { [field]: (last[field] ?? "") + (detail[field] ?? "") });
      }
    }
  }

  /** OpenRouter's own figure. With the user's key for the provider behind it, that provider's bill comes on top. */
  get dollars(): number | undefined {
    const { cost, is_byok, cost_details } = this.#usage ?? {};
    if (typeof cost !== "number" || cost < 0) return undefined;
    return cost + (is_byok ? (cost_details?.upstream_inference_cost ?? 0) : 0);
  }

  get cacheWriteTokens(): number | undefined {
    return this.#usage?.prompt_tokens_details?.cache_write_tokens;
  }

  /** Puts signed reasoning where the SDK will send it back from. */
  restore(message: AssistantModelMessage): void {
    if (this.#details.length > 0) message.providerOptions = { openaiCompatible: { reasoning_details: this.#details } };
    for (const part of typeof message.content === "string" ? [] : message.content) {
      if (part.type !== "tool-call") continue;
      const thoughtSignature = part.providerOptions?.[COMPATIBLE]?.thoughtSignature;
      if (thoughtSignature) part.providerOptions = { google: { thoughtSignature } };
    }
  }
}
