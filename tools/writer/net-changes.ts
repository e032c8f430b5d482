// Turns direct commits into submissions. However an author cut their work into commits, it is judged by its net change.
import type { Authority } from "../core/submission.ts";
import type { Commit } from "../git/history.ts";
import type { Difference } from "../git/objects.ts";
import { fromRoot } from "../store/log-files.ts";

/** One direct commit, with whose it is. */
export interface Step {
  commit: Commit;
  differences: Difference[];
  authority: Authority;
  /** The person that the authority stands for, or else the address. */
  sender: string;
  isOwners: boolean;
  pull?: { number: number; source: string };
  /** The log's size where it branched off. Missing if its author had seen all that came before it. */
  base?: number;
}

/** What the steps of one pull request, or of one sender from one base, come to. */
export interface NetChange {
  steps: Step[];
  /** The last version of each file, with the place of the step that wrote it among all steps. */
  files: Map<string, Difference & { step: number }>;
}

/** Each record lands as a new thing, and evidence only once, so only the last version of such a file is offered at all. */
export function landsOnce(path: string): boolean {
  return path.startsWith(fromRoot("inbox/")) || path.startsWith(fromRoot("evidence/"));
}

/** In the order in which they began. */
export function netChangesOf(steps: readonly Step[]): NetChange[] {
  const changes = new Map<string, NetChange>();
  const holders = new Map<string, NetChange>();
  for (const [index, step] of steps.entries()) {
    const key = JSON.stringify(step.pull?.number ?? [step.sender, step.base]);
    const own: NetChange = changes.get(key) ?? { steps: [], files: new Map() };
    changes.set(key, own);
    own.steps.push(step);
    for (const difference of step.differences) {
      const { path } = difference;
      const earlier = holders.get(path);
      // A file stays its first author's when they or an owner mend it. Nobody else's words land under their name.
      const holder = earlier && (step.isOwners || earlier.steps[0]?.sender === step.sender) ? earlier : own;
      earlier?.files.delete(path);
      holder.files.set(path, { ...difference, step: index });
      if (landsOnce(path) && difference.after) holders.set(path, holder);
      else holders.delete(path);
    }
  }
  return [...changes.values()];
}
