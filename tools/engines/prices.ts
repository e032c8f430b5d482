// What tokens cost: by an engine's `price`, or else by the price list that is installed. The list is never fetched.
import type { PriceCalculation, PriceOptions } from "@pydantic/genai-prices";
import type { Engine, Price } from "../core/generated/types.ts";
import { APIS, addressOf } from "./apis.ts";
import type { Tokens } from "./report.ts";

type Priced = Pick<Engine, "api" | "url" | "preset" | "model" | "price">;

const MILLION = 1e6;
const FREE: Price = { input: 0, output: 0 };
const NO_TOKENS: Tokens = { inputTokens: 0, outputTokens: 0 };
const PRESETS_PROVIDER: Partial<Record<string, string>> = { claude: "anthropic", codex: "openai", gemini: "google" };

/**
 * Null if any model's price is unknown. Each entry is priced as one call, so a sum of many calls may reach a dearer
 * tier than any of them did.
 */
export async function dollarsFor(engine: Priced, tokens: Tokens[]): Promise<number | null> {
  let sum = 0;
  for (const each of tokens) {
    const price = statedPrice(engine);
    const dollars = price ? atPrice(price, each) : (await fromList(engine, each))?.total_price;
    if (dollars === undefined) return null;
    sum += dollars;
  }
  return sum;
}

export async function hasPrice(engine: Priced): Promise<boolean> {
  return (await dollarsFor(engine, [NO_TOKENS])) !== null;
}

/** The tokens that the engine's model can hold, where the list says. */
export async function listedContext(engine: Priced): Promise<number | undefined> {
  return (await fromList(engine, NO_TOKENS))?.model.context_window;
}

function statedPrice(engine: Priced): Price | undefined {
  return engine.price ?? (engine.api === "ollama" && addressOf(engine) === APIS.ollama.url ? FREE : undefined);
}

function atPrice({ input, output, cacheRead = input, cacheWrite = input }: Price, tokens: Tokens): number {
  const { inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 } = tokens;
  const plain = Math.max(0, inputTokens - cacheReadTokens - cacheWriteTokens);
  return (
    (plain * input + cacheReadTokens * cacheRead + cacheWriteTokens * cacheWrite + outputTokens * output) / MILLION
  );
}

async function fromList(engine: Priced, tokens: Tokens): Promise<PriceCalculation | undefined> {
  const { model = engine.model, inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 } = tokens;
  // The list is an optional package. Without it, every price is unknown.
  const list = model ? await import("@pydantic/genai-prices").catch(() => undefined) : undefined;
  if (!model || !list) return undefined;
  const usage = {
    input_tokens: Math.max(inputTokens, cacheReadTokens + cacheWriteTokens),
    cache_read_tokens: cacheReadTokens,
    cache_write_tokens: cacheWriteTokens,
    output_tokens: outputTokens,
  };
  for (const [name, options] of placesInList(engine, model)) {
    const found = list.calcPrice(usage, name, options);
    if (found) return found;
  }
  return undefined;
}

/** Any server may call its model by a famous name, so one that the list does not know by its address has no price. */
function placesInList({ api, url, preset }: Priced, model: string): [model: string, options: PriceOptions][] {
  if (api === "openai-compatible" || api === "ollama") return url ? [[model, { providerApiUrl: url }]] : [];
  if (api) return [[model, { providerId: api }]];
  // Claude Code marks a long context as `[1m]`, and opencode writes `provider/model`.
  const name = model.replace(/\[\w+\]$/, "");
  const [, providerId = PRESETS_PROVIDER[preset ?? ""], rest = name] = /^([^/]+)\/(.+)$/.exec(name) ?? [];
  return [
    [rest, { providerId }],
    [name, {}],
  ];
}
