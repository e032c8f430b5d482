// The released corpus: the log of every scenario and of the example, as each release wrote them, with the text of every
// file under its SHA-256. A corpus is never made again. A release with new rules adds one of its own.
import { readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";

export const CORPORA = ["rules-1"];

export function openCorpus(name: string): { logs: Record<string, string[]>; files: Record<string, string> } {
  return JSON.parse(brotliDecompressSync(readFileSync(new URL(`${name}.json.br`, import.meta.url))).toString());
}
