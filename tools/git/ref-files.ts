// A ref that has a file of its own is read from that file, which spares a process. Git is asked about all others.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "./git.ts";

/** A reftable repository's HEAD names a branch that starts with a dot, and so does not match. */
const PLAIN_REF = /^refs\/(heads|remotes|gatebook)(\/\w[\w-]*(\.\w+)*)+$/;

/** The branch that is checked out, if HEAD's file names one. */
export function branchInHeadFile({ gitDir }: Repository): string | undefined {
  const ref = /^ref: (.+)\n$/.exec(textOf(gitDir, "HEAD"))?.[1];
  return ref && PLAIN_REF.test(ref) ? ref : undefined;
}

export function commitInRefFile(repository: Repository, name: string): string | undefined {
  const ref = name === "HEAD" ? branchInHeadFile(repository) : name;
  return ref && PLAIN_REF.test(ref) ? /^([0-9a-f]{40,64})\n$/.exec(textOf(repository.commonDir, ref))?.[1] : undefined;
}

function textOf(folder: string, name: string): string {
  try {
    return folder ? readFileSync(join(folder, name), "latin1") : "";
  } catch {
    return "";
  }
}
