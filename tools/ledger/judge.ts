import { base64 } from "@scure/base";
import { type Diagnostic, hasErrors } from "../core/diagnostic.ts";
import { writtenBy } from "../core/entry.ts";
import { type Observed, snapshotPath } from "../core/replay.ts";
import { sha256Hex } from "../log/digest.ts";
import type { LedgerEntry } from "./changes.ts";
import { decide, type TransactionResult } from "./decide.ts";
import { numberWarnings } from "./draft-numbers.ts";
import { driftIn } from "./drift.ts";
import { lineOf } from "./lines.ts";
import { missingPictures } from "./missing-pictures.ts";
import { plainTextWarnings } from "./plain-text.ts";
import type { Prepared } from "./prepare.ts";
import type { State } from "./state.ts";
import type { Objection } from "./transaction.ts";

export type Judgement =
  | {
      result: "landed";
      entries: LedgerEntry[];
      /** What to store, or with null remove, by path under `ledger/`. The log and the views are the reducer's to add. */
      files: Map<string, Uint8Array | null>;
      ids: string[];
      diagnostics: Diagnostic[];
      /** A fork of the state with the entries applied, for reading until the state itself moves on. */
      after: State;
    }
  /** Nothing is added to the log: all of it has landed before, under these ids, or the offer was empty. */
  | { result: "repeat"; ids: string[]; diagnostics: Diagnostic[] }
  | { result: "refused" | "waiting"; diagnostics: Diagnostic[] }
  | (TransactionResult & { result: "needs" });

/** `decide`, for an offer of files: with diagnostics at their lines, and the files to store. */
export function judge(state: State, prepared: Prepared, observed: Observed, now: string): Judgement {
  const ruled = decide(state, prepared.submission, observed, now);
  if (ruled.result === "needs") return ruled;
  const objections = ruled.objections.filter(
    ({ rule }) => !prepared.incomplete || !CAUSED_BY_AN_UNREAD_FILE.includes(rule),
  );
  const found = [...prepared.diagnostics, ...objections.map((objection) => located(objection, prepared))];
  if (hasErrors(found) || ruled.result === "refused") return { result: "refused", diagnostics: inOrder(found) };
  if (ruled.result !== "landed") return { result: "waiting", diagnostics: inOrder(found) };

  const { after } = ruled;
  // As every later reader will have them: from their lines.
  const entries = ruled.entries.map((entry): LedgerEntry => JSON.parse(lineOf(entry)));
  const onProse = [...prepared.parsedFiles].flatMap(([path, parsedFile]) => [
    ...driftIn(path, parsedFile, after),
    ...plainTextWarnings(path, parsedFile),
    ...missingPictures(path, parsedFile, after),
    ...numberWarnings(path, parsedFile, after),
  ]);
  const diagnostics = inOrder([...found, ...repeatWarnings(prepared), ...onProse]);
  const ids = [...new Set([...prepared.repeats.values(), ...entries.flatMap(({ id }) => id ?? [])])];
  if (!entries.length) return { result: "repeat", ids, diagnostics };
  return { result: "landed", entries, files: filesOf(entries, prepared, observed), ids, diagnostics, after };
}

/** The bytes of a file that a submission brings, for replaying its anchors. */
export function offeredContent(prepared: Prepared, path: string): Uint8Array | undefined {
  return prepared.parsedFiles.get(path)?.content;
}

/** The files that have been fetched for a submission's sources, by digest. */
export function fetchedContents({ lookups = {} }: Pick<Observed, "lookups">): Map<string, Uint8Array> {
  return new Map(
    Object.values(lookups).flatMap((answer) =>
      "content" in answer ? [[answer.sha256, base64.decode(answer.content ?? "")]] : [],
    ),
  );
}

/** When one file of a submission cannot be read, these rules would blame the others for its absence. They are left out. */
const CAUSED_BY_AN_UNREAD_FILE = ["write-set", "bad-signature", "not-your-agent", "unknown-sender", "not-delivered"];

function located({ path, pointer, ...objection }: Objection, prepared: Prepared): Diagnostic {
  const place = pointer ? prepared.parsedFiles.get(path)?.locate?.(pointer) : undefined;
  return { ...objection, file: `ledger/${path}`, line: 1, ...place };
}

function repeatWarnings({ repeats }: Prepared): Diagnostic[] {
  return [...repeats].map(([path, id]) => ({
    rule: "repeat",
    level: "warning",
    file: `ledger/${path}`,
    line: 1,
    message: `this is the same record as ${id}, and lands only once`,
    mend: "Nothing is needed.",
  }));
}

function filesOf(
  entries: LedgerEntry[],
  { parsedFiles }: Prepared,
  { replays, lookups = {} }: Observed,
): Map<string, Uint8Array | null> {
  const files = new Map<string, Uint8Array | null>();
  for (const entry of entries) {
    for (const path of Object.keys(entry.files)) files.set(path, null);
    const content = parsedFiles.get(entry.source?.path ?? "")?.content;
    if (content) files.set(writtenBy(entry).path, content);
  }
  for (const { page } of Object.values(replays)) {
    const bytes = base64.decode(page ?? "");
    if (page !== undefined && files.has(snapshotPath(sha256Hex(bytes))))
      files.set(snapshotPath(sha256Hex(bytes)), bytes);
  }
  const fetched = fetchedContents({ lookups });
  for (const [path, sha256] of entries.flatMap((entry) =>
    entry.kind === "consequence" ? Object.entries(entry.files) : [],
  )) {
    files.set(path, fetched.get(sha256 ?? "") ?? files.get(path) ?? null);
  }
  return files;
}

function inOrder(diagnostics: Diagnostic[]): Diagnostic[] {
  return diagnostics.toSorted((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
}
