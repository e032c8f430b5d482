// The last checkpoint that this clone's reducer published. A reset or a forced push can take it out of the branch, and
// to sign again after that would give two checkpoints that disagree.
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Problem } from "../core/diagnostic.ts";
import type { Repository } from "../git/git.ts";
import { resolveCommit } from "../git/history.ts";
import { leafHash, type MerkleTree } from "../log/merkle.ts";
import type { Log } from "./log.ts";
import { CHECKPOINT, claimedSize } from "./log-files.ts";
import { filesOnDisk } from "./open.ts";
import { privateFolder } from "./private-folder.ts";

interface Head {
  log: Log;
  tree: MerkleTree;
}

const fileOf = (repository: Repository): string => join(privateFolder(repository), "signed");
const hex = (bytes: Uint8Array): string => Buffer.from(bytes).toString("hex");
/** Tells one ledger from another that has taken its place. */
const nameOf = ({ log }: Head): string => hex(leafHash(log.line(0) ?? ""));

export function rememberSigned(repository: Repository, head: Head, commit: string): void {
  writeFileSync(`${fileOf(repository)}.new`, `${nameOf(head)} ${head.tree.size} ${hex(head.tree.root())} ${commit}\n`);
  renameSync(`${fileOf(repository)}.new`, fileOf(repository));
}

export function forgetSigned(repository: Repository): void {
  rmSync(fileOf(repository), { force: true });
}

/** Nothing if this log begins with the one that was last signed here. */
export function rewindProblem(repository: Repository, head: Head): Problem | undefined {
  const text = existsSync(fileOf(repository)) ? readFileSync(fileOf(repository), "utf8") : "";
  const [name, signed, root, commit = ""] = text.trim().split(" ");
  const [size, { log, tree }] = [Number(signed), head];
  if (name !== nameOf(head)) return undefined;
  const rootThen = (size < tree.size ? log.tree(size) : tree).root();
  if (hex(rootThen) === root) return undefined;
  const short = commit.slice(0, 12);
  // After a reset that was not --hard, the files on disk are still those of that commit.
  const isOnDisk = claimedSize(filesOnDisk(repository.root)([CHECKPOINT])[0]) === size && tree.size < size;
  const restore = !resolveCommit(repository, commit)
    ? `Fetch commit ${short} from a clone that has it, and merge it.`
    : `Bring it back with \`git ${isOnDisk ? "reset" : tree.size < size ? "rebase --autostash" : "reset --keep"} ${short}\`.`;
  const clear = isOnDisk ? "put its files aside with `git stash push --all -- ledger`, and " : "";
  return {
    rule: "rewound",
    message: `This clone has signed a log of ${size} entries, in commit ${short}, and the branch no longer has that log. To sign now would give two checkpoints that disagree, and give ids out again.`,
    mend: `${restore} Or, if nobody else has seen it, ${clear}drop it on purpose with \`gatebook reduce --fork\`.`,
  };
}
