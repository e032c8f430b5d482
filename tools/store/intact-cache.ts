// The last commit that this clone found intact, cached to save work. It is not a ref, which would keep purged files in
// git.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "../git/git.ts";
import { resolveCommit } from "../git/history.ts";
import { sha256Hex } from "../log/digest.ts";
import { privateFolder } from "./private-folder.ts";

/** A commit that is intact in one folder says nothing of another. */
function fileOf(repository: Repository): string {
  return join(
    privateFolder(repository),
    repository.prefix ? `intact-${sha256Hex(repository.prefix).slice(0, 12)}` : "intact",
  );
}

export function rememberIntact(repository: Repository, commit: string): void {
  writeFileSync(fileOf(repository), `${commit}\n`);
}

/** Nothing if git no longer has that commit. `tip` is one that it is known to have. */
export function lastIntact(repository: Repository, tip?: string): string | undefined {
  const text = existsSync(fileOf(repository)) ? readFileSync(fileOf(repository), "utf8") : "";
  const commit = /^[0-9a-f]{40,64}(?=\s)/.exec(text)?.[0];
  return commit && commit !== tip ? resolveCommit(repository, commit) : commit;
}
