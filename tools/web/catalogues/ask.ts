// Requests to one catalogue: one at a time, at its pace, and again while a fault may pass.
import { setTimeout as sleep } from "node:timers/promises";
import { cannotReplay } from "../../core/diagnostic.ts";
import type { CataloguePolicy } from "../../core/generated/types.ts";
import { isAllowedHost } from "../../core/hosts.ts";
import type { Searching } from "../../core/lookups.ts";
import type { Ask, Catalogue } from "./catalogue.ts";

const TRIES = 3;
/** A longer `Retry-After` is not sat out: the submission waits. */
const LONGEST_WAIT = 30_000;
const LARGEST_REPLY = 20 * 2 ** 20;
const MOST_REDIRECTS = 3;

/** By address: settles when the next request may start. */
const turns = new Map<string, Promise<unknown>>();

export function askerOf({ name, url }: CataloguePolicy, catalogue: Catalogue, terms: Searching): Ask {
  const base = (url ?? catalogue.url).replace(/\/+$/, "");
  const isOwn = base === catalogue.url;
  const unreachable = (why: string): Error => cannotReplay(`The catalogue ${name} could not be asked: ${why}.`);
  return async (path, query = {}) => {
    const address = new URL(base + path);
    const headers: Record<string, string> = { "user-agent": "gatebook" };
    if (!isOwn && !isAllowedHost(address.hostname, terms.allowedHosts))
      throw unreachable(`${address.hostname} is not an allowed host`);
    for (const [field, value] of Object.entries(query)) address.searchParams.set(field, String(value));
    if (catalogue.key && isOwn) {
      const key = process.env[catalogue.key.variable]?.trim();
      if (!key || !/^[!-~]+$/.test(key)) throw unreachable(`it takes a key, in ${catalogue.key.variable}`);
      if (catalogue.key.as === "bearer") headers.authorization = `Bearer ${key}`;
      else address.searchParams.set("api_key", key);
    }
    for (let tries = 1; ; tries++) {
      const reply = await inTurn(base, catalogue.milliseconds, () => request(address, headers, terms.seconds));
      if (!("fault" in reply)) return reply.body;
      const wait = reply.retryAfter ?? 250 * 2 ** tries;
      if (!reply.mayPass || tries === TRIES || wait > LONGEST_WAIT) throw unreachable(reply.fault);
      await sleep(wait);
    }
  };
}

function inTurn<T>(base: string, milliseconds: number, work: () => Promise<T>): Promise<T> {
  const last = turns.get(base) as Promise<number> | undefined;
  const done = (async () => {
    const ended = await last;
    if (ended !== undefined) await sleep(Math.max(0, ended + milliseconds - performance.now()));
    return work();
  })();
  turns.set(
    base,
    done.then(() => performance.now()),
  );
  return done;
}

type Reply = { body: string | undefined } | { fault: string; mayPass: boolean; retryAfter?: number };

/** Never rejects. No fault names the address, which may hold a key. */
async function request(address: URL, headers: Record<string, string>, seconds: number, redirects = 0): Promise<Reply> {
  const signal = AbortSignal.timeout(seconds * 1000);
  try {
    const response = await fetch(address, { redirect: "manual", signal, headers });
    if (response.ok) return await bodyOf(response);
    await response.body?.cancel();
    const { status } = response;
    if (status === 404) return { body: undefined };
    // Crossref and OpenAlex redirect an alias to its work.
    const next = status < 400 && new URL(response.headers.get("location") ?? "", address);
    if (next && next.origin === address.origin && redirects < MOST_REDIRECTS)
      return request(next, headers, seconds, redirects + 1);
    const retryAfter = millisecondsOf(response.headers.get("retry-after"));
    return { fault: `it answers ${status}`, mayPass: status === 429 || status === 408 || status >= 500, retryAfter };
  } catch (error) {
    const { cause } = error as { cause?: { code?: string } };
    if (signal.aborted) return { fault: `it took over ${seconds} s`, mayPass: false };
    return { fault: `the connection failed${cause?.code ? ` (${cause.code})` : ""}`, mayPass: true };
  }
}

async function bodyOf(response: Response): Promise<Reply> {
  const pieces: Uint8Array[] = [];
  let bytes = 0;
  for await (const piece of response.body ?? []) {
    bytes += piece.length;
    if (bytes > LARGEST_REPLY) return { fault: "its reply is too large", mayPass: false };
    pieces.push(piece);
  }
  return { body: Buffer.concat(pieces).toString() };
}

/** `Retry-After` is a number of seconds or a date. */
function millisecondsOf(header: string | null): number | undefined {
  if (!header) return undefined;
  const wait = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}
