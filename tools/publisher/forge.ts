import { askGit, type Repository, tryGit } from "../git/git.ts";
import { upstreamOf } from "../git/upstream.ts";
import { LEDGER } from "../store/log-files.ts";

/** Where the files of `ledger/` can be read on the forge. */
export function forgeFolder(repository: Repository, root: string, branch: string): string | undefined {
  const remote = upstreamOf(repository, branch)?.remote ?? "origin";
  const home = forgeHome(askGit(repository, ["config", "--get", `remote.${remote}.url`]) ?? "");
  const within = tryGit({ root }, ["rev-parse", "--show-prefix"]).stdout.toString().trim();
  return home && `${home}/blob/${encodePath(`${branch}/${within}${LEDGER}`)}/`;
}

/** A remote's web address, with no name or token in it. A folder on this machine has none. */
export function forgeHome(remote: string): string | undefined {
  const address = remote.replace(/^(?:[^@/]+@)?([^:/@]{2,}):(?!\/\/)\/?/, "ssh://$1/");
  if (!URL.canParse(address)) return undefined;
  const { protocol, origin, hostname, pathname } = new URL(address);
  const path = pathname.replace(/(\.git)?\/*$/, "");
  if (protocol === "https:" || protocol === "http:") return origin + path;
  return protocol === "ssh:" || protocol === "git:" ? `https://${hostname}${path}` : undefined;
}

export function encodePath(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}
