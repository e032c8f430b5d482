// The rows that one layer of the snapshot wrote to one table, as pages of JSON. A key's hash says which page has its
// newest version. Its earlier versions are in pages of their own, since few commands ask for them.
import { Table, type Version } from "../core/table.ts";

/** Where a table's pages lie. */
export type Extent = [first: number, count: number];

/** Some versions of one key, newest first, and the page that has those before them. */
type Versions = [versions: [seq: number, value?: unknown][], next?: number];
/** `order` is the key's place among the layer's keys, by first write. */
type Row = [key: string, order: number, ...Versions];

const PAGE_BYTES = 4096;
const VERSIONS_A_PAGE = 64;

/** Adds to `pages` what the entries from `from` on wrote to a table. Without `withValues`, it adds only their numbers. */
export function storeTable(pages: Buffer[], table: Table<unknown>, from: number, withValues: boolean): Extent {
  const rows = Array.from(table.written(), ([key, newest], order) => {
    const versions: Versions[0] = [];
    for (let each: Version<unknown> | undefined = newest; each && each.seq >= from; each = each.earlier)
      versions.push(withValues && each.value !== undefined ? [each.seq, each.value] : [each.seq]);
    const chain = (start: number, end: number, next: number): Versions =>
      end < versions.length ? [versions.slice(start, end), next] : [versions.slice(start, end)];
    const text = JSON.stringify([key, order, ...chain(0, 1, pages.length)] satisfies Row);
    for (let start = 1; start < versions.length; start += VERSIONS_A_PAGE)
      pages.push(Buffer.from(JSON.stringify(chain(start, start + VERSIONS_A_PAGE, pages.length + 1))));
    return { key, text };
  });
  const count = Math.ceil(rows.reduce((sum, { text }) => sum + text.length, 0) / PAGE_BYTES);
  const buckets = Array.from({ length: count }, (): string[] => []);
  for (const { key, text } of rows) buckets[hashOf(key) % count]?.push(text);
  for (const bucket of buckets) pages.push(Buffer.from(`[${bucket.join()}]`));
  return [pages.length - count, count];
}

/** A table that reads each page when a row in it is first asked for. It is for reading and forking only. */
export class StoredTable extends Table<unknown> {
  readonly #buckets: Map<string, { order: number; newest: Version<unknown> }>[] = [];
  #keys: string[] | undefined;

  /** `valueAt` is for a table that was stored without its values. */
  constructor(
    below: Table<unknown>,
    private readonly page: (number: number) => string,
    private readonly extent: Extent,
    private readonly valueAt?: (seq: number) => unknown,
  ) {
    super(below);
  }

  protected override version(key: string): Version<unknown> | undefined {
    return this.#bucket(hashOf(key) % this.extent[1]).get(key)?.newest ?? super.version(key);
  }

  protected override keys(): Iterable<string> {
    if (this.#keys) return this.#keys;
    const own: string[] = [];
    for (let index = 0; index < this.extent[1]; index++)
      for (const [key, { order }] of this.#bucket(index)) own[order] = key;
    this.#keys = [...new Set([...super.keys(), ...own])];
    return this.#keys;
  }

  #bucket(index: number): Map<string, { order: number; newest: Version<unknown> }> {
    this.#buckets[index] ??= new Map(
      (JSON.parse(this.page(this.extent[0] + index)) as Row[]).map(([key, order, ...versions]) => [
        key,
        { order, newest: this.#linked(key, versions, 0) },
      ]),
    );
    return this.#buckets[index];
  }

  #linked(key: string, [versions, next]: Versions, index: number): Version<unknown> {
    const [seq, value] = versions[index] as Versions[0][number];
    return new StoredVersion(seq, value, this.valueAt, () => {
      if (index + 1 < versions.length) return this.#linked(key, [versions, next], index + 1);
      return next === undefined ? super.version(key) : this.#linked(key, JSON.parse(this.page(next)), 0);
    });
  }
}

class StoredVersion implements Version<unknown> {
  #earlier: Version<unknown> | undefined;

  constructor(
    readonly seq: number,
    private readonly stored: unknown,
    private readonly valueAt: ((seq: number) => unknown) | undefined,
    private readonly findEarlier: () => Version<unknown> | undefined,
  ) {}

  get value(): unknown {
    return this.valueAt ? this.valueAt(this.seq) : this.stored;
  }

  get earlier(): Version<unknown> | undefined {
    this.#earlier ??= this.findEarlier();
    return this.#earlier;
  }
}

/** FNV-1a, over UTF-16 code units. */
function hashOf(key: string): number {
  const text = String(key);
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash >>> 1;
}
