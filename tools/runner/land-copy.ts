// `pack --out` and `reduce --from`: a cell that is worked by hand, or by an agent that no runner started.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { wrongCall } from "../core/diagnostic.ts";
import { secretsOf } from "../engines/environment.ts";
import type { Repository } from "../git/git.ts";
import { statOf } from "../git/worktree.ts";
import { sha256Hex } from "../log/digest.ts";
import { openRepository } from "../store/branch.ts";
import { fromRoot } from "../store/log-files.ts";
import { privateFolder } from "../store/private-folder.ts";
import type { Reduction } from "../writer/results.ts";
import { Writer } from "../writer/writer.ts";
import { MANIFEST_FILE } from "./find-copy.ts";
import { readBack } from "./read-back.ts";
import type { Manifest } from "./scratch.ts";
import { secretsIn } from "./secrets.ts";

/** The manifest says whose work a copy is, and its worker can rewrite it. So the clone that made it keeps its digest. */
export function rememberCopy(repository: Repository, root: string): void {
  const mark = markOf(repository, readFileSync(join(root, MANIFEST_FILE)));
  mkdirSync(dirname(mark), { recursive: true });
  writeFileSync(mark, "");
}

export async function landCopy(dir: string, root: string): Promise<Reduction> {
  const manifest = manifestOf(openRepository(dir), root);
  const { offer, proved } = readBack(root, manifest);
  if (!proved) {
    const record = join(root, fromRoot(manifest.record.path));
    throw wrongCall(`${record} has not been filled in.`, "Fill it in, and reduce again.");
  }
  const writer = new Writer(dir);
  const diagnostics = secretsIn(offer, secretsOf([], process.env));
  if (diagnostics.length > 0) {
    const refusal = {
      source: offer.source,
      result: "refused",
      ids: [],
      diagnostics,
    } satisfies Reduction["submissions"][0];
    return writer.transact(async ({ results }) => void results.push(refusal));
  }
  const { submission: _last, ...reduction } = await writer.land(offer);
  return reduction;
}

function manifestOf(repository: Repository, root: string): Manifest {
  const file = join(root, MANIFEST_FILE);
  if (!statOf(file)?.isFile())
    throw wrongCall(`${root} is not a scratch copy.`, "Name the folder that `gatebook pack --out` made.");
  const bytes = readFileSync(file);
  if (existsSync(markOf(repository, bytes))) return JSON.parse(bytes.toString());
  throw wrongCall(
    `This clone did not make ${root}, or its ${MANIFEST_FILE} has been changed.`,
    "Make a new copy with `gatebook pack --out`, and move the work into it.",
  );
}

function markOf(repository: Repository, manifest: Uint8Array): string {
  return join(privateFolder(repository), "copies", sha256Hex(manifest));
}
