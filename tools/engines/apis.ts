// The providers that the built-in engine can call. Nothing here loads an SDK.
import type { Api, Engine } from "../core/generated/types.ts";

export interface ApiFacts {
  /** Its name in a sentence. */
  title: string;
  /** The variable in which its key usually is. */
  keyVariable?: string;
  url?: string;
  /** The model family, where it serves only one. */
  family?: string;
  /** Models to start with, each of another family. The kept price list knows them all. */
  models: string[];
}

export const APIS: Record<Api, ApiFacts> = {
  anthropic: {
    title: "Anthropic",
    keyVariable: "ANTHROPIC_API_KEY",
    url: "https://api.anthropic.com/v1",
    family: "anthropic",
    models: ["claude-sonnet-5-5"],
  },
  openai: {
    title: "OpenAI",
    keyVariable: "OPENAI_API_KEY",
    url: "https://api.openai.com/v1",
    family: "openai",
    models: ["gpt-6.1-sol"],
  },
  google: {
    title: "Google",
    keyVariable: "GEMINI_API_KEY",
    url: "https://generativelanguage.googleapis.com/v1beta",
    family: "google",
    models: ["gemini-3.8-flash"],
  },
  openrouter: {
    title: "OpenRouter",
    keyVariable: "OPENROUTER_API_KEY",
    url: "https://openrouter.ai/api/v1",
    models: ["anthropic/claude-sonnet-5.5", "openai/gpt-6.1-sol", "google/gemini-3.8-flash"],
  },
  ollama: { title: "Ollama", url: "http://127.0.0.1:11434/v1", models: [] },
  "openai-compatible": { title: "an OpenAI-compatible server", models: [] },
};

/** The first match counts, so a model that was tuned from another's stands before it. */
const FAMILIES: [family: string, name: RegExp][] = [
  ["anthropic", /claude/],
  ["deepseek", /deepseek/],
  ["nvidia", /nemotron/],
  ["google", /gemini|gemma/],
  ["openai", /(^|\/)(gpt|chatgpt|codex|o\d)/],
  ["alibaba", /qwen|qwq/],
  ["meta", /(?<!o)llama/],
  ["mistral", /(mis|mix|minis|magis|devs|codes)tral/],
  ["xai", /grok/],
  ["moonshot", /kimi/],
  ["zhipu", /(^|\/)glm/],
  ["microsoft", /(^|\/)phi-?\d/],
];

type Addressed = Pick<Engine, "api" | "url" | "env">;

/** Nothing where the name does not tell. An api with a `url` may serve anybody's model. */
export function familyOf({ api, model = "", url }: Pick<Engine, "api" | "model" | "url">): string | undefined {
  const own = api && APIS[api].family;
  if (own && !url) return own;
  return FAMILIES.find(([, name]) => name.test(model.toLowerCase()))?.[0] ?? own;
}

/** No variable of the environment can change it. */
export function addressOf({ api, url }: Addressed): string | undefined {
  return (url ?? (api && APIS[api].url))?.replace(/\/+$/, "");
}

/** The one variable whose value is sent to the engine's address, if any. */
export function keyVariableOf({ api, url, env = [] }: Addressed): string | undefined {
  return url ? env[0] : api && APIS[api].keyVariable;
}

/** All that a built-in engine may see. With no `url`, its `env` is for its tools, such as a catalogue's key. */
export function variablesOf(engine: Addressed): string[] {
  return [...new Set([keyVariableOf(engine) ?? [], engine.url ? [] : (engine.env ?? [])].flat())];
}
