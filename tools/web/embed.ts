// An OpenAI-compatible embeddings endpoint, as Ollama and llama.cpp serve one.
import type { Embedder } from "../core/generated/types.ts";

/** The name is fixed, so that no policy can have another secret sent to its endpoint. */
const KEY = "GATEBOOK_EMBEDDER_KEY";
const MOST_DIMENSIONS = 8192;

export type Embed = (embedder: Embedder, text: string) => Promise<number[] | undefined>;

/** An embedder that fails once is not asked again, so a batch of signals waits for it only once. */
export function embedding(): Embed {
  const down = new Set<string>();
  return async (embedder, text) => {
    const vector = down.has(embedder.model) ? undefined : await ask(embedder, text).catch(() => undefined);
    if (!vector) down.add(embedder.model);
    return vector;
  };
}

async function ask({ url, model, seconds }: Embedder, input: string): Promise<number[] | undefined> {
  const key = process.env[KEY];
  const response = await fetch(`${url.replace(/(\/embeddings)?\/*$/, "")}/embeddings`, {
    method: "POST",
    headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
    body: JSON.stringify({ model, input, encoding_format: "float" }),
    redirect: "error",
    signal: AbortSignal.timeout(seconds * 1000),
  });
  const reply = (await response.json()) as { data?: { embedding?: unknown }[] };
  const vector = reply.data?.[0]?.embedding;
  if (!response.ok || !Array.isArray(vector) || !vector.length || vector.length > MOST_DIMENSIONS) return undefined;
  // Models compute in single precision. Further digits would only swell the signal's file.
  return vector.every(Number.isFinite) ? vector.map((part: number) => Number(part.toPrecision(7))) : undefined;
}
