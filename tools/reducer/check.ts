import { judgeDirectCommits } from "./direct-commits.ts";
import { Landing } from "./landing.ts";
import { namedBranch, openRepository, tipToRead } from "./position.ts";
import { offerBranches, resolveBranches } from "./refs.ts";
import type { Reduction } from "./results.ts";
import { settle } from "./settle.ts";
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
export async function rehearse(dir: string): Promise<Landing> {
  const repository = openRepository(dir);
  const tip = tipToRead(repository, namedBranch(repository).branch);
  const settled = settle(repository, tip);
  const landing = new Landing(repository, tip, headOf(settled), true);
  await judgeDirectCommits(landing, settled);
  return landing;
}
