import { Octokit } from "@octokit/core";
import { paginateRest } from "@octokit/plugin-paginate-rest";
import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import { GatebookError, hasCode } from "../core/diagnostic.ts";
import { shortened } from "../core/wording.ts";
import type { Address } from "./address.ts";

const Client = Octokit.plugin(paginateRest, retry, throttling);
export type Client = InstanceType<typeof Client>;

/** A longer wait is left to the next run, which loses nothing. */
const LONGEST_WAIT_SECONDS = 15 * 60;
const MOST_WAITS = 3;
/** Asking again changes none of these. Rate limits are the throttling plugin's to wait for. */
const FINAL = [400, 401, 403, 404, 405, 409, 410, 422, 423, 429, 451];

type HttpError = Error & { status: number };

function forgeError(request: string, cause: HttpError): GatebookError {
  const { status, message: said } = cause;
  const isLimit = status === 429 || /rate limit/i.test(said);
  const problem = {
    rule: isLimit ? "rate-limit" : "forge",
    message: `The forge did not take ${request}: ${shortened(said, 300)} (${status}).`,
    mend:
      status < 500 && !isLimit
        ? "See that the token is valid, and may read the repository and write to its pull requests."
        : "Run this again later. Nothing is lost.",
  };
  return new GatebookError(problem, 1, { cause });
}

/** The HTTP status with which the forge said no to a request. A forge that is down or busy has not said no. */
export function refusalStatus(error: unknown): number | undefined {
  const status = hasCode(error, "forge") ? (error.cause as HttpError | undefined)?.status : undefined;
  return status !== undefined && status < 500 ? status : undefined;
}

/** Gitea and Forgejo serve their API under this path. GitHub Enterprise uses `/api/v3`. */
export function isGitea({ api }: Address): boolean {
  return api.endsWith("/api/v1");
}

export function clientFor(address: Address): Client {
  const mayWait = (seconds: number, _options: unknown, _client: unknown, waits: number): boolean =>
    seconds <= LONGEST_WAIT_SECONDS && waits < MOST_WAITS;
  const client = new Client({
    baseUrl: address.api,
    auth: address.token,
    userAgent: "gatebook",
    retry: { doNotRetry: FINAL },
    // The plugin also spaces writes out as GitHub asks, which Gitea has no need of.
    throttle: isGitea(address) ? { enabled: false } : { onRateLimit: mayWait, onSecondaryRateLimit: mayWait },
  });
  client.hook.error("request", (error, { method, url }) => {
    throw "status" in error ? forgeError(`${method} ${url}`, error) : error;
  });
  return client;
}

/** Gives nothing if the forge answers with one of these statuses. */
export async function unless<T>(statuses: readonly number[], request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (statuses.includes(refusalStatus(error) ?? 0)) return undefined;
    throw error;
  }
}
