// Gives the inbox's records their ids, in the order of their file names, and turns file names into ids.
import type { Diagnostic, Problem } from "../core/diagnostic.ts";
import { writtenBy } from "../core/entry.ts";
import { ID_NOUNS, type IdLetter, parseId } from "../core/ids.ts";
import { nextId, policyOf, repeatKey, rulesOf } from "../core/state.ts";
import { likeliest, listed } from "../core/wording.ts";
import { linksInBody, type NamedLinks } from "../records/imported-links.ts";
import { type ParsedRecord, readRecord } from "../records/record.ts";
import { type Reference, referencesIn } from "../records/references.ts";
import { filedKindOf } from "./kinds.ts";
import { errorIn } from "./offer.ts";
import { type ParsedFile, readFiled } from "./parsed-file.ts";
import { entryOf, type State } from "./state.ts";

export interface Inbox {
  parsedFiles: ParsedFile[];
  /** Records that have landed before, or that repeat an earlier one here. */
  repeats: { path: string; digest: string; id: string }[];
  diagnostics: Diagnostic[];
  /** Some record could not be read, so what depends on it cannot be judged. */
  incomplete: boolean;
}

/** By file name without `.md`, in lower case: a record's id, `unread` for one with faults, `later` until its turn. */
type Names = Map<string, string>;

export function readInbox(state: State, base: number, files: { path: string; bytes: Uint8Array }[]): Inbox {
  const inbox: Inbox = { parsedFiles: [], repeats: [], diagnostics: [], incomplete: false };
  const names: Names = new Map(files.map(({ path }) => [nameOf(path), "later"]));
  const given = new Map<IdLetter, number>();
  const seen = new Map<string, string>();
  const landed = landedIdeas(state);
  const readers: ((idOf: IdOf) => ParsedFile)[] = [];
  for (const { path, bytes } of files) {
    const { record, diagnostics } = readRecord(`ledger/${path}`, bytes, policyOf(state).limits);
    inbox.diagnostics.push(...diagnostics);
    const kind = record && filedKindOf(record.data.kind);
    if (record && !kind) inbox.diagnostics.push(errorIn(path, NOT_FOR_THE_INBOX));
    const links = record && kind && linksOf(path, record, names, { state, base }, inbox.diagnostics);
    if (!record || !kind || !links) {
      names.set(nameOf(path), "unread");
      inbox.incomplete = true;
      continue;
    }
    const skip = given.get(kind.letter) ?? 0;
    const id = nextId(state, kind.letter, skip);
    const isLinking = rulesOf(state).importedLinks && record.data.kind === "idea" && record.body.includes("import-");
    const read = (idOf: IdOf): ParsedFile =>
      readFiled(path, record, kind, id, { ...links, ...(isLinking && linksInBody(record.body, idOf)) }, rulesOf(state));
    const parsedFile = read(landed);
    const key = repeatKey(base, writtenBy(parsedFile.change).sha256 ?? "");
    const earlier = state.landed.get(key) ?? seen.get(key);
    names.set(nameOf(path), earlier ?? id);
    if (earlier) {
      inbox.repeats.push({ path, digest: parsedFile.change.source?.digest ?? "", id: earlier });
      continue;
    }
    seen.set(key, id);
    given.set(kind.letter, skip + 1);
    readers.push(isLinking ? read : () => parsedFile);
  }
  // An idea may link to a later one, so its body is finished only when every id has been given.
  const here: IdOf = (name) => /^I\d+$/.exec(names.get(nameOf(name)) ?? "")?.[0];
  inbox.parsedFiles = readers.map((read) => read((name) => landed(name) ?? here(name)));
  return inbox;
}

/** The idea that a file of the inbox became. */
type IdOf = (name: string) => string | undefined;

/** These are looked for first, so that ideas which are submitted again come out the same, and are known as repeats. */
function landedIdeas(state: State): IdOf {
  let ids: Map<string | undefined, string> | undefined;
  return (name) => {
    ids ??= new Map(state.ideas.values().map(({ id }) => [entryOf(state, id)?.source?.path, id]));
    return ids.get(`inbox/${name}`);
  };
}

const NOT_FOR_THE_INBOX: Problem = {
  rule: "write-set",
  message: "a person's file is named after their handle",
  mend: "Move it to ledger/people/<handle>.md.",
};

function linksOf(
  path: string,
  record: ParsedRecord,
  names: Names,
  at: { state: State; base: number },
  diagnostics: Diagnostic[],
): NamedLinks | undefined {
  const links: NamedLinks = {};
  let whole = true;
  for (const reference of referencesIn(record.data)) {
    const { pointer, value } = reference;
    const named = parseId(value) ? undefined : names.get(nameOf(value));
    const problem = parseId(value) ? guessedId(value, at.state, at.base) : nameProblem(reference, named, names);
    if (problem) diagnostics.push({ ...errorIn(path, problem), ...record.locate(pointer) });
    if (problem || named === "unread") whole = false;
    else if (named) links[pointer] = { name: value, id: named };
  }
  return whole ? links : undefined;
}

/** Ids are the reducer's to give. One given after the base went to somebody else's record. */
function guessedId(id: string, state: State, base: number): Problem | undefined {
  if ((state.records.get(id)?.seq ?? 0) < base) return undefined;
  return {
    rule: "unknown-id",
    message: `${id} did not exist when this submission branched off, so it may not be the record that was meant`,
    mend: "Name a record of this submission by its file name. For someone else's, bring in the ledger's branch first.",
  };
}

function nameProblem({ value, letters }: Reference, named: string | undefined, names: Names): Problem | undefined {
  const nouns = listed(
    letters.map((letter) => ID_NOUNS[letter]),
    "or",
  );
  if (named === "unread" || letters.includes(named?.charAt(0) as IdLetter)) return undefined;
  const problem = (message: string, mend: string): Problem => ({ rule: "unknown-id", message, mend });
  if (named === "later") {
    return problem(
      `${value} is not an earlier record`,
      "Records are taken by file name: rename that one to sort first.",
    );
  }
  if (named) return problem(`${value} is no ${nouns}`, `Name the file of the ${nouns}.`);
  const meant = likeliest(nameOf(value), names.keys());
  const mend = meant
    ? `Did you mean ${meant}.md?`
    : `Give an id, such as ${letters[0]}001, or a file name in ledger/inbox/.`;
  return problem(`"${value}" is neither an id nor a record in this submission`, mend);
}

function nameOf(path: string): string {
  return path.toLowerCase().replace(/^inbox\/|\.md$/g, "");
}
