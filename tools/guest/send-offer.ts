// Work that is held in memory, a worker's or an MCP client's, goes out as a pull request. The working tree has no part.
import { firstParents } from "../git/history.ts";
import type { Offer } from "../ledger/offer.ts";
import { CHECKPOINT, fromRoot } from "../store/log-files.ts";
import type { Landing } from "../writer/landing.ts";
import { sizeAt } from "../writer/offers.ts";
import type { Result } from "../writer/results.ts";
import type { Outbox } from "./outbox.ts";
import { branchFor, commitOf } from "./submit.ts";

/** `landing` is a dry run on the upstream's head. Nothing is sent that it refuses, or already has. */
export async function sendOffer(
  outbox: Outbox,
  landing: Landing,
  offer: Offer,
  name: string,
): Promise<{ result: Result; branch?: string }> {
  const checked = await landing.offer(offer);
  if (checked.result === "refused" || checked.repeat) return { result: checked };
  const parent = commitAt(landing, offer.base);
  const branch = branchFor(name, parent, offer);
  const commit = commitOf(outbox, parent, offer, offer.source);
  const { pull } = await outbox.send(branch, commit, offer.source, { mayReplace: true });
  return { branch, result: { ...checked, result: "landed", ids: [], news: undefined, submitted: pull?.url ?? branch } };
}

/**
 * The reducer reads a branch's base from the commit where it forks, so it must fork at the commit that its author saw.
 */
function commitAt({ repository, state, tip = "HEAD" }: Landing, size: number): string {
  const commits = firstParents(repository, tip, undefined, fromRoot(CHECKPOINT));
  return commits.find(({ oid }) => sizeAt(repository, state, oid) <= size)?.oid ?? tip;
}
