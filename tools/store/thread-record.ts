import { handleOf } from "../core/people.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { lineOf } from "../ledger/lines.ts";
import { entriesOf } from "../ledger/state.ts";
import { type Hash, inclusionProver, leafHash } from "../log/merkle.ts";
import type { ProvenLine, SignedTree, ThreadRecord } from "../log/thread-record.ts";
import { headPath } from "../referee/state.ts";
import { CHECKPOINT } from "./log-files.ts";
import type { Ledger } from "./open.ts";

/** The proof that an entry is in the ledger's tree. */
type Prove = ReturnType<typeof inclusionProver>;

const hex = (hash: Hash): string => Buffer.from(hash.buffer, hash.byteOffset, hash.length).toString("hex");

/** Makes threads' signed records. It needs no key: the reducer has already signed all that goes in. */
export function threadRecorder(
  { entries, state, read }: Pick<Ledger, "entries" | "state" | "read">,
  prove: Prove = inclusionProver(entries.map((entry) => leafHash(lineOf(entry)))),
): (thread: string) => ThreadRecord {
  const proven = (entry: LedgerEntry): ProvenLine => ({ line: lineOf(entry), proof: prove(entry.seq).map(hex) });
  const framework = entries.filter(({ kind }) => ["genesis", "rotate", "policy", "person", "redact"].includes(kind));
  return (thread) => {
    const own = entriesOf(state, thread);
    const handles = new Set(own.map(({ by }) => by && handleOf(by.agent)));
    const paths = own.flatMap(({ files }) => Object.keys(files));
    const isReferredTo = (entry: LedgerEntry): boolean =>
      entry.kind === "person"
        ? handles.has(entry.data.handle)
        : entry.kind !== "redact" || paths.includes(entry.data.file);
    return {
      format: "gatebook-thread-1",
      thread,
      checkpoint: String(read(CHECKPOINT)),
      head: String(read(headPath(thread))),
      context: framework.filter(isReferredTo).map(proven),
      entries: own.map(proven),
      files: Object.fromEntries(
        paths.flatMap((path) => (state.files.get(path)?.redacted ? [] : [[path, String(read(path))]])),
      ),
    };
  };
}

export function signedTreeOf({ entries, read }: Pick<Ledger, "entries" | "read">, prove: Prove): SignedTree {
  const context = entries
    .filter(({ kind }) => kind === "genesis" || kind === "rotate")
    .map((entry) => ({ line: lineOf(entry), proof: prove(entry.seq).map(hex) }));
  return { checkpoint: String(read(CHECKPOINT)), context };
}
