import { poolsExpired } from "../consensus/due.ts";
import { hasErrors } from "../core/diagnostic.ts";
import type { Observed, ReplayRequest } from "../core/replay.ts";
import { CURRENT, keysOf, policyOf } from "../core/state.ts";
import { embedding } from "../embedder/embed.ts";
import type { Content, NewCommit } from "../git/fast-import.ts";
import type { Repository } from "../git/git.ts";
import { readBlobs } from "../git/objects.ts";
import { apply } from "../ledger/apply.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { judge } from "../ledger/judge.ts";
import { measure } from "../ledger/measuring.ts";
import type { Offer } from "../ledger/offer.ts";
import { prepare } from "../ledger/prepare.ts";
import type { State } from "../ledger/state.ts";
import { canonicalJson } from "../log/canonical-json.ts";
import { signCheckpoint } from "../log/checkpoint.ts";
import { sha256Hex } from "../log/digest.ts";
import { type Frontier, leafHash } from "../log/merkle.ts";
import type { RunState } from "../planner/run-state.ts";
import { commitMessage } from "../report/commit-message.ts";
import { ledgerViews, subjectViews } from "../report/views.ts";
import { SandboxFault } from "../sandbox/fault.ts";
import { identitiesOf, unseal } from "./ballots.ts";
import type { Consumed } from "./checkout.ts";
import { now as systemNow } from "./clock.ts";
import { requireKeys } from "./keys.ts";
import { leasesInTheWay } from "./leases.ts";
import { CHECKPOINT, fromRoot, logFilesOf } from "./log-files.ts";
import { replay } from "./observe.ts";
import { NotReplayed } from "./replays.ts";
import { type Result, waiting } from "./results.ts";
import { lastSeenRun, RunRef } from "./run-ref.ts";
import { signedHeads } from "./thread-heads.ts";
import type { Witness } from "./witness.ts";

/** The ledger at one commit. A landing changes it in place. */
export interface Head {
  state: State;
  lines: string[];
  tree: Frontier;
}

export interface Terms {
  /** The commit that the submission came from, to be merged. */
  merges?: string;
  /** The last word on a submission that the rules would land: a result holds it back. */
  veto?: (files: ReadonlyMap<string, Uint8Array | null>) => Result | undefined;
}

/**
 * Submissions decided one after another on a head, and the commits that they make, all still in memory. Nothing has
 * landed until these are published. A rehearsal, which is what `check` makes, signs nothing and so needs no key.
 */
export class Landing {
  readonly results: Result[] = [];
  readonly notices: string[] = [];
  readonly commits: NewCommit[] = [];
  readonly consumed: Consumed = {};
  /** Set once deadlines have been entered, which nobody can have seen yet. */
  sizeBeforeDeadlines: number | undefined;
  /** How the last commit differs from the tip, by path from the root. */
  readonly #changed = new Map<string, Content>();
  /** Changes that go into the next commit, whichever it is. */
  readonly #pending = new Map<string, Content>();
  readonly #embed = embedding();

  constructor(
    readonly repository: Repository,
    readonly tip: string | undefined,
    readonly head: Head,
    readonly isRehearsal = false,
    private readonly now: () => string = systemNow,
    readonly witness: Witness = {},
  ) {}

  get state(): State {
    return this.head.state;
  }

  /** Decides a submission, replaying what the rules ask for, and adds its commit if it lands. */
  async offer(offer: Offer, { merges, veto }: Terms = {}): Promise<Result> {
    const { source } = offer;
    const prepared = prepare(this.state, offer);
    const leased = leasesInTheWay(prepared.submission, () => this.runState(), this.now());
    if (leased.length > 0 && !hasErrors(prepared.diagnostics)) {
      return { source, result: "waiting", ids: [], diagnostics: leased };
    }
    const embed = this.isRehearsal ? undefined : this.#embed;
    await measure(this.state, prepared, { read: (path) => this.read([path])[0], embed });
    const observed: Observed = { replays: {} };
    let verdict = judge(this.state, prepared, observed, this.now());
    while (verdict.result === "needs") {
      try {
        for (const request of verdict.replays)
          observed.replays[request.key] = await (this.witness.replay ?? replay)(
            request,
            this.#filesFor(request, offer),
          );
      } catch (error) {
        if (!(error instanceof SandboxFault)) throw error;
        return waiting(source, {
          rule: error instanceof NotReplayed ? "no-replay" : "no-sandbox",
          message: error.message,
          mend: "Reduce it again. Nothing is wrong with it.",
        });
      }
      const identities = this.isRehearsal ? [] : identitiesOf(this.state);
      if (verdict.ballots.length)
        observed.ballots = { ...observed.ballots, ...(await unseal(verdict.ballots, identities)) };
      verdict = judge(this.state, prepared, observed, this.now());
    }
    const { diagnostics } = verdict;
    if (verdict.result === "repeat") return { source, result: "landed", ids: verdict.ids, diagnostics, repeat: true };
    if (verdict.result !== "landed") return { source, result: verdict.result, ids: [], diagnostics };
    const heldBack = veto?.(verdict.files);
    if (heldBack) return heldBack;
    const news = this.append(verdict.entries, verdict.files, merges);
    return { source, result: "landed", ids: verdict.ids, diagnostics, news };
  }

  /** A deadline that has passed takes effect through an empty submission, before any other is judged. */
  async passDeadlines(): Promise<Result | undefined> {
    const { size, running } = this.state;
    if (!running.get(CURRENT)?.length && !poolsExpired(this.state, this.now()).length) return undefined;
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

  /** Records a transaction, and makes its commit: its files, the log, the views and a checkpoint. Gives its message. */
  append(entries: LedgerEntry[], files: ReadonlyMap<string, Uint8Array | null>, merges?: string): string {
    const since = this.head.lines.length;
    for (const entry of entries) this.record(entry);
    const written = new Map<string, Uint8Array | string | null>(files);
    if (!this.isRehearsal) {
      for (const [path, text] of [...subjectViews(this.state, entries), ...logFilesOf(this.head.lines, since)])
        written.set(path, text);
      for (const [path, note] of signedHeads(this.state, entries)) written.set(path, note);
      written.set(CHECKPOINT, this.#checkpoint());
    }
    this.stage(
      [...written].map(([path, content]) => [
        fromRoot(path),
        typeof content === "string" ? Buffer.from(content) : content,
      ]),
    );
    const message = commitMessage(this.state, entries).trimEnd();
    this.commit(message, merges);
    return message;
  }

  record(entry: LedgerEntry): void {
    const line = canonicalJson(entry);
    // The state is built from the line, exactly as every later reader will build it.
    apply(this.state, JSON.parse(line));
    this.head.lines.push(line);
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

  /** A rehearsal uses no network, so it goes by the leases that this clone last saw. */
  protected runState(): RunState {
    if (this.isRehearsal) return lastSeenRun(this.repository);
    return new RunRef(this.repository, policyOf(this.state).branch).read().run;
  }

  #filesFor(request: ReplayRequest, offer: Offer): Map<string, Uint8Array> {
    const paths = Object.keys(request.files);
    const filed = this.read(paths);
    return new Map(
      paths.flatMap((path, index) => {
        const offered = offer.changes.find((change) => change.path === path)?.bytes;
        const bytes = [offered, filed[index]].find((one) => one && sha256Hex(one) === request.files[path]);
        return bytes ? [[path, bytes]] : [];
      }),
    );
  }

  #checkpoint(): string {
    const { origin, key } = keysOf(this.state);
    const { tree } = this.head;
    return signCheckpoint({ origin, size: tree.size, root: tree.root() }, requireKeys(key).seed);
  }
}
