// Pull requests judged without the key: all of them for the replay job, and one for its own early check.
import { fetchHead } from "../git/upstream.ts";
import { type PullData, pullOf } from "../github/forge.ts";
import { RunRef } from "../store/run-ref.ts";
import { startDryRun } from "../writer/check.ts";
import type { Reduction } from "../writer/results.ts";
import { openQueue, type PullOptions } from "./drain.ts";
import { offerPull } from "./offer.ts";

/** What `reducePulls` would do. It fetches, and writes nothing to the ledger or the forge. */
export async function dryRunPulls(dir: string, { admit, replay }: PullOptions): Promise<Reduction> {
  const queue = await openQueue(dir, admit);
  fetchHead(queue.repository, queue.upstream);
  new RunRef(queue.repository, queue.branch).read();
  const landing = await startDryRun(dir, { replay, forge: async () => queue.forge });
  await landing.passDeadlines();
  const results = await queue.offer(landing);
  return { submissions: [...landing.results, ...results.values()], notices: landing.notices, size: landing.state.size };
}

/** The pull request of a workflow's event, as its author's. Others' direct commits are not its concern. */
export async function checkPull(dir: string, data: PullData): Promise<Reduction> {
  const landing = await startDryRun(dir);
  await landing.passDeadlines();
  const result = await offerPull(landing, pullOf(data), { source: `pull request #${data.number}` });
  return { submissions: result ? [result] : [], notices: [], size: landing.state.size };
}
