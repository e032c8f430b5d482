// One layer of the snapshot: a span of the log's lines, and what they wrote to the state. Its pages follow from the log
// and the build alone, byte for byte, so a damaged page is dealt with by making them all again.
import { forkOf, tablesOf } from "../core/state.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { emptyState, type State } from "../ledger/state.ts";
import { leafHash, MerkleTree } from "../log/merkle.ts";
import { counting } from "../progress/steps.ts";
import { applyAll, parseLines } from "./entries.ts";
import { openPages, type ReadPage, writePages } from "./page-file.ts";
import { type Extent, StoredTable, storeTable } from "./stored-table.ts";

/** The entries from `from` up to `to`, and the file for their layer. */
export interface Span {
  from: number;
  to: number;
  file: string;
  /** From the log itself. */
  readLines(): string[];
}

/** Page 0. The lines follow it, and then the tables. */
interface Header {
  at: string;
  /** Of the Merkle tree at the layer's end, in hex. */
  peaks: string[];
  /** The numbers of all `rotate` entries up to there. */
  rotations: number[];
  tables: Record<string, Extent>;
}

const LINES_A_PAGE = 8;
/** A version in one of these is the entry that wrote it, which the layer has among its lines. */
const TABLES_OF_ENTRIES = ["heads", "records"];

export class Layer {
  readonly state: State;
  readonly #header: Header;
  readonly #entries = new Map<number, LedgerEntry>();
  #lastRead = { number: 0, lines: [""] };

  private constructor(
    readonly span: Span,
    private readonly below: Layer | undefined,
    private read: ReadPage,
  ) {
    this.#header = JSON.parse(this.#page(0));
    const under = below?.state ?? emptyState();
    const stored = tablesOf(under).flatMap(([name, table]) => {
      const extent = this.#header.tables[name];
      const valueAt = TABLES_OF_ENTRIES.includes(name) ? (seq: number) => this.entry(seq) : undefined;
      return extent?.[1] ? [[name, new StoredTable(table, (number) => this.#page(number), extent, valueAt)]] : [];
    });
    this.state = { ...under, ...Object.fromEntries(stored), size: span.to, at: this.#header.at };
  }

  /** Nothing if it has not been saved. */
  static open(span: Span, below: Layer | undefined): Layer | undefined {
    const read = openPages(span.file);
    return read?.(0) === undefined ? undefined : new Layer(span, below, read);
  }

  /** Folds a span's entries, and saves the layer if the disk allows. */
  static make(span: Span, below: Layer | undefined, lines: readonly string[], entries: readonly LedgerEntry[]): Layer {
    const pages = pagesOf(below, lines, entries);
    writePages(span.file, pages);
    return Layer.open(span, below) ?? new Layer(span, below, (number) => pages[number]?.toString());
  }

  get rotations(): readonly number[] {
    return this.#header.rotations;
  }

  tree(): MerkleTree {
    return new MerkleTree(
      this.span.to,
      this.#header.peaks.map((peak) => Buffer.from(peak, "hex")),
    );
  }

  line(seq: number): string {
    const index = seq - this.span.from;
    const number = 1 + Math.floor(index / LINES_A_PAGE);
    if (this.#lastRead.number !== number) this.#lastRead = { number, lines: this.#page(number).split("\n") };
    return this.#lastRead.lines[index % LINES_A_PAGE] as string;
  }

  entry(seq: number): LedgerEntry {
    const entry = this.#entries.get(seq) ?? JSON.parse(this.line(seq));
    this.#entries.set(seq, entry);
    return entry;
  }

  #page(number: number): string {
    const page = this.read(number);
    if (page !== undefined) return page;
    const lines = this.span.readLines();
    const pages = pagesOf(this.below, lines, parseLines(lines, this.span.from));
    writePages(this.span.file, pages);
    this.read = (each) => pages[each]?.toString();
    return String(pages[number]);
  }
}

function pagesOf(below: Layer | undefined, lines: readonly string[], entries: readonly LedgerEntry[]): Buffer[] {
  const state = below ? forkOf(below.state) : emptyState();
  const from = state.size;
  applyAll(state, entries);
  const tree = below?.tree() ?? new MerkleTree();
  for (const line of counting("Hashing the log", lines)) tree.append(leafHash(line));

  const pages: Buffer[] = [Buffer.of()];
  for (let first = 0; first < lines.length; first += LINES_A_PAGE)
    pages.push(Buffer.from(lines.slice(first, first + LINES_A_PAGE).join("\n")));
  const header: Header = {
    at: state.at,
    peaks: tree.peaks.map((peak) => Buffer.from(peak).toString("hex")),
    rotations: [...(below?.rotations ?? []), ...entries.flatMap(({ kind, seq }) => (kind === "rotate" ? seq : []))],
    tables: {},
  };
  for (const [name, table] of counting("Saving the snapshot", tablesOf(state)))
    header.tables[name] = storeTable(pages, table, from, !TABLES_OF_ENTRIES.includes(name));
  pages[0] = Buffer.from(JSON.stringify(header));
  return pages;
}
