import { cannotReplay } from "../core/diagnostic.ts";
import { inputsOf } from "../core/inputs.ts";
import { type ReplayRequest, SNAPSHOTS } from "../core/replay.ts";
import { cacheDownload, cached } from "../web/cache.ts";
import { download } from "../web/download.ts";

/** An input's bytes, or the file that holds them. */
export type Inputs = ReadonlyMap<string, Uint8Array | string>;

const MIB = 2 ** 20;

export function bytesOf(path: string, files: ReadonlyMap<string, Uint8Array>): Uint8Array {
  const bytes = files.get(path);
  if (!bytes) throw cannotReplay(`The file ${path} is not at hand.`);
  return bytes;
}

/** The inputs by name, or the reason why the anchor's own addresses cannot serve. */
export async function gather(request: ReplayRequest, files: ReadonlyMap<string, Uint8Array>): Promise<Inputs | string> {
  const { anchor, fetching = { allowedHosts: [], MiB: 0, seconds: 0 } } = request;
  const terms = { ...fetching, bytes: fetching.MiB * MIB };
  if (anchor.kind === "refetch") {
    const pieces = [...files].flatMap(([path, bytes]) => (path.startsWith(SNAPSHOTS) ? [bytes] : []));
    const fault = pieces.length ? undefined : await download(anchor.url, terms, (piece) => pieces.push(piece));
    return fault ? `${anchor.url} cannot be fetched: ${fault}` : new Map([[anchor.url, Buffer.concat(pieces)]]);
  }
  const inputs = new Map<string, Uint8Array | string>();
  for (const { name, sha256, url } of inputsOf(anchor)) {
    const fault = url && sha256 && (await cacheDownload(url, sha256, terms));
    if (fault) return `${url} cannot be fetched: ${fault}`;
    inputs.set(name, sha256 ? cachedFile(sha256) : bytesOf(name, files));
  }
  return inputs;
}

export function cachedFile(sha256: string): string {
  const file = cached(sha256);
  if (!file)
    throw cannotReplay(
      `The input ${sha256} is not in this machine's cache. Whoever has the file adds it with \`gatebook cache <file>\`.`,
    );
  return file;
}
