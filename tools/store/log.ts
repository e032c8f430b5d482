import { forkOf } from "../core/state.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { emptyState, type State } from "../ledger/state.ts";
import { leafHash, MerkleTree } from "../log/merkle.ts";
import type { Fault } from "../log/signed-note.ts";
import { counting } from "../progress/steps.ts";
import { applyAll, parseLines } from "./entries.ts";
import { Layer, type Span } from "./layer.ts";
import { ENTRIES_PER_FILE, fileStart, logFileOf, type ReadFiles, readLines } from "./log-files.ts";
import type { Snapshot } from "./snapshot.ts";

/** A log: the snapshot's layers for as much of it as they hold, and the lines after them. Nothing in it is verified. */
export class Log {
  /** Those of `#lines`, as far as they have been parsed. */
  #entries: LedgerEntry[] = [];
  #lines: string[];

  constructor(
    lines: string[] = [],
    private readonly layers: Layer[] = [],
    /** The spans that have no layer yet. */
    private readonly unsaved: Span[] = [],
    private readonly snapshot?: Snapshot,
  ) {
    this.#lines = lines;
  }

  static open(read: ReadFiles, size: number, snapshot?: Snapshot): Log | Fault {
    const plan = snapshot?.planFor(read, size);
    const layers: Layer[] = [];
    for (const span of plan?.spans ?? []) {
      const layer = Layer.open(span, layers.at(-1));
      if (!layer) break;
      layers.push(layer);
    }
    const lines = readLines(plan?.read ?? read, size, layers.at(-1)?.span.to);
    if ("fault" in lines) return plan ? Log.open(read, size) : lines;
    return new Log(lines, layers, plan?.spans.slice(layers.length), snapshot);
  }

  get size(): number {
    return this.#saved + this.#lines.length;
  }

  /** The files of the snapshot that hold it. */
  get layerFiles(): string[] {
    return this.layers.map(({ span }) => span.file);
  }

  /** The state that follows from the log, for the caller to change. Any layer that is missing is saved on the way. */
  fold(): State {
    // A layer finds a version by its entry's number, so a log that misnumbers its entries gets none.
    const isNumbered = this.#parsed().every((entry, index) => entry?.seq === this.#saved + index);
    if (isNumbered && this.unsaved.length > 0 && this.snapshot?.makeRoomFor(this.unsaved)) {
      for (const span of this.unsaved.splice(0)) {
        const count = span.to - span.from;
        const [lines, entries] = [this.#lines.splice(0, count), this.#entries.splice(0, count)];
        this.layers.push(Layer.make(span, this.layers.at(-1), lines, entries));
      }
    }
    const top = this.layers.at(-1);
    const state = top ? forkOf(top.state) : emptyState();
    applyAll(state, this.#entries);
    return state;
  }

  append(line: string): void {
    this.#lines.push(line);
  }

  line(seq: number): string | undefined {
    return this.#layerOf(seq)?.line(seq) ?? this.#lines[seq - this.#saved];
  }

  lines(from = 0, to = this.size): string[] {
    return numbers(from, to).map((seq) => this.line(seq) as string);
  }

  /** Throws `damaged-log` at a line that is not JSON. */
  entries(from = 0, to = this.size): LedgerEntry[] {
    const [parsed, saved] = [this.#parsed(), this.#saved];
    return numbers(from, to).map((seq) => this.#layerOf(seq)?.entry(seq) ?? (parsed[seq - saved] as LedgerEntry));
  }

  /** Entry 0, and every `rotate` entry. */
  keyEntries(): LedgerEntry[] {
    const saved = [0, ...(this.layers.at(-1)?.rotations ?? [])].flatMap((seq) => this.entries(seq, seq + 1));
    return [...saved, ...this.#parsed().filter((entry) => entry?.kind === "rotate")];
  }

  /** The Merkle tree of the first `size` lines. */
  tree(size = this.size): MerkleTree {
    const tree = this.layers.findLast(({ span }) => span.to <= size)?.tree() ?? new MerkleTree();
    for (const line of counting("Hashing the log", this.lines(tree.size, size))) tree.append(leafHash(line));
    return tree;
  }

  /** The text of each log file that holds an entry from `since` on. */
  files(since = 0): Map<string, string> {
    const files = new Map<string, string>();
    for (let first = fileStart(since); first < this.size; first += ENTRIES_PER_FILE)
      files.set(logFileOf(first), `${this.lines(first, Math.min(this.size, first + ENTRIES_PER_FILE)).join("\n")}\n`);
    return files;
  }

  get #saved(): number {
    return this.layers.at(-1)?.span.to ?? 0;
  }

  #layerOf(seq: number): Layer | undefined {
    return this.layers.find(({ span }) => seq < span.to);
  }

  #parsed(): LedgerEntry[] {
    const { length } = this.#entries;
    if (length < this.#lines.length)
      this.#entries = this.#entries.concat(parseLines(this.#lines.slice(length), this.#saved + length));
    return this.#entries;
  }
}

function numbers(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, to - from) }, (_, index) => from + index);
}
