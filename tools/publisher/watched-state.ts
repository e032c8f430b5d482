import { Table, type Version } from "../core/table.ts";
import type { State } from "../ledger/state.ts";

/** The keys that were looked up, by table. `true` is a walk over the whole table. */
export type Reads = Record<string, string[] | true>;

class WatchedTable extends Table<unknown> {
  read: Set<string> | true = new Set();
  #lastWrite: number | undefined;

  /** Whether an entry beyond the log's first `size` wrote any of these rows. */
  writtenSince(keys: string[] | true, size: number): boolean {
    const seqOf = (key: string): number => super.version(key)?.seq ?? -1;
    if (keys !== true) return keys.some((key) => seqOf(key) >= size);
    this.#lastWrite ??= [...super.keys()].reduce((last, key) => Math.max(last, seqOf(key)), -1);
    return this.#lastWrite >= size;
  }

  protected override version(key: string): Version<unknown> | undefined {
    if (this.read !== true) this.read.add(key);
    return super.version(key);
  }

  protected override keys(): Iterable<string> {
    this.read = true;
    return super.keys();
  }
}

/** A state that records what is read of it, so that no page has to list what it depends on. */
export class WatchedState {
  readonly state: State;
  readonly #tables = new Map<string, WatchedTable>();

  constructor(state: State) {
    for (const [name, field] of Object.entries(state)) {
      if (field instanceof Table) this.#tables.set(name, new WatchedTable(field));
    }
    this.state = { ...state, ...Object.fromEntries(this.#tables) };
  }

  /** What has been read since this was last called. */
  takeReads(): Reads {
    const reads: Reads = {};
    for (const [name, table] of this.#tables) {
      if (table.read !== true && !table.read.size) continue;
      reads[name] = table.read === true || [...table.read];
      table.read = new Set();
    }
    return reads;
  }

  writtenSince(reads: Reads, size: number): boolean {
    return Object.entries(reads).some(([name, keys]) => this.#tables.get(name)?.writtenSince(keys, size) ?? true);
  }
}
