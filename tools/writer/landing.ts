import { poolsExpired } from "../consensus/due.ts";
import { GatebookError, hasCode, hasErrors } from "../core/diagnostic.ts";
import type { Content, NewCommit } from "../git/fast-import.ts";
import type { Repository } from "../git/git.ts";
import { readBlobs } from "../git/objects.ts";
import { apply } from "../ledger/apply.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { measure } from "../ledger/measuring.ts";
import type { Offer } from "../ledger/offer.ts";
import { prepare } from "../ledger/prepare.ts";
import type { State } from "../ledger/state.ts";
import { canonicalJson } from "../log/canonical-json.ts";
import { leafHash, type MerkleTree } from "../log/merkle.ts";
import { unseal } from "../observer/ballots.ts";
import { lookUp } from "../observer/look-up.ts";
import { judgeWithObservations } from "../observer/observe.ts";
import { replay } from "../observer/replay.ts";
import type { RunState } from "../planner/run-state.ts";
import { threadsWithDeadlines } from "../referee/state.ts";
import { asNews, commitMessage } from "../report/commit-message.ts";
import { ledgerViews } from "../report/views.ts";
import { now as systemNow } from "../store/clock.ts";
import { demandConfirmed } from "../store/confirmed.ts";
import type { Log } from "../store/log.ts";
import { fromRoot } from "../store/log-files.ts";
import type { Embed } from "../web/embed.ts";
import type { Consumed } from "./checkout.ts";
import { leasesInTheWay } from "./leases.ts";
import { type Result, waiting } from "./results.ts";
import type { Services } from "./services.ts";

/** The ledger in memory at one commit: its state, log and Merkle tree. A landing changes it in place. */
export interface Head {
  state: State;
  log: Log;
  tree: MerkleTree;
}

export interface OfferOptions {
  /** The commit that the submission came from, to be merged. */
  merges?: string;
  /** The direct commit that it came as. */
  commit?: string;
  /**
   * A last check of a submission that the rules would land. If it gives a result, that is the answer, and nothing
   * lands.
   */
  veto?: (files: ReadonlyMap<string, Uint8Array | null>) => Result | undefined;
}

/**
 * Submissions decided one after another on a head, and the commits that they make, all still in memory. There are two
 * kinds: a `SignedLanding`, which the writer goes on to publish, and a `DryRun`, which is thrown away.
 */
export abstract class Landing {
  readonly results: Result[] = [];
  readonly notices: string[] = [];
  readonly commits: NewCommit[] = [];
  readonly consumed: Consumed = {};
  /** The log's size before `passDeadlines` added entries. No author has seen those, so no base may include them. */
  sizeBeforeDeadlines: number | undefined;
  /** How the last commit differs from the tip, by path from the root. */
  readonly #changed = new Map<string, Content>();
  /** Changes that go into the next commit, whichever it is. */
  readonly #pending = new Map<string, Content>();

  constructor(
    readonly repository: Repository,
    readonly tip: string | undefined,
    readonly head: Head,
    private readonly now: () => string = systemNow,
    readonly services: Services = {},
  ) {}

  /** Turns a signal's text into a vector, where the network may be used. */
  protected abstract readonly embed: Embed | undefined;
  /** The private keys that open ballots. */
  protected abstract ballotKeys(): string[];
  /** The leases, which may hold a shift back. */
  protected abstract runState(): RunState;
  /** What a transaction's commit holds besides the submitted files, by path under `ledger/`. */
  protected abstract generatedFiles(entries: LedgerEntry[]): Iterable<readonly [string, string]>;
  /** Tells the user that a direct commit could not land. */
  abstract revertNotice(source: string): string;

  get state(): State {
    return this.head.state;
  }

