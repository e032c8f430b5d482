import type { Repository } from "../git/git.ts";
import { openRepository, tipToRead } from "../store/branch.ts";
import { findIntactLedger } from "../store/intact.ts";
import { rewindProblem } from "../store/last-signed.ts";
import { namedBranch } from "../store/named-branch.ts";
import { judgeDirectCommits } from "./direct-commits.ts";
import { DryRun } from "./dry-run.ts";
import { offerBranches, resolveBranches } from "./refs.ts";
import type { Reduction } from "./results.ts";
import type { Services } from "./services.ts";
import { offerWorkingTree } from "./working-tree.ts";
import { headOf, type ReduceOptions } from "./writer.ts";

/** What `reduce` would do. It needs no key and no network, and writes nothing. */
export async function check(dir = ".", { refs = [], asOwner = false }: ReduceOptions = {}): Promise<Reduction> {
  const landing = await startDryRun(dir, undefined, refs.length === 0);
  await landing.passDeadlines();
  if (refs.length === 0) await offerWorkingTree(landing);
  else await offerBranches(landing, resolveBranches(landing.repository, refs, { via: "ref", asOwner }));
  return { submissions: landing.results, notices: landing.notices, size: landing.state.size };
}

/** A landing that is never published, on the newest commit that is known here. */
export async function startDryRun(dir: string, services?: Services, withWorkingTree = false): Promise<DryRun> {
  const repository = openRepository(dir);
  const tip = tipToRead(repository, namedBranch(repository).branch);
  const intact = findIntactLedger(repository, tip);
  const landing = new DryRun(repository, tip, headOf(intact), undefined, services);
  const rewound = rewindProblem(repository, landing.head);
  if (rewound) landing.notices.push(`\`gatebook reduce\` would stop. ${rewound.message} ${rewound.mend}`);
  landing.stage(intact.restore);
  await judgeDirectCommits(landing, intact, withWorkingTree);
  return landing;
}

/** A dry run on the ledger as it was last signed. Its tip is a commit whose `ledger/` is just what the log describes. */
export function dryRunOnSigned(repository: Repository, tip: string): DryRun {
  const intact = findIntactLedger(repository, tip);
  return new DryRun(repository, intact.restore.size > 0 ? intact.commit : tip, headOf(intact));
}
