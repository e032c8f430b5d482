// The last commit that this clone found intact, cached to save work. It is not a ref, which would keep purged files in
// git.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "../git/git.ts";
import { resolveCommit } from "../git/history.ts";
import { sha256Hex } from "../log/digest.ts";
import { MerkleTree } from "../log/merkle.ts";
import { privateFolder } from "./private-folder.ts";

export interface IntactCommit {
  commit: string;
  /** Of that commit's log. */
  tree: MerkleTree;
}

/** A commit that is intact in one folder says nothing of another. */
function fileOf(repository: Repository): string {
  return join(
    privateFolder(repository),
    repository.prefix ? `intact-${sha256Hex(repository.prefix).slice(0, 12)}` : "intact",
  );
}

export function rememberIntact(repository: Repository, { commit, tree }: IntactCommit): void {
  const peaks = tree.peaks.map((peak) => Buffer.from(peak).toString("hex"));
  writeFileSync(fileOf(repository), `${[commit, tree.size, ...peaks].join(" ")}\n`);
}

export function lastIntact(repository: Repository): IntactCommit | undefined {
  const text = existsSync(fileOf(repository)) ? readFileSync(fileOf(repository), "utf8") : "";
  if (!/^[0-9a-f]{40,64} \d+( [0-9a-f]{64})+\n$/.test(text)) return undefined;
  const [name = "", size, ...peaks] = text.trimEnd().split(" ");
  const commit = resolveCommit(repository, name);
  const hashes = peaks.map((peak) => Buffer.from(peak, "hex"));
  return commit ? { commit, tree: new MerkleTree(Number(size), hashes) } : undefined;
}
