import { askGit, failure, git, type Repository, tryGit } from "./git.ts";
import { lookUp } from "./objects.ts";
import { type Upstream, upstreamOf } from "./upstream.ts";

/** Where the ledger itself is published. In a clone of a fork that is the remote called `upstream`. */
export function homeOf(repository: Repository, branch: string): Upstream | undefined {
  if (urlOf(repository, "upstream") === undefined) return upstreamOf(repository, branch);
  return { remote: "upstream", ref: `refs/heads/${branch}`, tracking: `refs/remotes/upstream/${branch}` };
}

export function urlOf(repository: Repository, remote: string): string | undefined {
  return askGit(repository, ["config", `remote.${remote}.url`]);
}

export function remotesOf(repository: Repository): string[] {
  return git(repository, ["remote"]).split("\n").filter(Boolean);
}

/**
 * The commits of these pull requests, by number. They are fetched from the ledger's own repository, where they outlive
 * their forks, and under no ref, so that git forgets what was refused.
 */
export function fetchPulls(repository: Repository, remote: string, numbers: readonly number[]): Map<number, string> {
  if (numbers.length === 0) return new Map();
  const wanted = new Set(numbers);
  const listing = git(repository, ["ls-remote", "--", remote, "refs/pull/*/head"]);
  const heads = [...listing.matchAll(/^(\w+)\trefs\/pull\/(\d+)\/head$/gm)]
    .map(([, commit = "", number]) => [Number(number), commit] as const)
    .filter(([number]) => wanted.has(number));
  const options = ["--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--stdin"];
  const refs = heads.map(([number]) => `refs/pull/${number}/head\n`).join("");
  const { status, stderr } = refs ? tryGit(repository, ["fetch", ...options, "--", remote], refs) : { status: 0 };
  if (status !== 0) throw failure("fetch", stderr ?? "");
  // A head that was replaced between the listing and the fetch has not come.
  const arrived = lookUp(
    repository,
    heads.map(([, commit]) => commit),
  );
  return new Map(heads.filter((_, index) => arrived[index]));
}
