// Answers the lookups that `decide` asks for. None of them runs submitted code.
import { readFileSync, statSync } from "node:fs";
import { columnFault } from "../core/data-table.ts";
import type { Answer, Fetching, Lookup } from "../core/lookups.ts";
import { sha256Hex } from "../log/digest.ts";
import { announce } from "../progress/steps.ts";
import { cacheDownload } from "../web/cache.ts";
import { download, type Terms } from "../web/download.ts";
import { cachedFile } from "./inputs.ts";

const MIB = 2 ** 20;
/** A control holds the whole table in memory, and a changed copy of it. */
const LARGEST_TABLE_MIB = 256;

/** A file of the ledger or of the submission, by its path and its digest. */
export type FindFile = (path: string, sha256: string) => Uint8Array | undefined;

/** Throws `no-sandbox` if the network fails, so that the submission waits. */
export function lookUp(lookup: Lookup, find: FindFile): Promise<Answer> {
  if (lookup.kind === "fetch") return fetchSource(lookup);
  if (lookup.kind === "column") return checkColumn(lookup, find);
  return import("./look-up-works.ts").then(({ lookUpWorks }) => lookUpWorks(lookup, find));
}

async function fetchSource({ url, fetching }: Lookup<"fetch">): Promise<Answer<"fetch">> {
  announce("Fetching a source");
  const pieces: Uint8Array[] = [];
  const fault = await download(url, termsOf(fetching), (piece) => pieces.push(piece));
  if (fault) return { fault };
  const content = Buffer.concat(pieces);
  return { sha256: sha256Hex(content), bytes: content.length, content: content.toString("base64") };
}

async function checkColumn(
  { input, column, how, fetching }: Lookup<"column">,
  find: FindFile,
): Promise<Answer<"column">> {
  const inGit = find(input.name, input.sha256);
  if (inGit) return { fault: columnFault(inGit, column, how) };
  const said = input.url && (await cacheDownload(input.url, input.sha256, termsOf(fetching)));
  if (said) return { fault: { code: "out-of-reach", said } };
  const file = cachedFile(input.sha256);
  if (statSync(file).size <= LARGEST_TABLE_MIB * MIB) return { fault: columnFault(readFileSync(file), column, how) };
  return { fault: { code: "out-of-reach", said: `it is larger than ${LARGEST_TABLE_MIB} MiB` } };
}

function termsOf(fetching: Fetching): Terms {
  return { ...fetching, bytes: fetching.MiB * MIB };
}
