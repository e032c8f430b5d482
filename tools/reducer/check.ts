import type { Repository } from "../git/git.ts";
import { judgeDirectCommits } from "./direct-commits.ts";
import { Landing } from "./landing.ts";
import { namedBranch, openRepository, tipToRead } from "./position.ts";
import { offerBranches, resolveBranches } from "./refs.ts";
import type { Reduction } from "./results.ts";
import { settle } from "./settle.ts";
import type { Witness } from "./witness.ts";
import { offerWorkingTree } from "./working-tree.ts";
import { headOf, type ReduceOptions } from "./writer.ts";

/** What `reduce` would do. It needs no key and no network, and writes nothing. */
export async function check(dir = ".", { refs = [], asOwner = false }: ReduceOptions = {}): Promise<Reduction> {
  const landing = await rehearse(dir);
  await landing.passDeadlines();
  if (refs.length === 0) await offerWorkingTree(landing);
  else await offerBranches(landing, resolveBranches(landing.repository, refs, { via: "ref", asOwner }));
  return { submissions: landing.results, notices: landing.notices, size: landing.state.size };
}

/** A landing that is never published, on the newest head that is known here. */
export async function rehearse(dir: string, witness?: Witness): Promise<Landing> {
  const repository = openRepository(dir);
  const tip = tipToRead(repository, namedBranch(repository).branch);
  const settled = settle(repository, tip);
  const landing = new Landing(repository, tip, headOf(settled), true, undefined, witness);
  await judgeDirectCommits(landing, settled);
  return landing;
}

/** A rehearsal on the ledger as it was last signed. Its tip is a commit whose `ledger/` is just what the log describes. */
export function rehearseOnSigned(repository: Repository, tip: string): Landing {
  const settled = settle(repository, tip);
  return new Landing(repository, settled.restore.size > 0 ? settled.base : tip, headOf(settled), true);
}
