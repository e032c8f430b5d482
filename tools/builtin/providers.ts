// Each api's model in the AI SDK. Only the package that is needed is loaded.
import { randomUUID } from "node:crypto";
import type { LanguageModel, ModelMessage } from "ai";
import type { Engine } from "../core/generated/types.ts";
import { addressOf } from "../engines/apis.ts";

export interface Provider {
  model: LanguageModel;
  providerOptions?: ModelMessage["providerOptions"];
}

/** The name under which the SDK keeps the options and metadata of any Chat Completions server. */
export const COMPATIBLE = "compatible";
const KEY_HEADERS = ["authorization", "x-api-key", "x-goog-api-key"];

export async function providerOf(engine: Engine, key: string | undefined): Promise<Provider> {
  const { api, model = "", url } = engine;
  const address = addressOf(engine) ?? "";
  // With both stated, the SDK reads neither from the environment.
  const settings = { baseURL: address.replace(/\/responses$/, ""), apiKey: key ?? "", fetch: fetchAt(address, key) };
  if (api === "anthropic") return { model: (await import("@ai-sdk/anthropic")).createAnthropic(settings)(model) };
  if (api === "google") return { model: (await import("@ai-sdk/google")).createGoogleGenerativeAI(settings)(model) };
  if (api === "openai") {
    const openai = (await import("@ai-sdk/openai")).createOpenAI(settings);
    // Only the Responses format carries reasoning from call to call, but few other servers speak it.
    if (url && !address.endsWith("/responses")) return { model: openai.chat(model) };
    // With nothing stored at OpenAI, the reasoning comes back encrypted, and is sent again with the next call.
    const options = { store: false, promptCacheKey: randomUUID() };
    return { model: openai.responses(model), providerOptions: { openai: options } };
  }
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  // Of the models behind OpenRouter, Anthropic's cache only when they are asked to.
  const asksForCache = api === "openrouter" && model.includes("anthropic/");
  return {
    model: createOpenAICompatible({ ...settings, name: COMPATIBLE, includeUsage: true })(model),
    providerOptions: asksForCache ? { [COMPATIBLE]: { cache_control: { type: "ephemeral" } } } : undefined,
  };
}

/** Reaches one origin, and follows no redirect, which could take the key elsewhere. */
function fetchAt(address: string, key: string | undefined): typeof fetch {
  return (url, init) => {
    if (new URL(String(url)).origin !== new URL(address).origin) throw new Error(`${url} is not the engine's address`);
    const headers = new Headers(init?.headers);
    for (const name of key ? [] : KEY_HEADERS) headers.delete(name);
    return fetch(url, { ...init, headers, redirect: "manual" });
  };
}
