import { GatebookError } from "../core/diagnostic.ts";
import { listed } from "../core/wording.ts";
import type { Repository } from "../git/git.ts";
import { isAncestor, resolveCommit, setRef, swapRef } from "../git/history.ts";
import { fetchHead, push, type Upstream } from "../git/upstream.ts";
import { currentRef, worktreeOn } from "../git/worktree.ts";
import { type Consumed, type Move, makeMove, planMove, planStay } from "./checkout.ts";
import { clearJournal, writeJournal } from "./journal.ts";
import type { Position } from "./position.ts";

/** Another writer's push locks the upstream's branch for a moment. A lock that lasts this long was left by a crash. */
const LONGEST_LOCK_WAIT_MS = 6000;

/**
 * Moves the ledger's branch to `commit`, and updates the worktrees. Gives notices, or undefined if another writer moved
 * it first.
 */
export function publish(
  repository: Repository,
  position: Position,
  commit: string,
  consumed: Consumed,
): string[] | undefined {
  const { ref, local, upstream, tip, unpushed } = position;
  const hasNewCommits = commit !== tip || unpushed === "ahead";
  if (!hasNewCommits && commit === local && Object.keys(consumed).length === 0) return [];

  const { moves, notices } = planMoves(repository, position, commit, consumed);
  if (unpushed === "diverged" && local) notices.push(rescue(repository, local));
  writeJournal(repository, { commit, moves });
  const landed =
    !hasNewCommits ||
    (upstream ? pushed(repository, upstream, position, commit) : swapRef(repository, ref, commit, local));
  if (landed) {
    if (upstream && local && !moves.some((move) => move.ref === ref)) swapRef(repository, ref, commit, local);
    for (const move of moves) makeMove(move);
  }
  clearJournal(repository);
  return landed ? notices : undefined;
}

function pushed(repository: Repository, upstream: Upstream, position: Position, commit: string, waited = 0): boolean {
  const reason = push(repository, upstream, commit);
  if (reason === undefined) return true;
  // Error messages differ between forges, and a push can succeed though its reply is lost. So look at the upstream's
  // head.
  const head = fetchHead(repository, upstream);
  if (head && isAncestor(repository, commit, head)) return true;
  if (head !== position.remote) return false;
  const isLocked = /cannot lock ref/.test(reason);
  if (isLocked && waited < LONGEST_LOCK_WAIT_MS) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, waited + 50);
    return pushed(repository, upstream, position, commit, 2 * waited + 50);
  }
  clearJournal(repository);
  throw new GatebookError({
    rule: "push-rejected",
    message: `${upstream.remote} did not take the push, so nothing has landed: ${reason}`,
    mend: !isLocked
      ? "Let this account push to the ledger's branch, and reduce again. Every submission is still where it was."
      : "Have the upstream's stale lock removed, and reduce again. Every submission is still where it was.",
  });
}

/** The worktree that has the ledger's branch follows it, and so does this one if it is on a branch of its own. */
function planMoves(
  repository: Repository,
  { ref, local, upstream, unpushed }: Position,
  commit: string,
  consumed: Consumed,
): { moves: Move[]; notices: string[] } {
  const ownRef = currentRef(repository) ?? "HEAD";
  const branchWorktree = ownRef === ref ? repository : worktreeOn(repository, ref);
  const moves: Move[] = [];
  const notices: string[] = [];

  if (branchWorktree) {
    const start = { worktree: branchWorktree, ref, from: local, consumed: ownRef === ref ? consumed : {} };
    const plan = planMove(start, commit);
    // With no upstream the branch cannot stay behind, whatever is in the way.
    const inTheWay = upstream ? plan.inTheWay() : [];
    if (inTheWay.length > 0 && unpushed === "diverged") throw cannotLeave(inTheWay);
    const stays = inTheWay.length > 0;
    moves.push(...(stays ? planStay(start, commit) : [plan.move]));
    if (stays) notices.push(staysBehind(ref, inTheWay));
  }

  if (ownRef !== ref && Object.keys(consumed).length > 0) {
    const start = { worktree: repository, ref: ownRef, from: resolveCommit(repository, "HEAD"), consumed };
    const plan = start.from && isAncestor(repository, start.from, commit) ? planMove(start, commit) : undefined;
    const follows = plan && plan.inTheWay().length === 0;
    moves.push(...(follows ? [plan.move] : planStay(start, commit)));
    if (!follows)
      notices.push(
        `What landed is on ${short(ref)}, and no longer in this working tree. Merge ${short(ref)} to see it here.`,
      );
  }
  return { moves, notices };
}

function rescue(repository: Repository, commit: string): string {
  const ref = `refs/gatebook/rescue/${commit.slice(0, 12)}`;
  setRef(repository, ref, commit);
  return `Commits that were never pushed were decided again on the upstream's head. The old ones are kept under ${ref}.`;
}

const short = (ref: string): string => ref.replace("refs/heads/", "");
const some = (paths: string[]): string =>
  listed(paths.length > 4 ? [...paths.slice(0, 3), `${paths.length - 3} more`] : paths);

function staysBehind(ref: string, paths: string[]): string {
  return `The local ${short(ref)} stays behind its upstream, since moving it would overwrite your changes to ${some(paths)}. Run \`git pull --autostash\` to bring them together.`;
}

function cannotLeave(paths: string[]): GatebookError {
  return new GatebookError({
    rule: "diverged",
    message: `Unpushed commits must be decided again on the upstream's head, which would overwrite your changes to ${some(paths)}.`,
    mend: "Put those changes aside with `git stash --include-untracked`, reduce, and bring them back.",
  });
}
