// The reducer's own commits that never reached an upstream which has since moved on. Their entries say what was
// submitted, so each submission is rebuilt and decided again.
import { GatebookError } from "../core/diagnostic.ts";
import { writtenBy } from "../core/entry.ts";
import { own } from "../core/json.ts";
import { policyOf, stateAt } from "../core/state.ts";
import { firstParents } from "../git/history.ts";
import type { LedgerEntry, Opening } from "../ledger/changes.ts";
import type { Offer, OfferedFile } from "../ledger/offer.ts";
import { signaturePath, writeSignatureFile } from "../ledger/signatures.ts";
import { bodyWithNames } from "../records/imported-links.ts";
import { readRecord, writeRecord } from "../records/record.ts";
import { referencesIn, withValues } from "../records/references.ts";
import { damagedLog } from "../store/entries.ts";
import { filesAt } from "../store/intact.ts";
import { CHECKPOINT, claimedSize, type ReadFiles, transactionsOf } from "../store/log-files.ts";
import { openSignedLog } from "../store/signed-log.ts";
import type { Landing } from "./landing.ts";
import type { Position } from "./position.ts";
import { refusal } from "./results.ts";

/** The id that a record has now, by the one that it had in the unpushed log. */
type NewIds = Map<string, string>;

export async function offerUnpushed(landing: Landing, { local = "", remote }: Position): Promise<void> {
  const { repository, state, head } = landing;
  const readLocal = filesAt(repository, local);
  const signed = openSignedLog(readLocal, readLocal([CHECKPOINT])[0]);
  if ("fault" in signed) throw damagedLog(`on the local branch, ${signed.fault}`);
  const { log } = signed;
  const fork = log.entries().find((_, seq) => log.line(seq) !== head.log.line(seq))?.tx;
  if (fork === undefined) return;
  if (fork === 0) {
    const message = "The upstream holds another ledger than the local branch does.";
    throw new GatebookError({ rule: "diverged", message, mend: "Point the branch at this ledger's own upstream." });
  }

  const trees = firstParents(repository, local, remote).map(({ oid }) => filesAt(repository, oid));
  const treeAt = new Map(trees.map((read) => [claimedSize(read([CHECKPOINT])[0]), read]));
  const theirs = head.log.entries(fork);
  const findings = { shared: stateAt(state, fork).counters.get("F") ?? 0, theirs: state.counters.get("F") ?? 0 };
  const ids: NewIds = new Map();
  let allLanded = true;
  for (const entries of transactionsOf(log.entries(fork))) {
    const { data } = entries[0] as Opening;
    const source = `${data.source} (unpushed)`;
    const read = treeAt.get((entries.at(-1)?.seq ?? 0) + 1);
    const isMisnamed =
      findings.theirs > findings.shared && findingsNamedIn(entries).some((number) => number > findings.shared);
    const size = state.size;
    // Work that built on earlier unpushed work may build on it again, unless the upstream has touched the same things.
    const base = data.base > fork && allLanded && !overlaps(entries, theirs, ids) ? size : Math.min(data.base, fork);
    const result =
      !read || isMisnamed || entries.some(({ kind }) => kind === "rotate" || kind === "clock")
        ? refusal(source, CANNOT_REBUILD)
        : await landing.offer({ ...rebuilt(landing, entries, read, ids, base), source });
    landing.results.push(result);
    allLanded &&= state.size > size;
    rememberIds(ids, entries, head.log.entries(size));
  }
}

const CANNOT_REBUILD = {
  rule: "unpushed",
  message:
    "It was never pushed, and it changes the keys or the clock, or names a finding whose id the upstream has given to another.",
  mend: "Do it again on the present ledger. Its files are under the rescue ref.",
};

function rebuilt(
  landing: Landing,
  entries: LedgerEntry[],
  read: ReadFiles,
  ids: NewIds,
  base: number,
): Omit<Offer, "source"> {
  const { data } = entries[0] as Opening;
  const submitted = entries.filter(({ source }) => source);
  const contents = read(submitted.map((entry) => writtenBy(entry).path));
  const changes = submitted.map((entry, index): OfferedFile => {
    const path = (entry.source?.path ?? "").replace(/(?<=^ideas\/)I\d+/, (id) => ids.get(id) ?? id);
    const filed = contents[index];
    return filed ? fileOf(path, asSubmitted(landing, entry, filed, ids)) : { path, type: "removed", size: 0 };
  });
  // A signature covers its base and every file, so it can be kept only where those are as they were.
  const signatures = base === data.base && Object.keys(data.unchanged).length === 0 ? data.signatures : [];
  const signed = signatures.map((one) =>
    fileOf(signaturePath(one.agent), Buffer.from(writeSignatureFile({ ...one, base }))),
  );
  const { authority } = data;
  const cell = authority.via === "worker" ? { subject: ids.get(authority.subject) ?? authority.subject } : {};
  return { authority: { ...authority, ...cell }, base, changes: [...changes, ...signed], outside: [] };
}

/** A record with the file names that it gave, and with the present ids of the unpushed records that it names. */
function asSubmitted({ state }: Landing, entry: LedgerEntry, filed: Uint8Array, ids: NewIds): Uint8Array {
  const isRecord = entry.id !== null || entry.kind === "revision";
  const { record } = isRecord ? readRecord("", filed, policyOf(state).limits) : {};
  if (!record) return filed;
  const names = entry.source?.names ?? {};
  const values = referencesIn(record.data).map(({ pointer, value }) => [
    pointer,
    own(names, pointer) ?? ids.get(value) ?? value,
  ]);
  const { body } = bodyWithNames(record.body, names);
  return Buffer.from(writeRecord(withValues(record.data, Object.fromEntries(values)), body));
}

function fileOf(path: string, bytes: Uint8Array): OfferedFile {
  return { path, type: "file", size: bytes.length, bytes };
}

function overlaps(ours: LedgerEntry[], theirs: LedgerEntry[], ids: NewIds): boolean {
  const touched = (entry: LedgerEntry): string[] =>
    entry.subject !== "ledger" ? [entry.subject] : entry.id ? [] : Object.keys(entry.files);
  const taken = new Set(theirs.flatMap(touched));
  return ours.flatMap(touched).some((thing) => !ids.has(thing) && taken.has(thing));
}

function findingsNamedIn(entries: LedgerEntry[]): number[] {
  const fields = JSON.stringify(entries.map(({ data }) => data));
  return [...fields.matchAll(/"(?:finding|because)":"F(\d+)"/g)].map(([, number]) => Number(number));
}

function rememberIds(ids: NewIds, before: LedgerEntry[], after: LedgerEntry[]): void {
  const byPath = new Map(after.map(({ source, id }) => [source?.path, id]));
  for (const { id, source } of before) {
    const now = byPath.get(source?.path);
    if (id && now) ids.set(id, now);
  }
}
