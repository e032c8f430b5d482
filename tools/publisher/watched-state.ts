// Which rows of the state a page read, and which rows some entries wrote. A row is named `table key`, and a walk over a
// whole table by the table's name alone.
import { forkOf, stateAt, tablesOf } from "../core/state.ts";
import { Table, type Version } from "../core/table.ts";
import { apply } from "../ledger/apply.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";

/** Stands for something that is missing now, and may be there in any later build. */
const GAP = "gap";

/** A state that records what is read of it, so that no page has to list what it depends on. */
export class WatchedState {
  readonly state: State;
  /** Set while `readsOf` runs. */
  reads: Set<string> | undefined;

  constructor(state: State) {
    const tables = tablesOf(state).map(([name, table]) => [name, new WatchedTable(table, name, this)]);
    this.state = { ...state, ...Object.fromEntries(tables) };
  }

  /** The rows are given one to a line, which takes a fraction of the memory of a list. */
  async readsOf<T>(work: () => Promise<T>): Promise<[result: T, reads: string]> {
    const reads = new Set<string>();
    this.reads = reads;
    const result = await work();
    this.reads = undefined;
    return [result, [...reads].map(firstLineOf).join("\n")];
  }

  noteGap(): void {
    this.reads?.add(GAP);
  }
}

/** The rows that may differ from what they were when the log had `size` entries. */
export function rowsChangedSince(state: State, entries: readonly LedgerEntry[], size: number): Set<string> {
  const since = forkOf(stateAt(state, size));
  for (const entry of entries.slice(size)) apply(since, entry);
  const rows = tablesOf(since).flatMap(([name, table]) =>
    [...table.written()].flatMap(([key]) => [name, `${name} ${key}`]),
  );
  return new Set([GAP, ...rows.map(firstLineOf)]);
}

/** Keys that differ only in a later line count as one row, which at worst has a page set again. */
function firstLineOf(row: string): string {
  return row.split("\n", 1)[0] as string;
}

class WatchedTable extends Table<unknown> {
  constructor(
    table: Table<unknown>,
    private readonly name: string,
    private readonly watcher: WatchedState,
  ) {
    super(table);
  }

  protected override version(key: string): Version<unknown> | undefined {
    const { reads } = this.watcher;
    if (reads && !reads.has(this.name)) reads.add(`${this.name} ${key}`);
    return super.version(key);
  }

  protected override keys(): Iterable<string> {
    this.watcher.reads?.add(this.name);
    return super.keys();
  }
}
