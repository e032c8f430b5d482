// An OpenAI-compatible embeddings endpoint, as Ollama and llama.cpp serve one.
import { keyVariableOfEmbedder } from "../core/destinations.ts";
import { GatebookError } from "../core/diagnostic.ts";
import type { Embedder } from "../core/generated/types.ts";

const MOST_DIMENSIONS = 8192;

export type Embed = (embedder: Embedder, text: string) => Promise<number[] | undefined>;

export interface EmbedderHost {
  /** The key to send it, if any. Throws where it may not be asked at all. */
  keyFor(embedder: Embedder): string | undefined;
  /** Told why an embedder gave no vector, where its owner can do something about it. */
  onFault(message: string): void;
}

/** An embedder that fails once is not asked again, so a batch of signals waits for it only once. */
export function embedding(host: EmbedderHost): Embed {
  const down = new Set<string>();
  return async (embedder, text) => {
    if (down.has(embedder.model)) return undefined;
    const vector = await ask(embedder, text, host).catch((error) => {
      if (error instanceof GatebookError) host.onFault(`${error.problem.message} ${error.problem.mend}`);
      return undefined;
    });
    if (!vector) down.add(embedder.model);
    return vector;
  };
}

async function ask(embedder: Embedder, input: string, host: EmbedderHost): Promise<number[] | undefined> {
  const { url, model, seconds } = embedder;
  const key = host.keyFor(embedder);
  const response = await fetch(`${url.replace(/(\/embeddings)?\/*$/, "")}/embeddings`, {
    method: "POST",
    headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
    body: JSON.stringify({ model, input, encoding_format: "float" }),
    redirect: "error",
    signal: AbortSignal.timeout(seconds * 1000),
  });
  if (response.status === 401 || response.status === 403) {
    const variable = keyVariableOfEmbedder(embedder);
    throw new GatebookError({
      rule: "embedder-down",
      message: `The embedder ${model} answers ${response.status}: it ${key ? `refuses the key in ${variable}` : "wants a key"}.`,
      mend: variable ? `Set ${variable} to a key that it takes.` : "Name the key's variable in its `env`.",
    });
  }
  const reply = (await response.json()) as { data?: { embedding?: unknown }[] };
  const vector = reply.data?.[0]?.embedding;
  if (!response.ok || !Array.isArray(vector) || !vector.length || vector.length > MOST_DIMENSIONS) return undefined;
  // Models compute in single precision. Further digits would only swell the signal's file.
  return vector.every(Number.isFinite) ? vector.map((part: number) => Number(part.toPrecision(7))) : undefined;
}
