// Keeping up with a ledger that is written elsewhere.

import { GatebookError } from "../core/diagnostic.ts";
import { keysOf, policyOf } from "../core/state.ts";
import { type Repository, tryGit } from "../git/git.ts";
import { isAncestor } from "../git/history.ts";
import { homeOf } from "../git/remotes.ts";
import { fetchHead, type Upstream, upstreamOf } from "../git/upstream.ts";
import { currentRef } from "../git/worktree.ts";
import { repositoryOf } from "../store/branch.ts";
import { findKeys } from "../store/keys.ts";
import { CHECKPOINT } from "../store/log-files.ts";
import { type Ledger, ledgerOf, openLedger } from "../store/open.ts";
import { withLock } from "../writer/lock.ts";

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 30_000;

/** Brings the checked-out branch up to `commit`, if it is the ledger's and nothing of the user's is in the way. */
export async function fastForward(repository: Repository, branch: string, commit: string): Promise<boolean> {
  if (isAncestor(repository, commit, "HEAD")) return true;
  if (currentRef(repository) !== `refs/heads/${branch}`) return false;
  const args = ["merge", "--quiet", "--ff-only", "--no-autostash", "--no-overwrite-ignore", commit];
  return betweenReducers(repository, branch, () => tryGit(repository, args).status === 0);
}

/** A reducer in this clone moves the same refs. Whoever takes the lock from one that died clears up after it. */
function betweenReducers<T>(repository: Repository, branch: string, work: () => T): Promise<T> {
  return withLock(repository, async (diedHolding) => {
    if (diedHolding) await (await import("../writer/journal.ts")).clearGitLocks(repository, branch, diedHolding);
    return work();
  });
}

/** Gives the newest ledger as often as it is asked, and fetches less and less often. Each notice is given once. */
export class Follower {
  readonly #told = new Set<string>();
  readonly #source: { repository: Repository; branch: string; home: Upstream } | undefined;
  #ledger: Ledger;
  #checkpoint: string;
  /** The upstream's head, while the working tree cannot be brought up to it. */
  #ahead: string | undefined;
  #pause = FIRST_PAUSE_MS;
  #nextFetch = 0;

  constructor(
    private readonly dir: string,
    private readonly onNotice: (notice: string) => void,
  ) {
    this.#ledger = openLedger(dir);
    this.#checkpoint = String(this.#ledger.read(CHECKPOINT));
    const { branch } = policyOf(this.#ledger.state);
    const repository = repositoryOf(this.#ledger.root);
    // The host's own repository is the ledger's home, even if it began as a fork of something else.
    const isHost = findKeys(keysOf(this.#ledger.state).key) !== undefined;
    const home = repository && (isHost ? upstreamOf : homeOf)(repository, branch);
    this.#source = repository && home && { repository, branch, home };
  }

  async latest(): Promise<Ledger> {
    if (performance.now() >= this.#nextFetch) await this.#fetch();
    const checkpoint = String(this.#ledger.read(CHECKPOINT) ?? this.#checkpoint);
    if (checkpoint !== this.#checkpoint) this.#take(openLedger(this.dir));
    return this.#ledger;
  }

  async #fetch(): Promise<void> {
    if (!this.#source) return;
    const { repository, branch, home } = this.#source;
    try {
      const head = await betweenReducers(repository, branch, () => fetchHead(repository, home));
      const ahead = head && !(await fastForward(repository, branch, head)) ? head : undefined;
      if (ahead !== this.#ahead) this.#take(ahead ? await ledgerAt(repository, ahead) : openLedger(this.dir));
      this.#ahead = ahead;
      if (ahead)
        this.#tell(`This working tree is behind ${home.remote}/${branch}. Merge that before you write a post.`);
    } catch (error) {
      if (!(error instanceof GatebookError && error.problem.rule === "fetch-failed")) throw error;
      this.#tell(`${home.remote} could not be fetched, so this may be out of date.`);
    }
    this.#nextFetch = performance.now() + this.#pause;
    this.#pause = Math.min(LONGEST_PAUSE_MS, this.#pause * 1.5);
  }

  #take(ledger: Ledger): void {
    this.#ledger = ledger;
    this.#checkpoint = String(ledger.read(CHECKPOINT));
  }

  #tell(notice: string): void {
    if (!this.#told.has(notice)) this.onNotice(notice);
    this.#told.add(notice);
  }
}

async function ledgerAt(repository: Repository, commit: string): Promise<Ledger> {
  const { filesAt, findIntactLedger } = await import("../store/intact.ts");
  const intact = findIntactLedger(repository, commit);
  const read = filesAt(repository, intact.commit);
  // The checkpoint is asked for twice a second.
  const signedNote = Buffer.from(intact.signedNote);
  return ledgerOf(repository.root, intact.log, intact.state, (path) =>
    path === CHECKPOINT ? signedNote : read([path])[0],
  );
}
