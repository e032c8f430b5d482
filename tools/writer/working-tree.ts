import { readFileSync } from "node:fs";
import { join } from "node:path";
import { GatebookError } from "../core/diagnostic.ts";
import type { Repository } from "../git/git.ts";
import { mergeBase, resolveCommit } from "../git/history.ts";
import { diffTrees } from "../git/objects.ts";
import { currentRef, dirtyPaths, statOf, worktreeOn } from "../git/worktree.ts";
import { limitsExceeded, type Offer } from "../ledger/offer.ts";
import { sha256Hex } from "../log/digest.ts";
import { fromRoot, isInLedger, LEDGER, underLedger } from "../store/log-files.ts";
import type { Landing, OfferOptions } from "./landing.ts";
import { historyOf, offerOfWorkingTree, sizeAt } from "./offers.ts";
import type { Position } from "./position.ts";
import { type Result, waiting } from "./results.ts";

export interface WorkingTree {
  /** What it offers, or why it can offer nothing. */
  offer: Offer | Result;
  /** The commit that is checked out. */
  head: string;
  /** The commit at which the checked-out branch left the ledger's. */
  fork: string;
}

/** `left` is the local branch's last commit, if that branch has diverged and is being replaced by the upstream's. */
export function readWorkingTree(landing: Landing, left?: string): WorkingTree {
  const { repository, state, tip = "HEAD" } = landing;
  const head = resolveCommit(repository, "HEAD");
  const shared = head && mergeBase(repository, head, [tip]);
  if (!head || !shared) {
    throw new GatebookError({
      rule: "unrelated",
      message: "What is checked out here shares no history with the ledger's branch.",
      mend: "Switch to the ledger's branch, or to one made from it. In a shallow clone, run `git fetch --unshallow`.",
    });
  }
  const fork = (left && mergeBase(repository, head, [left])) ?? shared;
  const header = {
    source: "working tree",
    authority: { via: "working-tree" },
    base: shared === tip ? state.size : sizeAt(repository, state, shared),
  } as const;
  const offer = offerOfWorkingTree(repository, state, header, { fork, head });
  return { head, fork, offer: "changes" in offer && shared === tip ? withSeenBase(landing, offer) : offer };
}

/**
 * The author of work on top of direct commits has seen them, so its base includes the entries that they have just made.
 */
export function withSeenBase({ state, sizeBeforeDeadlines }: Landing, offer: Offer): Offer {
  return { ...offer, base: sizeBeforeDeadlines ?? state.size };
}

export async function offerWorkingTree(landing: Landing, position?: Position): Promise<void> {
  const {
    offer: whole,
    head,
    fork,
  } = readWorkingTree(landing, position?.unpushed === "diverged" ? position.local : undefined);
  if (!("changes" in whole)) return void landing.results.push(whole);
  const offer = {
    ...whole,
    changes: whole.changes.filter(({ path }) => !Object.hasOwn(landing.consumed, fromRoot(path))),
  };
  if (offer.changes.length === 0) return;

  const isElsewhere = position && currentRef(landing.repository) !== position.ref;
  const veto = isElsewhere ? checkoutGuard(landing.repository, position)(offer.source) : undefined;
  const merges = head !== fork && isMergeable(landing, offer, head, fork) ? head : undefined;
  const result = await landing.offer(offer, { merges, veto });
  landing.results.push(result);
  if (result.result === "landed") consume(landing, offer);
}

/** Marks the working tree's files as landed, so that the checkout may replace them. */
export function consume(landing: Landing, { changes }: Offer): void {
  for (const { path, bytes } of changes) landing.consumed[fromRoot(path)] = bytes ? sha256Hex(bytes) : null;
}

/**
 * A branch that holds nothing but the submission is merged, so that its author can fast-forward to the ledger's branch
 * afterwards. A branch that holds other work too is left unmerged.
 */
function isMergeable({ repository, state }: Landing, offer: Offer, head: string, fork: string): boolean {
  if (!diffTrees(repository, fork, head).every(({ path }) => isInLedger(path))) return false;
  const history = historyOf(repository, head, fork, []);
  return (
    history.every(({ path }) => !path.startsWith("../")) &&
    limitsExceeded(state, { ...offer, changes: history }).length === 0
  );
}

/**
 * With no upstream the branch cannot stay behind. A submission that rewrites a file which the user is editing waits,
 * since moving the checkout under that edit would hide that it is stale.
 */
export function checkoutGuard(
  repository: Repository,
  { ref, upstream }: Position,
): (source: string) => OfferOptions["veto"] {
  const branchWorktree = upstream
    ? undefined
    : currentRef(repository) === ref
      ? repository
      : worktreeOn(repository, ref);
  if (!branchWorktree) return () => undefined;
  const dirty = dirtyPaths(branchWorktree, LEDGER)
    .map(({ path }) => path)
    .filter((path) => statOf(join(branchWorktree.root, path))?.isFile());
  return (source) => (files) => {
    const file = dirty.find((path) => {
      const bytes = files.get(underLedger(path));
      if (bytes === undefined) return path.startsWith(fromRoot("log/"));
      return bytes === null || !readFileSync(join(branchWorktree.root, path)).equals(bytes);
    });
    const message = `It rewrites ${file}, which has changes in ${branchWorktree.root} that have not landed.`;
    const mend = "Reduce or undo those changes first.";
    return file === undefined ? undefined : waiting(source, { rule: "dirty-checkout", message, mend }, file);
  };
}
