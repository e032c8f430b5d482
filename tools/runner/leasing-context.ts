import type { Engine, Policy } from "../core/generated/types.ts";
import { own } from "../core/json.ts";
import { policyOf } from "../core/state.ts";
import { formatTime } from "../core/time.ts";
import { type Attempt, engineName } from "../core/work.ts";
import type { Repository } from "../git/git.ts";
import type { Offer } from "../ledger/offer.ts";
import { charge, unreserve } from "../planner/bills.ts";
import type { Footprint, Leg } from "../planner/cell.ts";
import { expire, lease, recordAttempt, release } from "../planner/run-state.ts";
import { capReached } from "../planner/spending.ts";
import { now } from "../store/clock.ts";
import { CHECKPOINT, ENTRIES_PER_FILE, logFileOf } from "../store/log-files.ts";
import type { RunRef } from "../store/run-ref.ts";
import type { Landing } from "../writer/landing.ts";
import type { Result } from "../writer/results.ts";
import type { Job } from "./jobs.ts";
import { whyLeftOut } from "./left-out.ts";
import type { CurrentLedger } from "./scratch.ts";
import type { WorkContext } from "./work-context.ts";

/**
 * A `WorkContext` from which a pool can lease cells. A landing changes the state in place, so calls run one at a time.
 */
export abstract class LeasingContext implements WorkContext {
  /** The files of the log that are full, and so final. */
  readonly #fullFiles = new Map<string, Uint8Array>();
  #turn: Promise<unknown> = Promise.resolve();
  #current: CurrentLedger | undefined;
  #policy: Policy | undefined;

  constructor(
    readonly repository: Repository,
    readonly root: string,
    readonly runRef: RunRef,
    private readonly clock?: () => string,
  ) {}

  /** The ledger as it stands at this moment, upstream included. */
  protected abstract catchUp(): Promise<Landing>;

  protected abstract deliver(offer: Offer): Promise<Result>;

  engines(): Engine[] {
    return this.policy().engines;
  }

  /** Whether anything but the leases on `runRef` keeps a cell from being planned. */
  isTaken(_cell: Footprint): boolean {
    return false;
  }

  policy(): Policy {
    if (!this.#policy) throw new Error("the context has not read the ledger yet");
    return this.#policy;
  }

  /** The clone whose host confirms where the engines' keys go. */
  get host(): Repository | undefined {
    return this.repository;
  }

  /** The policy may change between a plan and a start, so this is asked again before every attempt. */
  engine(name: string): Engine | undefined {
    return this.engines().find((engine) => engineName(engine) === name && !whyLeftOut(engine, this));
  }

  now(): string {
    return (this.clock ?? now)();
  }

  /** The runner may be busy landing when an engine ends. That time is not the engine's. */
  endOf(start: string, seconds: number): string {
    return this.clock?.() ?? formatTime(Math.min(Date.parse(now()), Date.parse(start) + Math.round(seconds * 1000)));
  }

  withLedger<T>(use: (current: CurrentLedger) => T | Promise<T>): Promise<T> {
    return this.#inTurn(async () => use(this.#current ?? (await this.#refresh())));
  }

  /** Gives `use` a way to catch up with other writers, and keeps this process's own landings out meanwhile. */
  withLatest<T>(use: (latest: () => Promise<CurrentLedger>) => Promise<T>): Promise<T> {
    return this.#inTurn(() => use(() => this.#refresh()));
  }

  submit(offer: Offer): Promise<Result> {
    return this.#inTurn(async () => {
      this.#current = undefined;
      return this.deliver(offer);
    });
  }

  renew({ cell, id }: Job, leg: Leg): Promise<boolean> {
    return this.runRef.update((run) => {
      const at = this.now();
      const others = release(expire(run, at), cell, id);
      const rest = own(others.rests, leg.engine);
      const isBarred = (rest && rest.failure !== "busy") || capReached(others, this.policy(), at);
      return isBarred ? undefined : lease(run, cell, leg, id, at);
    });
  }

  async count(job: Job, attempt: Attempt): Promise<void> {
    const attempts = [...job.work.attempts, attempt];
    await this.runRef.update((run) => recordAttempt(charge(run, job, attempts), job.cell, attempt, this.policy()));
  }

  async release({ cell, id }: Job): Promise<void> {
    await this.runRef.update((run) => unreserve(release(run, cell, id), id));
  }

  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    const done = this.#turn.then(task);
    this.#turn = done.catch(() => undefined);
    return done;
  }

  async #refresh(): Promise<CurrentLedger> {
    this.#current = undefined;
    const landing = await this.catchUp();
    this.#policy = policyOf(landing.state);
    this.#current = {
      root: this.root,
      state: landing.state,
      read: (paths) => landing.read(paths),
      log: () => this.#logOf(landing),
    };
    return this.#current;
  }

  #logOf(landing: Landing): Map<string, Uint8Array> {
    const { log } = landing.head;
    const files = new Map(this.#fullFiles);
    for (const [path, text] of log.files(files.size * ENTRIES_PER_FILE)) {
      const bytes = Buffer.from(text);
      files.set(path, bytes);
      if (path !== logFileOf(log.size)) this.#fullFiles.set(path, bytes);
    }
    return files.set(CHECKPOINT, landing.read([CHECKPOINT])[0] as Uint8Array);
  }
}
