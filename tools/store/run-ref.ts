// The run state lives on a ref of its own, as one file in a commit with no parent, and changes only by compare-and-swap.
// With an upstream, the upstream's ref is the one that counts.

import { setTimeout as sleep } from "node:timers/promises";
import { GatebookError } from "../core/diagnostic.ts";
import { writeCommits } from "../git/fast-import.ts";
import { failure, type Repository, topOf, tryGit } from "../git/git.ts";
import { resolveCommit, swapRef } from "../git/history.ts";
import { readBlobs } from "../git/objects.ts";
import { type Upstream, upstreamOf } from "../git/upstream.ts";
import type { State } from "../ledger/state.ts";
import { loggedRun } from "../planner/logged-work.ts";
import { EMPTY_RUN, type RunState } from "../planner/run-state.ts";

export const RUN_REF = "refs/gatebook/run";
const GUESTS_RUN_REF = "refs/gatebook/guest-run";
const RUN_FILE = "run.json";
const MOST_RACES = 100;
const LOST_RACE =
  /stale info|cannot lock ref|failed to update ref|unable to update local ref|reference already exists|incorrect old value/;

export interface Seen {
  commit: string | undefined;
  run: RunState;
}

/** The run state as this clone last saw it. It needs no network. */
export function lastSeenRun(repository: Repository): RunState {
  return runAt(repository, RUN_REF);
}

/** For a reader: the run state as last seen, or where this clone has none, as much of it as the log shows. */
export function knownRun(repository: Repository | undefined, state: State): RunState {
  const run = repository ? lastSeenRun(repository) : EMPTY_RUN;
  return run === EMPTY_RUN ? loggedRun(state) : run;
}

export class RunRef {
  readonly #upstream: Upstream | undefined;
  readonly #ref: string;
  #last: Seen | undefined;

  /** A guest cannot write to the upstream, and keeps the state of their own runs apart, in their clone. */
  constructor(
    private readonly repository: Repository,
    place: string | Upstream | { isGuests: true },
  ) {
    const isGuests = typeof place !== "string" && "isGuests" in place;
    this.#ref = isGuests ? GUESTS_RUN_REF : RUN_REF;
    this.#upstream = typeof place === "string" ? upstreamOf(repository, place) : isGuests ? undefined : place;
  }

  read(): Seen {
    const isThere = !this.#upstream || this.#fetch(this.#upstream);
    const commit = isThere ? resolveCommit(this.repository, this.#ref) : undefined;
    if (!this.#last || this.#last.commit !== commit) {
      this.#last = { commit, run: commit ? runAt(this.repository, commit) : EMPTY_RUN };
    }
    return this.#last;
  }

  /** It needs no network. */
  lastSeen(): RunState {
    return runAt(this.repository, this.#ref);
  }

  /** False if the ref has moved since it was seen. */
  swap(seen: Seen, run: RunState): boolean {
    // The message names the previous commit, so that a state which returns to an earlier value still gets a new id.
    const message = `Run state\n\nFollows ${seen.commit ?? "nothing"}.`;
    const files = new Map([[RUN_FILE, Buffer.from(JSON.stringify(run))]]);
    const commit = writeCommits(topOf(this.repository), undefined, [{ message, time: Date.now(), files }]);
    const isSwapped = this.#upstream ? this.#push(this.#upstream, commit, seen) : this.#move(commit, seen);
    if (isSwapped) this.#last = { commit, run };
    return isSwapped;
  }

  /** Applies a change, and tries again if another runner moved the ref first. False if `change` gives undefined. */
  async update(change: (run: RunState) => RunState | undefined): Promise<boolean> {
    for (let races = 1; ; races++) {
      const seen = this.read();
      const run = change(seen.run);
      if (!run || this.swap(seen, run)) return run !== undefined;
      await backOff(races);
    }
  }

  #move(commit: string, seen: Seen): boolean {
    return swapRef(this.repository, this.#ref, commit, seen.commit);
  }

  #push({ remote }: Upstream, commit: string, seen: Seen): boolean {
    const options = [
      "--quiet",
      "--no-verify",
      "--no-follow-tags",
      `--force-with-lease=${RUN_REF}:${seen.commit ?? ""}`,
    ];
    const { status, stderr } = tryGit(this.repository, ["push", ...options, "--", remote, `${commit}:${RUN_REF}`]);
    if (status !== 0 && !LOST_RACE.test(stderr)) throw failure("push", stderr);
    // The local ref is only a copy, for `plan` and `check`. If another runner has it locked, that runner updates it.
    if (status === 0) tryGit(this.repository, ["update-ref", RUN_REF, commit]);
    return status === 0;
  }

  /** False if the upstream has no such ref. */
  #fetch({ remote }: Upstream, tries = 10): boolean {
    const options = ["--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head"];
    const { status, stderr } = tryGit(this.repository, ["fetch", ...options, "--", remote, `+${RUN_REF}:${RUN_REF}`]);
    if (status === 0 || stderr.includes("couldn't find remote ref")) return status === 0;
    if (tries > 1 && LOST_RACE.test(stderr)) return this.#fetch(this.#upstream as Upstream, tries - 1);
    throw failure("fetch", stderr);
  }
}

export async function backOff(races: number): Promise<void> {
  if (races < MOST_RACES) return sleep(Math.random() * Math.min(1000, 20 * 2 ** races));
  const message = `${RUN_REF} moved under this runner ${MOST_RACES} times in a row.`;
  throw new GatebookError({ rule: "busy", message, mend: "Run again, with fewer runners. Nothing is lost." });
}

/** The run state can be done without, so one that cannot be read counts as empty. */
function runAt(repository: Repository, commit: string): RunState {
  const [bytes] = readBlobs(topOf(repository), [`${commit}:${RUN_FILE}`]);
  try {
    const run: RunState = { ...EMPTY_RUN, ...JSON.parse(String(bytes)) };
    const isWellFormed =
      run.leases.every(({ subject, reads }) => subject && Array.isArray(reads)) &&
      Array.isArray(run.capacity.durations) &&
      Object.values(run.bills ?? {}).every(({ attempts }) => attempts.every(({ end }) => end));
    return isWellFormed && run.attempts && run.rests && run.spending ? run : EMPTY_RUN;
  } catch {
    return EMPTY_RUN;
  }
}
