// Checks that come before a change's own rule: that its path, id and subject fit its kind, and that it is not stale.
import type { Problem } from "../core/diagnostic.ts";
import { writtenBy } from "../core/entry.ts";
import { nextId, repeatDigest, repeatKey } from "../core/state.ts";
import { canonicalJson } from "../log/canonical-json.ts";
import type { LedgerChange, LedgerContext } from "./changes.ts";
import { type AnyFiledKind, filedKindOf } from "./kinds.ts";
import { placeOf, spellingsOf } from "./write-set.ts";

/** `prepare` never builds a change that is misplaced. This is for `verify`, which takes changes from the log. */
const MISPLACED: Problem = {
  rule: "write-set",
  message: "this change's id, subject or files are not those of its kind",
  mend: "Submit it again from its files.",
};

export function placementProblem(change: LedgerChange, context: LedgerContext): Problem | undefined {
  const filed = filedKindOf(change.kind);
  if (filed)
    return filingProblem(change, filed, context) ?? cellProblem(change, context) ?? fetchProblem(change, context);
  if (!change.source) return isFileless(change) ? undefined : MISPLACED;
  const { path } = change.source;
  const place = placeOf(path);
  const kind = change.kind === "departure" ? "person" : change.kind;
  if (place.kind !== kind || !("subject" in place) || place.subject !== change.subject) return MISPLACED;
  if (change.id !== null || Object.keys(change.files).join("\n") !== path) return MISPLACED;
  if ("handle" in change.data && change.data.handle !== place.name) return MISPLACED;
  return kind === "evidence-file" ? evidenceProblem(path, context) : staleness(path, context);
}

function isFileless({ kind, id, files }: LedgerChange): boolean {
  return ["rotate", "clock", "noop"].includes(kind) && id === null && !Object.keys(files).length;
}

function filingProblem(change: LedgerChange, kind: AnyFiledKind, context: LedgerContext): Problem | undefined {
  const id = nextId(context.state, kind.letter);
  const { subject, path, removes } = kind.place(change.data, id);
  const { sha256 } = writtenBy(change);
  const files = { [path]: sha256, ...(removes && { [removes]: null }) };
  const placed = change.id === id && change.subject === subject && canonicalJson(files) === canonicalJson(change.files);
  const repeated = context.state.landed.get(repeatKey(context.submission.base, repeatDigest(change) ?? ""));
  return placed && !repeated ? undefined : MISPLACED;
}

/** A worker is trusted with one cell. */
function cellProblem(change: LedgerChange, { submission }: LedgerContext): Problem | undefined {
  const { authority, changes } = submission;
  if (authority.via !== "worker" || (change.kind === "idea" && authority.role === "R0")) return undefined;
  if (change.kind === "reference" || (change.kind === "source" && change.data.url)) return undefined;
  if (change.kind === "signal" && authority.role === "R1") return undefined;
  // A turn is any number of posts, and the referee has its own rules on those.
  if (change.id?.startsWith("P") && change.subject === authority.subject) return undefined;
  // Outside the conveyor's roles, a cell is named after the one record that it gives.
  if (changes.find(({ kind }) => kind === authority.role) === change) return undefined;
  const first = changes.find(({ kind }) => kind === "shift") === change;
  if (change.kind === "shift" && first && change.subject === authority.subject && change.data.role === authority.role) {
    return undefined;
  }
  return {
    rule: "write-set",
    message: `this worker's cell is one ${authority.role} shift on ${authority.subject}`,
    mend: "Keep `idea` and `role` as they were given, and put anything else in the handoff.",
  };
}

function staleness(path: string, { before, submission }: LedgerContext): Problem | undefined {
  const { seq = 0 } = before.files.get(path) ?? {};
  if (seq < submission.base) return undefined;
  return {
    rule: "stale",
    message: `this file has changed in the ledger (entry ${seq}) since this submission's base`,
    mend: "Bring in the ledger's branch with `git merge` or `git pull`, and make the change again on the present text.",
  };
}

/** A file that the reducer is to fetch must have a name that anyone could have given to an evidence file. */
function fetchProblem(change: LedgerChange, context: LedgerContext): Problem | undefined {
  if (change.kind !== "source" || !change.data.url || context.state.files.get(change.data.file)) return undefined;
  const { file } = change.data;
  const place = placeOf(file);
  if (place.kind === "evidence-file") return evidenceProblem(file, context);
  if (place.kind === "forbidden" && file.startsWith("evidence/")) return place.problem;
  return {
    rule: "write-set",
    message: "a fetched file is filed under evidence/",
    mend: "Give `file` as evidence/<name>.",
  };
}

function evidenceProblem(path: string, { state }: LedgerContext): Problem | undefined {
  if (state.files.get(path)) {
    const mend = "Save the new version under another name, and undo any edit with `git restore`.";
    return {
      rule: "write-once",
      message: "the ledger already has this evidence file, and evidence never changes",
      mend,
    };
  }
  for (const [key, spelt] of spellingsOf(path)) {
    const known = state.spellings.get(key) ?? spelt;
    if (known === spelt) continue;
    const message = `${spelt} and ${known} would be one name on some file systems`;
    return { rule: "case-clash", message, mend: `Spell it as ${known}, or give it another name.` };
  }
  return undefined;
}
