import { setTimeout as sleep } from "node:timers/promises";
import { GatebookError } from "../core/diagnostic.ts";
import { keysOf, policyOf } from "../core/state.ts";
import { listed } from "../core/wording.ts";
import { writeCommits } from "../git/fast-import.ts";
import type { Repository } from "../git/git.ts";
import type { Offer } from "../ledger/offer.ts";
import type { State } from "../ledger/state.ts";
import { branchExists, openRepository } from "../store/branch.ts";
import { clockBehind, now } from "../store/clock.ts";
import { checkClockJump } from "../store/clock-jump.ts";
import { confirmWhatIsThere } from "../store/confirmed.ts";
import { findIntactLedger, type IntactLedger } from "../store/intact.ts";
import { rememberIntact } from "../store/intact-cache.ts";
import { requireKeys } from "../store/keys.ts";
import { rememberSigned, rewindProblem } from "../store/last-signed.ts";
import { fromRoot } from "../store/log-files.ts";
import { namedBranch } from "../store/named-branch.ts";
import { judgeDirectCommits } from "./direct-commits.ts";
import { clearGitLocks } from "./journal.ts";
import type { Head, Landing } from "./landing.ts";
import { withLock } from "./lock.ts";
import { type Position, positionToWrite } from "./position.ts";
import { publish } from "./publish.ts";
import { offerBranches, resolveBranches } from "./refs.ts";
import type { Reduction, Result } from "./results.ts";
import { forgeOfUpstream, type Services } from "./services.ts";
import { SignedLanding } from "./signed-landing.ts";
import { offerUnpushed } from "./unpushed.ts";
import { checkoutGuard, offerWorkingTree } from "./working-tree.ts";

export interface ReduceOptions {
  /** Branches or commits to land, in order. With none, the working tree lands. */
  refs?: readonly string[];
  /** Gives the refs an owner's rights. */
  asOwner?: boolean;
}

/** Adds submissions to a landing. If another writer publishes first, it is called again on the new tip. */
export type Task = (landing: Landing, position: Position) => Promise<void>;

interface Work {
  first?: Task;
  task?: Task;
  /** The task offers the working tree, which may finish what the host's own last commits began. */
  withWorkingTree?: boolean;
}

const MOST_RACES = 200;
const LOCK_BROKEN =
  "An earlier reducer did not finish. Its lock was removed, and what it had begun was completed or undone.";

/** The single writer. It keeps the ledger in memory between landings, and reads it again only if another has written. */
export class Writer {
  readonly #repository: Repository;
  #branch: string | undefined;
  #last: { commit: string; head: Head } | undefined;

  /** `clock` gives the time of entries and commits, in place of the system's and `GATEBOOK_NOW`. */
  constructor(
    dir = ".",
    private readonly clock?: () => string,
    private readonly services: Services = {},
  ) {
    this.#repository = openRepository(dir);
  }

