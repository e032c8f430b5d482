// Which forge a remote is on, and with what token. Nothing here loads Octokit or uses the network.
import { GatebookError, wrongCall } from "../core/diagnostic.ts";

export interface Address {
  /** The root of the REST API. */
  api: string;
  owner: string;
  repo: string;
  token: string | undefined;
}

type Variables = Readonly<Record<string, string | undefined>>;

/** A remote as `scheme://host/path`, or in scp's spelling, `user@host:path`. */
const REMOTE = /^(?:(?:https?|ssh|git):\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/|[^/@]+@([^/:]+):)(.+?)(?:\.git)?\/*$/i;

export function hostOf(url: string): string | undefined {
  const [, host, scpHost] = REMOTE.exec(url) ?? [];
  return (host ?? scpHost)?.toLowerCase();
}

/** `owner/repo`, if the remote is on a server. */
export function nameOf(url: string): string | undefined {
  return REMOTE.exec(url)?.[3]?.match(/[^/]+\/[^/]+$/)?.[0];
}

/** Any forge but github.com must be named in `GITHUB_API_URL`, so that no token goes to a host that was only guessed. */
export function addressOf(url: string, env: Variables = process.env): Address | undefined {
  const api = env.GITHUB_API_URL || (hostOf(url) === "github.com" ? "https://api.github.com" : undefined);
  if (api && !(/^https?:\/\//i.test(api) && URL.canParse(api)))
    throw wrongCall("GITHUB_API_URL is not a web address.", "Write it whole, as in https://git.example.org/api/v1.");
  const [owner, repo] = (nameOf(url) ?? env.GITHUB_REPOSITORY ?? "").split("/");
  const token = (env.GH_TOKEN || env.GITHUB_TOKEN)?.trim() || undefined;
  return api && owner && repo ? { api: api.replace(/\/+$/, ""), owner, repo, token } : undefined;
}

/** The token, if this address is on the forge that it is for. */
export function tokenFor(url: string, env: Variables = process.env): string | undefined {
  const address = addressOf(url, env);
  if (!address) return undefined;
  const { protocol, host } = new URL(address.api);
  return new URL(url).origin === `${protocol}//${host.replace(/^api\./, "")}` ? address.token : undefined;
}

export function requireAddress(url: string | undefined): Address {
  const address = url === undefined ? undefined : addressOf(url);
  if (address?.token) return address;
  const problem = address
    ? {
        rule: "no-token",
        message: `There is no token for ${address.api}.`,
        mend: "Put one in GH_TOKEN or GITHUB_TOKEN, as with `export GH_TOKEN=$(gh auth token)`.",
      }
    : {
        rule: "no-forge",
        message: "The ledger's branch has no upstream on a forge that Gatebook knows of.",
        mend: "Push it with `git push -u`. For a forge other than github.com, set GITHUB_API_URL to the root of its API.",
      };
  throw new GatebookError(problem, 2);
}
