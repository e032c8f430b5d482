import type { Diagnostic, Problem } from "../core/diagnostic.ts";
import { writtenBy } from "../core/entry.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { policyOf, rulesOf } from "../core/state.ts";
import { canonicalJson } from "../log/canonical-json.ts";
import { readText } from "../records/text.ts";
import type { LedgerChange, LedgerSubmission } from "./changes.ts";
import { readInbox } from "./inbox.ts";
import { errorIn, limitsExceeded, type Offer, type OfferedFile } from "./offer.ts";
import { type ParsedFile, readInPlace } from "./parsed-file.ts";
import { readSignatureFile, type SignatureFile } from "./signatures.ts";
import type { State } from "./state.ts";
import { placeOf } from "./write-set.ts";

/** An offer, read: what `decide` judges, and what is needed to point at lines and to file it. */
export interface Prepared {
  submission: LedgerSubmission;
  /** By the path at which each was offered. */
  parsedFiles: Map<string, ParsedFile>;
  /** The ids under which some of its records have already landed, by path. */
  repeats: Map<string, string>;
  diagnostics: Diagnostic[];
  /** Some file could not be read, so what depends on it cannot be judged. */
  incomplete: boolean;
}

/** Parses, canonicalises and measures an offer's files, against the state that will judge it. */
export function prepare(state: State, offer: Offer): Prepared {
  const { source, authority, base } = offer;
  const submission = {
    source,
    authority,
    rules: rulesOf(state).number,
    base,
    signatures: [],
    unchanged: {},
    changes: [],
  };
  const tooLarge = limitsExceeded(state, offer);
  const prepared: Prepared = {
    submission,
    parsedFiles: new Map(),
    repeats: new Map(),
    diagnostics: tooLarge,
    incomplete: false,
  };
  if (tooLarge.length) return { ...prepared, incomplete: true };

  prepared.diagnostics.push(...offer.outside.map((file) => ({ ...errorIn("", OUTSIDE), file })));
  const files = offer.changes.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const inbox = files.flatMap((file) => takeFile(state, file, prepared) ?? []);
  takeInbox(state, inbox, prepared);
  prepared.submission.changes.push(...(offer.fileless ?? []));
  prepared.submission.changes.sort((a, b) => orderOf(a) - orderOf(b));
  return prepared;
}

const OUTSIDE: Problem = {
  rule: "write-set",
  message: "a submission changes nothing outside ledger/",
  mend: "Move this change to a branch of its own.",
};

/** People first, so that their agents can write; then files, sources and references, which records point to; policy last. */
function orderOf({ kind, id }: LedgerChange): number {
  if (kind === "person") return 0;
  if (kind === "policy" || kind === "rotate" || kind === "departure") return 4;
  if (kind === "source" || kind === "reference") return 2;
  return id ? 3 : 1;
}

/** Takes in one file, or gives it back if it is an inbox record. */
function takeFile(
  state: State,
  file: OfferedFile,
  prepared: Prepared,
): { path: string; bytes: Uint8Array } | undefined {
  const { path, type, bytes = new Uint8Array() } = file;
  const place = placeOf(path);
  if (type === "removed") takeRemoval(state, path, prepared);
  else if (type === "irregular") prepared.diagnostics.push(errorIn(path, IRREGULAR));
  else if (place.kind === "forbidden") prepared.diagnostics.push(errorIn(path, place.problem));
  else if (place.kind === "inbox") return { path, bytes };
  else if (!("subject" in place)) takeSignature(path, bytes, prepared);
  else {
    const { parsedFile, diagnostics } = readInPlace(path, place, bytes, policyOf(state).limits, rulesOf(state));
    prepared.diagnostics.push(...diagnostics);
    if (parsedFile) takeParsed(state, path, parsedFile, prepared);
    else prepared.incomplete = true;
  }
  return undefined;
}

const IRREGULAR: Problem = {
  rule: "write-set",
  message: "the ledger holds regular files only, and this is a link or a submodule",
  mend: "Put the file itself here.",
};

function takeParsed(state: State, path: string, parsedFile: ParsedFile, prepared: Prepared): void {
  const logged = state.files.get(path);
  const { change } = parsedFile;
  // After an upgrade the same ledger.yaml can mean another policy, since defaults differ between rule sets.
  const meansTheSame = change.kind !== "policy" || canonicalJson(change.data) === canonicalJson(policyOf(state));
  if (logged && !logged.redacted && logged.sha256 === writtenBy(change).sha256 && meansTheSame) {
    prepared.submission.unchanged[path] = parsedFile.change.source?.digest ?? "";
    return;
  }
  prepared.parsedFiles.set(path, parsedFile);
  prepared.submission.changes.push(parsedFile.change);
}

function takeRemoval(state: State, path: string, prepared: Prepared): void {
  const place = placeOf(path);
  const logged = state.files.get(path);
  if (place.kind !== "forbidden" && (!logged || logged.redacted)) return;
  if (place.kind === "person") {
    const change = {
      id: null,
      subject: LEDGER_SUBJECT,
      source: { path, digest: null },
      measured: {},
      files: { [path]: null },
    };
    prepared.submission.changes.push({ ...change, kind: "departure", data: { handle: place.name } });
    return;
  }
  const mend = "Bring it back with `git restore`. An owner can remove a secret with `gatebook redact`.";
  prepared.diagnostics.push(errorIn(path, { rule: "write-set", message: "this file may not be removed", mend }));
}

/** A signature fixes the base, so that a signed submission cannot be replayed as if it were written later. */
function takeSignature(path: string, bytes: Uint8Array, { submission, diagnostics }: Prepared): void {
  const file: SignatureFile | undefined = readSignatureFile(readText(path, bytes).text ?? "");
  if (!file) {
    const mend = "Remove it, and run `gatebook sign` again.";
    diagnostics.push(errorIn(path, { rule: "bad-signature", message: "this is not a signature file", mend }));
    return;
  }
  submission.signatures.push({ agent: file.agent, signature: file.signature });
  submission.base = Math.min(submission.base, file.base);
}

function takeInbox(state: State, files: { path: string; bytes: Uint8Array }[], prepared: Prepared): void {
  const inbox = readInbox(state, prepared.submission.base, files);
  prepared.diagnostics.push(...inbox.diagnostics);
  prepared.incomplete ||= inbox.incomplete;
  for (const parsedFile of inbox.parsedFiles) {
    prepared.parsedFiles.set(parsedFile.change.source?.path ?? "", parsedFile);
    prepared.submission.changes.push(parsedFile.change);
  }
  for (const { path, digest, id } of inbox.repeats) {
    prepared.submission.unchanged[path] = digest;
    prepared.repeats.set(path, id);
  }
}
