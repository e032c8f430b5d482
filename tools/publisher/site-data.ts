import { policyOf } from "../core/state.ts";
import { findRepository, type Repository, tryGit } from "../git/git.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";
import { sha256Hex } from "../log/digest.ts";
import { inclusionProver, leafHash } from "../log/merkle.ts";
import { expire, type RunState } from "../planner/run-state.ts";
import { now } from "../store/clock.ts";
import { fromRoot } from "../store/log-files.ts";
import { filesOnDisk, findRoot, type Ledger, ledgerOf, logIn } from "../store/open.ts";
import { knownRun } from "../store/run-ref.ts";
import { forgeFolder } from "./forge.ts";
import { WatchedState } from "./watched-state.ts";

/** A ledger at the moment of one build. It gives out a file only with the bytes that the log vouches for. */
export class SiteData {
  readonly ledger: Ledger;
  readonly state: State;
  readonly entries: LedgerEntry[];
  readonly now = now();
  readonly run: RunState;
  /** The address of `ledger/` on the forge, if the repository has a remote there. */
  readonly forge: string | undefined;
  readonly watched: WatchedState;
  /** The hash of each entry in the Merkle tree. */
  readonly leaves: Uint8Array[];
  readonly prove: ReturnType<typeof inclusionProver>;
  #imported: Map<string, string> | undefined;
  readonly #found = new Set<unknown>();
  readonly #repository: Repository | undefined;

  constructor(dir: string) {
    const root = findRoot(dir);
    const read = filesOnDisk(root);
    // The pages read every entry and every row, which a full fold gives sooner than the snapshot does.
    const log = logIn(read);
    this.ledger = ledgerOf(root, log, log.fold(), (path) => read([path])[0]);
    this.watched = new WatchedState(this.ledger.state);
    this.state = this.watched.state;
    this.entries = this.ledger.entries;
    this.leaves = log.lines().map((line) => leafHash(line));
    this.prove = inclusionProver(this.leaves);
    const repository = findRepository(this.ledger.root);
    this.run = expire(knownRun(repository, this.state), this.now);
    this.forge = repository && forgeFolder(repository, this.ledger.root, policyOf(this.state).branch);
    this.#repository = repository;
  }

  /** Undefined for a file that is redacted, or that is neither on disk nor in the last commit as it landed. */
  bytes(path: string): Buffer | undefined {
    const file = this.state.files.get(path);
    if (!file || file.redacted) return undefined;
    const vouched = (bytes: Buffer | undefined): Buffer | undefined =>
      bytes && sha256Hex(bytes) === file.sha256 ? bytes : undefined;
    const bytes = vouched(this.ledger.read(path)) ?? vouched(this.#committed(path));
    if (!bytes) this.watched.noteGap();
    return bytes;
  }

  /** Whether `bytes` would give it. A large input may be named on every page, and is read once. */
  has(path: string): boolean {
    const file = this.state.files.get(path);
    if (file && !this.#found.has(file) && this.bytes(path)) this.#found.add(file);
    return this.#found.has(file);
  }

  /** The idea that landed from this file of the inbox, by which name imported ideas link to each other. */
  ideaFrom(name: string): string | undefined {
    this.#imported ??= new Map(
      this.entries
        .toReversed()
        .flatMap(({ kind, source, subject }) => (kind === "idea" && source ? [[source.path, subject]] : [])),
    );
    const idea = this.#imported.get(`inbox/${name}`);
    if (!idea) this.watched.noteGap();
    return idea;
  }

  text(path: string): string | undefined {
    return this.bytes(path)?.toString();
  }

  /** A file that is being edited on disk is still in git as it landed. */
  #committed(path: string): Buffer | undefined {
    return this.#repository && tryGit(this.ledger, ["cat-file", "blob", `HEAD:./${fromRoot(path)}`]).stdout;
  }
}
