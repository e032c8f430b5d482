// Inputs that are too large for git, kept outside it under their SHA-256.
import { createHash, randomUUID } from "node:crypto";
import {
  closeSync,
  createReadStream,
  existsSync,
  fchmodSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { download, type Terms } from "./download.ts";

function folder(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "gatebook", "inputs");
}

export function cached(sha256: string): string | undefined {
  const file = join(folder(), sha256);
  return existsSync(file) ? file : undefined;
}

/** Copies a file into the cache, and gives its digest. */
export async function cacheFile(file: string): Promise<string> {
  const { sha256 } = await store(async (take) => {
    for await (const piece of createReadStream(file)) take(piece);
    return undefined;
  });
  return sha256;
}

/** Downloads an input unless the cache has it. Gives the reason if the address does not serve those bytes. */
export async function cacheDownload(url: string, sha256: string, terms: Terms): Promise<string | undefined> {
  if (cached(sha256)) return undefined;
  const stored = await store((take) => download(url, terms, take), sha256);
  return stored.fault ?? (stored.sha256 === sha256 ? undefined : `its digest is ${stored.sha256}`);
}

/** A file gets its name only once it is whole, so whatever the cache holds has the digest that it is named after. */
async function store(
  fill: (take: (piece: Uint8Array) => void) => Promise<string | undefined>,
  wanted?: string,
): Promise<{ sha256: string; fault: string | undefined }> {
  mkdirSync(folder(), { recursive: true });
  const partial = join(folder(), `partial-${randomUUID()}`);
  const [descriptor, hash] = [openSync(partial, "wx"), createHash("sha256")];
  try {
    const fault = await fill((piece) => {
      hash.update(piece);
      writeFileSync(descriptor, piece);
    });
    const sha256 = hash.digest("hex");
    fchmodSync(descriptor, 0o444);
    if (!fault && sha256 === (wanted ?? sha256)) renameSync(partial, join(folder(), sha256));
    return { sha256, fault };
  } finally {
    closeSync(descriptor);
    rmSync(partial, { force: true });
  }
}
