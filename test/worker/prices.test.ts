import { expect, test } from "vitest";
import { APIS, familyOf, keyVariableOf, variablesOf } from "../../tools/engines/apis.ts";
import { dollarsFor, hasPrice } from "../../tools/engines/prices.ts";

const tokens = { inputTokens: 100_000, cacheReadTokens: 50_000, cacheWriteTokens: 10_000, outputTokens: 1000 };

test("a stated price comes first, and its cache rates are its input's unless stated", async () => {
  const engine = { api: "anthropic", model: "claude-sonnet-4-5", price: { input: 2, output: 10, cacheRead: 1 } };
  expect(await dollarsFor(engine, [tokens])).toBeCloseTo(0.1 + 0.05 + 0.01, 9);
});

test("the list gives cache rates and tiers, for a preset too", async () => {
  const model = "claude-sonnet-4-5";
  const dollars = 0.04 * 3 + 0.05 * 0.3 + 0.01 * 3.75 + 0.001 * 15;
  expect(await dollarsFor({ api: "anthropic", model }, [tokens])).toBeCloseTo(dollars, 9);
  expect(await dollarsFor({ preset: "claude" }, [{ ...tokens, model: `${model}[1m]` }])).toBeCloseTo(dollars, 9);
  expect(await dollarsFor({ preset: "opencode", model: `anthropic/${model}` }, [tokens])).toBeCloseTo(dollars, 9);
  expect(await dollarsFor({ api: "anthropic", model }, [{ inputTokens: 300_000, outputTokens: 0 }])).toBeCloseTo(1.8);
});

test("an unknown price is null, and only Ollama at its own address is free", async () => {
  expect(await dollarsFor({ api: "openai", model: "unheard-of" }, [tokens])).toBeNull();
  expect(await dollarsFor({ api: "ollama", model: "qwen3" }, [tokens])).toBe(0);
  expect(await hasPrice({ api: "ollama", model: "qwen3", url: "http://127.0.0.1:1/v1" })).toBe(false);
  expect(await hasPrice({ api: "openai-compatible", model: "gpt-5", url: "http://127.0.0.1:1/v1" })).toBe(false);
});

test("each model to start with has a price and a family of its own", async () => {
  for (const [api, { models }] of Object.entries(APIS)) {
    for (const model of models) expect(await hasPrice({ api, model }), model).toBe(true);
    expect(new Set(models.flatMap((model) => familyOf({ api, model }) ?? [])).size).toBe(models.length);
  }
});

test("a provider's own variable is never the key for another address", () => {
  const url = "http://127.0.0.1:1/v1";
  expect(keyVariableOf({ api: "openai", env: ["ADS_API_TOKEN"] })).toBe("OPENAI_API_KEY");
  expect(variablesOf({ api: "openai", url })).toEqual([]);
  expect(variablesOf({ api: "openai", url, env: ["LOCAL_KEY", "OTHER"] })).toEqual(["LOCAL_KEY"]);
});
