import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { GatebookError } from "../core/diagnostic.ts";
import { announce } from "../progress/steps.ts";
import { askGit, git, type Repository, topOf, tryGit } from "./git.ts";
import { resolveCommit } from "./history.ts";

/** The branch of a remote that a local branch follows. */
export interface Upstream {
  remote: string;
  /** Its name on the remote. */
  ref: string;
  /** Its copy here, such as `refs/remotes/origin/main`. */
  tracking: string;
}

export function upstreamOf(repository: Repository, branch: string): Upstream | undefined {
  const format = "--format=%(refname) %(upstream:remotename) %(upstream:remoteref) %(upstream)";
  const refs = git(repository, ["for-each-ref", format, `refs/heads/${branch}`, `refs/remotes/origin/${branch}`]);
  const rows = refs.split("\n").map((row) => row.split(" "));
  const local = rows.find(([name]) => name === `refs/heads/${branch}`);
  const [, remote, ref, tracking] = local ?? [];
  if (remote && remote !== "." && ref && tracking) return { remote, ref, tracking };
  // A branch pushed without -u, or never checked out here, is published all the same: landing beside it would fork it.
  const published = rows.find(([name]) => name === `refs/remotes/origin/${branch}`)?.[0];
  return published ? { remote: "origin", ref: `refs/heads/${branch}`, tracking: published } : undefined;
}

/** The git folder of an upstream that is a folder on this machine. A push to it runs there as a child of ours. */
export function folderOf(repository: Repository, { remote }: Upstream): string | undefined {
  const address = askGit(repository, ["remote", "get-url", "--push", "--", remote])?.replace(/^file:\/\//, "");
  const root = address && resolve(topOf(repository).root, address);
  return root && existsSync(root)
    ? askGit({ root }, ["rev-parse", "--path-format=absolute", "--git-common-dir"])
    : undefined;
}

/** The upstream's head, or undefined if it has no such branch yet. A shallow clone gets the rest of its history. */
export function fetchHead(repository: Repository, { remote, ref, tracking }: Upstream): string | undefined {
  announce("Fetching");
  const deepen = existsSync(join(repository.commonDir, "shallow")) ? ["--unshallow"] : [];
  const options = ["--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", ...deepen];
  const { status, stderr } = tryGit(repository, ["fetch", ...options, "--", remote, `+${ref}:${tracking}`]);
  if (status === 0) return resolveCommit(repository, tracking);
  if (stderr.includes("couldn't find remote ref")) return undefined;
  throw new GatebookError({
    rule: "fetch-failed",
    message: `${remote} could not be fetched: ${stderr}`,
    mend: "A submission lands only by being pushed. Run this again when the upstream can be reached; nothing is lost.",
  });
}

/** Pushes without force, which is a compare-and-swap on the remote. Gives git's reason if it did not go through. */
export function push(repository: Repository, { remote, ref }: Upstream, commit: string): string | undefined {
  announce("Pushing");
  const options = ["--quiet", "--no-verify", "--no-follow-tags", "--recurse-submodules=no"];
  const { status, stderr } = tryGit(repository, ["push", ...options, "--", remote, `${commit}:${ref}`]);
  return status === 0 ? undefined : stderr;
}