  /** Decides a submission, replaying what the rules ask for, and adds its commit if it lands. */
  async offer(offer: Offer, { merges, veto }: OfferOptions = {}): Promise<Result> {
    const { source } = offer;
    const prepared = prepare(this.state, offer);
    const leased = leasesInTheWay(prepared.submission, () => this.runState(), this.now());
    if (leased.length > 0 && !hasErrors(prepared.diagnostics)) {
      return { source, result: "waiting", ids: [], diagnostics: leased };
    }
    await measure(this.state, prepared, { read: (path) => this.read([path])[0], embed: this.embed });
    const judgement = await judgeWithObservations(this.state, prepared, {
      now: this.now,
      read: (paths) => this.read(paths),
      replay: this.services.replay ?? replay,
      lookUp: async (lookup, find) => {
        if ("searching" in lookup) demandConfirmed(this.repository, lookup.searching.catalogues);
        return lookUp(lookup, find);
      },
      unseal: (ballots) => unseal(ballots, this.ballotKeys()),
    }).catch((error) => {
      if (hasCode(error, "no-sandbox", "no-replay")) return error;
      throw error;
    });
    if (judgement instanceof GatebookError) {
      return waiting(source, { ...judgement.problem, mend: "Reduce it again. Nothing is wrong with it." });
    }
    const { diagnostics } = judgement;
    if (judgement.result === "repeat")
      return { source, result: "landed", ids: judgement.ids, diagnostics, repeat: true };
    if (judgement.result !== "landed") return { source, result: judgement.result, ids: [], diagnostics };
    const heldBack = veto?.(judgement.files);
    if (heldBack) return heldBack;
    const message = this.append(judgement.entries, judgement.files, merges);
    return { source, result: "landed", ids: judgement.ids, diagnostics, news: message };
  }

  /** A deadline that has passed takes effect through an empty submission, before any other is judged. */
  async passDeadlines(): Promise<Result | undefined> {
    const { size } = this.state;
    if (!threadsWithDeadlines(this.state).length && !poolsExpired(this.state, this.now()).length) return undefined;
    const result = await this.offer({
      source: "deadlines",
      authority: { via: "working-tree" },
      base: size,
      changes: [],
      outside: [],
    });
    if (result.repeat || result.result !== "landed") return undefined;
    this.sizeBeforeDeadlines = size;
    return result;
  }

  /**
   * Applies a transaction's entries, and makes its commit: its files, the log, the views and a checkpoint. Gives its
   * message.
   */
  append(entries: LedgerEntry[], files: ReadonlyMap<string, Uint8Array | null>, merges?: string): string {
    for (const entry of entries) this.record(entry);
    const written = new Map<string, Uint8Array | string | null>([...files, ...this.generatedFiles(entries)]);
    this.stage(
      [...written].map(([path, content]) => [
        fromRoot(path),
        typeof content === "string" ? Buffer.from(content) : content,
      ]),
    );
    const message = commitMessage(this.state, entries).trimEnd();
    this.commit(message, merges);
    return asNews(message);
  }

  record(entry: LedgerEntry): void {
    const line = canonicalJson(entry);
    // The state is built from the line, exactly as every later reader will build it.
    apply(this.state, JSON.parse(line));
    this.head.log.append(line);
    this.head.tree.append(leafHash(line));
  }

  stage(files: Iterable<readonly [string, Content]>): void {
    for (const [path, content] of files) {
      this.#pending.set(path, content);
      this.#changed.set(path, content);
    }
  }

  commit(message: string, merges?: string): void {
    this.commits.push({ message, merges, time: Date.parse(this.now()), files: new Map(this.#pending) });
    this.#pending.clear();
  }

  /** The commits to publish. They go out together, so only the last needs the views of the whole ledger. */
  finished(): NewCommit[] {
    const last = this.commits.at(-1);
    if (!last) return [];
    const views = ledgerViews(this.state).map(([path, text]) => [fromRoot(path), Buffer.from(text)] as const);
    for (const [path, content] of views) this.#changed.set(path, content);
    return this.commits.with(-1, { ...last, files: new Map([...last.files, ...views]) });
  }

  get hasPending(): boolean {
    return this.#pending.size > 0;
  }

  /** Whether this landing writes or removes a file under `ledger/`. */
  changes(path: string): boolean {
    return this.#changed.has(fromRoot(path));
  }

  /** Files under `ledger/` as they stand after everything decided so far. */
  read(paths: readonly string[]): (Uint8Array | undefined)[] {
    const places = paths.map(fromRoot).map((path) => {
      const content = this.#changed.get(path);
      if (content === undefined) return `${this.tip}:${path}`;
      return content === null || content instanceof Uint8Array ? content : content.oid;
    });
    const blobs = readBlobs(
      this.repository,
      places.filter((place) => typeof place === "string"),
    ).values();
    return places.map((place) => (typeof place === "string" ? blobs.next().value : (place ?? undefined)));
  }
}
