import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Table } from "../../tools/core/table.ts";
import { filesOnDisk, ledgerIn, openLedger } from "../../tools/store/open.ts";
import { idea } from "./lab.ts";

export const snapshotIn = (root: string) => join(root, ".git/gatebook-snapshot");

/** The largest step's first. */
export function layersIn(root: string) {
  const names = readdirSync(snapshotIn(root)).filter((name) => /^\d+-\w+$/.test(name));
  return names
    .sort((a, b) => Number.parseInt(b, 10) - Number.parseInt(a, 10))
    .map((name) => join(snapshotIn(root), name));
}

/** All that can be asked of a state: every table's rows in order, and every value that each has had. */
export function everythingIn(state) {
  const rowsOf = (table) =>
    table.entries().map(([key]) => [key, table.history(key), table.asOf(state.size >> 1).get(key)]);
  return JSON.stringify(
    Object.entries(state).map(([name, field]) => [name, field instanceof Table ? rowsOf(field) : field]),
  );
}

/** What a ledger reads as with its snapshot, and by a full fold. */
export function bothReadings(root: string) {
  const reading = ({ state, entries }) => everythingIn(state) + JSON.stringify(entries);
  return [reading(openLedger(root)), reading(ledgerIn(root, filesOnDisk(root)))];
}

export function seeds(count: number, prefix = "Seed") {
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`inbox/${index}.md`, idea(`${prefix} ${index}`)]),
  );
}
