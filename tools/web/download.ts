// The only way that an anchor reaches the network: from outside the sandbox, and to allowed hosts alone.
import { cannotReplay } from "../core/diagnostic.ts";
import { isAllowedHost } from "../core/hosts.ts";

export interface Terms {
  allowedHosts: readonly string[];
  bytes: number;
  /** For the whole download. */
  seconds: number;
}

const MOST_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];
/** The answers that are about the address itself, and not about the server's day. */
const GONE = [400, 404, 410];

/** Hands the body to `take`, piece by piece. Gives the reason if the address can never serve under these terms. */
export async function download(
  address: string,
  terms: Terms,
  take: (piece: Uint8Array) => void,
): Promise<string | undefined> {
  const signal = AbortSignal.timeout(terms.seconds * 1000);
  try {
    let url = new URL(address);
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      if (!/^https?:$/.test(url.protocol) || !isAllowedHost(url.hostname, terms.allowedHosts)) {
        return `it leads to ${url.hostname || url.protocol}, which is not an allowed host`;
      }
      const response = await fetch(url, { redirect: "manual", signal, headers: { "user-agent": "gatebook" } });
      if (response.ok) return await drain(response, terms.bytes, take);
      await response.body?.cancel();
      const location = response.headers.get("location");
      if (GONE.includes(response.status)) return `${url.hostname} answers ${response.status}`;
      if (!REDIRECTS.includes(response.status) || !location) throw new Error(`it answers ${response.status}`);
      url = new URL(location, url);
    }
    return `it redirects more than ${MOST_REDIRECTS} times`;
  } catch (error) {
    const { message, cause } = error as Error & { cause?: Error };
    throw cannotReplay(
      `${address} could not be fetched: ${signal.aborted ? `it took over ${terms.seconds} s` : cause?.message || message}.`,
    );
  }
}

async function drain(response: Response, most: number, take: (piece: Uint8Array) => void): Promise<string | undefined> {
  let bytes = 0;
  for await (const piece of response.body ?? []) {
    bytes += piece.length;
    if (bytes > most) return `it is larger than the limit of ${most / 2 ** 20} MiB`;
    take(piece);
  }
  return undefined;
}
