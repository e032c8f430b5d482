// Where a policy has the host's keys sent. Each destination is one sentence, which is both what the host is asked to
// confirm and what is remembered, so a change to these words has every host asked again.
import type { CataloguePolicy, Embedder, Engine, Policy } from "./generated/types.ts";

const EMBEDDER_KEY = "GATEBOOK_EMBEDDER_KEY";
const KEYED_CATALOGUES: readonly CataloguePolicy["name"][] = ["openalex", "ads"];

export function destinationsOf({ engines, consensus, catalogues }: Policy): string[] {
  const all = [...engines.map(ofEngine), ...consensus.embedders.map(ofEmbedder), ...catalogues.map(ofCatalogue)];
  return [...new Set(all.filter((each) => each !== undefined))];
}

/** A program that is given a key can send it anywhere, so its arguments count as its address. */
export function ofEngine({ api, url, preset, args = [], command, env = [] }: Engine): string | undefined {
  const variables = env.toSorted().join(", ");
  if (url) return `an engine sends ${variables || "no key"} to ${url}`;
  if (api) return `an engine sends its usual key to ${api}${variables ? `, and gives its tools ${variables}` : ""}`;
  if (preset)
    return `an engine gives ${variables ? `${variables} and ` : ""}its usual keys to ${JSON.stringify([preset, ...args])}`;
  return variables ? `an engine gives ${variables} to ${JSON.stringify(command)}` : undefined;
}

export function ofEmbedder(embedder: Embedder): string | undefined {
  const variable = keyVariableOfEmbedder(embedder);
  return variable && `an embedder sends ${variable} to ${embedder.url}`;
}

/** A mirror is sent no key. */
export function ofCatalogue({ name, url }: CataloguePolicy): string | undefined {
  return !url && KEYED_CATALOGUES.includes(name) ? `a catalogue sends its usual key to ${name}` : undefined;
}

export function keyVariableOfEmbedder({ env = [EMBEDDER_KEY] }: Embedder): string | undefined {
  return env[0];
}
