export interface Version<T> {
  readonly seq: number;
  readonly value: T | undefined;
  readonly earlier: Version<T> | undefined;
}

/**
 * A map that remembers which log entry wrote each value. Values are never changed in place, so two things cost
 * nothing: a fork on which `decide` can try a submission, and a view of the table as it was at a submission's base.
 */
export class Table<T> {
  /** Made at the first write, since most tables of a fork get none. */
  private rows: Map<string, Version<T>> | undefined;

  constructor(
    private readonly parent?: Table<T>,
    private readonly horizon = Number.POSITIVE_INFINITY,
  ) {}

  get(key: string): T | undefined {
    return this.version(key)?.value;
  }

  /** Writes a value, or with undefined removes one, on behalf of the entry at `seq`. */
  set(key: string, value: T | undefined, seq: number): void {
    const latest = this.version(key);
    this.rows ??= new Map();
    this.rows.set(key, { seq, value, earlier: latest?.seq === seq ? latest.earlier : latest });
  }

  /** Changes some fields of a row, if there is one. */
  update(key: string, seq: number, change: (value: T) => Partial<T>): void {
    const value = this.get(key);
    if (value !== undefined) this.set(key, { ...value, ...change(value) }, seq);
  }

  /** The rows of those keys that have one. */
  pick(keys: readonly string[]): T[] {
    return keys.map((key) => this.get(key)).filter((value) => value !== undefined);
  }

  /** Every row, in the order in which the keys were first written. */
  entries(): [string, T][] {
    const entries: [string, T][] = [];
    for (const key of this.keys()) {
      const value = this.get(key);
      if (value !== undefined) entries.push([key, value]);
    }
    return entries;
  }

  values(): T[] {
    return this.entries().map(([, value]) => value);
  }

  /** Every value that a key has had, oldest first. */
  history(key: string): T[] {
    return this.latest(key, () => true);
  }

  /** A key's last `count` values, oldest first. */
  last(key: string, count: number): T[] {
    return this.latest(key, (_, taken) => taken < count);
  }

  /** The first value written to a key once the log had `size` entries. */
  firstSince(key: string, size: number): T | undefined {
    return this.latest(key, (seq) => seq >= size)[0];
  }

  /** A key's values, newest first and only as far as it is read. */
  *recent(key: string): Generator<T> {
    for (let version = this.version(key); version; version = version.earlier) {
      if (version.value !== undefined) yield version.value;
    }
  }

  /** A table that starts as this one and whose writes this one never sees. */
  fork(): Table<T> {
    return new Table(this);
  }

  /** The newest version of each key that has been written since this table was forked, in the order of first writes. */
  written(): Iterable<[string, Version<T>]> {
    return this.rows ?? [];
  }

  /** This table when the log had `size` entries. For reading only. */
  asOf(size: number): Table<T> {
    return new Table(this, size);
  }

  private latest(key: string, wanted: (seq: number, taken: number) => boolean): T[] {
    const values: T[] = [];
    for (let version = this.version(key); version && wanted(version.seq, values.length); version = version.earlier) {
      if (version.value !== undefined) values.push(version.value);
    }
    return values.reverse();
  }

  protected version(key: string): Version<T> | undefined {
    let version = this.rows?.get(key) ?? this.parent?.version(key);
    while (version && version.seq >= this.horizon) version = version.earlier;
    return version;
  }

  protected keys(): Iterable<string> {
    if (!this.parent || !this.rows) return this.rows?.keys() ?? this.parent?.keys() ?? [];
    return new Set([...this.parent.keys(), ...this.rows.keys()]);
  }
}
