import type { Diagnostic, Problem } from "../core/diagnostic.ts";
import { policyOf } from "../core/state.ts";
import { type Authority, isVouched } from "../core/submission.ts";
import type { LedgerChange } from "./changes.ts";
import type { State } from "./state.ts";

export interface OfferedFile {
  /** Under `ledger/`. */
  path: string;
  /** A symbolic link or a submodule is `irregular`. */
  type: "file" | "removed" | "irregular";
  size: number;
  /** Present for a `file`, once its size is known to be within the limits. */
  bytes?: Uint8Array;
}

/** A submission as its source gives it: files, not yet read. */
export interface Offer {
  source: string;
  authority: Authority;
  base: number;
  changes: OfferedFile[];
  /** Paths from the repository's root that it changes outside `ledger/`. */
  outside: string[];
  /** The host's own changes that have no file, such as a key rotation. */
  fileless?: LedgerChange[];
}

const KIB = 1024;
const MIB = KIB * KIB;

/** A problem with a whole file under `ledger/`. */
export function errorIn(path: string, problem: Problem): Diagnostic {
  return { ...problem, level: "error", file: `ledger/${path}`, line: 1 };
}

/** Judges sizes alone, so that nothing past a limit is ever read. */
export function limitsExceeded(
  state: State,
  { changes, authority }: Pick<Offer, "changes" | "authority">,
): Diagnostic[] {
  const limits = policyOf(state).limits;
  const over = (path: string, message: string, key: string, mend: string): Diagnostic =>
    errorIn(path, {
      rule: "limit",
      message,
      mend: `${mend}, or ask an owner to raise \`limits.${key}\` in ledger.yaml.`,
    });
  const found = changes.flatMap(({ path, size }) => {
    if (path.startsWith("evidence/")) {
      const message = `this file has ${size} bytes, and the limit for evidence is ${limits.evidenceMiB} MiB`;
      return size > limits.evidenceMiB * MIB
        ? over(path, message, "evidenceMiB", "Commit only the part that is needed")
        : [];
    }
    if (path.startsWith("library/")) {
      const message = `this library has ${size} bytes, and the limit is ${limits.evidenceMiB} MiB`;
      return size > limits.evidenceMiB * MIB ? over(path, message, "evidenceMiB", "Split it into several files") : [];
    }
    const message = `this file has ${size} bytes, and the limit for a record is ${limits.recordKiB} KiB`;
    const isRecord = size > limits.recordKiB * KIB && !path.startsWith("log/");
    return isRecord ? over(path, message, "recordKiB", "Move the bulk into a file under ledger/evidence/") : [];
  });
  const first = changes[0]?.path ?? "";
  const total = changes.reduce((sum, { size }) => sum + size, 0);
  if (total > limits.submissionMiB * MIB) {
    const message = `this submission has ${total} bytes, and the limit is ${limits.submissionMiB} MiB`;
    found.push(over(first, message, "submissionMiB", "Split it into several"));
  }
  if (!isHostsOwnWork(authority) && changes.length > limits.files) {
    const message = `this submission has ${changes.length} files, and the limit is ${limits.files}`;
    found.push(over(first, message, "files", "Split it into several"));
  }
  return found;
}

/** A worker or a plain ref does not count: the host knows who sent it, but did not write what it holds. */
export function isHostsOwnWork(authority: Authority): boolean {
  return isVouched(authority) && (authority.via === "working-tree" || (authority.via === "ref" && authority.asOwner));
}