  reduce({ refs = [], asOwner = false }: ReduceOptions = {}): Promise<Reduction> {
    if (refs.length === 0) return this.#transact({ task: offerWorkingTree, withWorkingTree: true });
    const branches = resolveBranches(this.#repository, refs, { via: "ref", asOwner });
    return this.transact((landing, position) =>
      offerBranches(landing, branches, checkoutGuard(this.#repository, position)),
    );
  }

  /** Lands a submission that is held in memory, such as a worker's. Direct commits that it found come before it in the list. */
  async land(offer: Offer): Promise<Reduction & { submission: Result }> {
    const reduction = await this.transact(async (landing, position) => {
      landing.results.push(
        await landing.offer(offer, { veto: checkoutGuard(this.#repository, position)(offer.source) }),
      );
    });
    return { ...reduction, submission: reduction.submissions.at(-1) as Result };
  }

  /** Catches up with the branch and its upstream. The state is the writer's own: later landings change it in place. */
  async refresh(): Promise<State> {
    let state: State | undefined;
    await this.transact(async (landing) => {
      state = landing.state;
    });
    return state as State;
  }

  transact(task: Task): Promise<Reduction> {
    return this.#transact({ task });
  }

  /** For a writer with no key. `first` is to give the log a new one, before anything else is signed. */
  takeOver(first: Task): Promise<Reduction> {
    return this.#transact({ first });
  }

  #transact(work: Work): Promise<Reduction> {
    return withLock(this.#repository, async (diedHolding) => {
      this.#branch ??= namedBranch(this.#repository).branch;
      confirmWhatIsThere(this.#repository);
      if (diedHolding !== undefined) await clearGitLocks(this.#repository, this.#branch, diedHolding);
      for (let races = 1; races <= MOST_RACES; races++) {
        const reduction = await this.#attempt(work);
        if (reduction)
          return { ...reduction, notices: [...(diedHolding === undefined ? [] : [LOCK_BROKEN]), ...reduction.notices] };
        await sleep(Math.random() * Math.min(2000, 50 * 2 ** races));
      }
      const message = `Another writer got there first ${MOST_RACES} times in a row.`;
      throw new GatebookError({ rule: "busy", message, mend: "Reduce again. Nothing is lost." });
    });
  }

  /** One try, from fetch to checkout. Gives nothing if another writer was quicker. */
  async #attempt({ first, task, withWorkingTree }: Work): Promise<Reduction | undefined> {
    const repository = this.#repository;
    const { position, head, intact } = this.#open();
    if (!first) requireKeys(keysOf(head.state).key);
    // Unpushed commits are given up on purpose, and their submissions decided again.
    const rewound = position.unpushed !== "diverged" && rewindProblem(repository, head);
    if (rewound) throw new GatebookError(rewound);
    const jump = this.clock ? [] : checkClockJump(repository, head.state.at, now());

    const services: Services = { forge: () => forgeOfUpstream(repository, position.upstream), ...this.services };
    const landing = new SignedLanding(repository, position.tip, head, this.clock, services);
    landing.stage(intact?.restore ?? []);
    await first?.(landing, position);
    if (first && landing.commits.length === 0)
      return { submissions: landing.results, notices: [], size: head.state.size };
    if (intact) await judgeDirectCommits(landing, intact, withWorkingTree);
    if (position.unpushed === "diverged") await offerUnpushed(landing, position);
    landing.notices.push(...jump, ...clockBehind(head.state.at, (this.clock ?? now)()));
    const deadlines = await landing.passDeadlines();
    await task?.(landing, position);
    // Scripts expect the list to hold only their own submissions, so deadlines are listed only when it is empty.
    if (deadlines && landing.results.length === 0) landing.results.push(deadlines);
    else if (deadlines?.news) landing.notices.push(deadlines.news);
    stopIfFilesAreLost(intact?.lost.filter((path) => !landing.changes(path)) ?? []);

    const commit =
      landing.commits.length > 0 ? writeCommits(repository, position.tip, landing.finished()) : position.tip;
    const notices = publish(repository, position, commit, landing.consumed);
    if (!notices) return undefined;
    rememberIntact(repository, commit);
    rememberSigned(repository, head, commit);
    this.#last = { commit, head };
    return { submissions: landing.results, notices: [...landing.notices, ...notices], size: head.state.size };
  }

  /** Reads the ledger at the tip. If its policy names another branch, it reads that one instead, once. */
  #open(maySwitchBranch = true): { position: Position; head: Head; intact?: IntactLedger } {
    const position = positionToWrite(this.#repository, this.#branch as string);
    const kept = this.#last?.commit === position.tip ? this.#last.head : undefined;
    // The landing changes the head, so it is kept again only once that landing is published.
    this.#last = undefined;
    const intact = kept ? undefined : findIntactLedger(this.#repository, position.tip, { saves: true });
    const head = kept ?? headOf(intact as IntactLedger);
    const { branch } = policyOf(head.state);
    if (!maySwitchBranch || branch === this.#branch || !branchExists(this.#repository, branch))
      return { position, head, intact };
    this.#branch = branch;
    return this.#open(false);
  }
}

export function headOf({ state, log, tree }: IntactLedger): Head {
  return { state, log, tree };
}

/** A commit that lacked a file of the log would fail `verify`, so the reducer makes none. */
function stopIfFilesAreLost(lost: string[]): void {
  if (lost.length === 0) return;
  throw new GatebookError({
    rule: "lost-file",
    message: `No commit of this branch holds ${listed(lost.slice(0, 5).map(fromRoot))} as the log describes it.`,
    mend: "Commit the file's true bytes from another clone, or give it up with `gatebook redact <file> --reason <why>`.",
  });
}
