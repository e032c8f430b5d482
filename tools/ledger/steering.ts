// The words that pass between workers and owners. The log says which stand; the words are in the filed records, where
// they can be redacted.
import type { Idea, Question } from "../conveyor/state.ts";
import { writtenBy } from "../core/entry.ts";
import { sha256Hex } from "../log/digest.ts";
import { type Remarks, remarksOf } from "../records/remarks.ts";
import { entryOf, type State } from "./state.ts";

/** The bytes of a file under `ledger/`. */
export type Read = (path: string) => Uint8Array | undefined;

export interface Guidance {
  id: string;
  subject: string;
  owner: string;
  text: string;
  /** What it answers. */
  question?: { id: string; shift: string; text: string };
}

export interface Caveat {
  shift: string;
  text: string;
}

export interface Request {
  id: string;
  text: string;
  /** Missing while it awaits an answer. */
  answer?: { shift: string; done: boolean; how: string };
}

const UNREAD = "(its words are redacted or withheld)";

/** Nothing for a record that is redacted, or is not there as it landed. */
export function remarksIn(state: State, id: string | null, read: Read): Remarks {
  const entry = entryOf(state, id ?? "");
  const { path, sha256 } = entry ? writtenBy(entry) : { path: "", sha256: null };
  const bytes = sha256 && state.files.get(path)?.redacted === false && read(path);
  return bytes && sha256Hex(bytes) === sha256 ? remarksOf(new TextDecoder().decode(bytes)) : {};
}

export function textOfQuestion(state: State, { asked, index }: Question, read: Read): string {
  return remarksIn(state, asked.id, read).asks?.[index] ?? UNREAD;
}

export function openQuestions(state: State, subject?: string): Question[] {
  return state.questions.values().filter((each) => each.answer === null && each.subject === (subject ?? each.subject));
}

/** Oldest first. */
export function guidanceOn(state: State, subject: string, read: Read): Guidance[] {
  return (state.guidance.get(subject) ?? []).flatMap((id) => {
    const [entry, { text }] = [entryOf(state, id), remarksIn(state, id, read)];
    if (entry?.kind !== "steer" || !text) return [];
    const asked = state.questions.get(entry.data.question ?? "");
    const question = asked && { id: asked.id, shift: asked.asked.id ?? "", text: textOfQuestion(state, asked, read) };
    return { id, subject, owner: entry.data.agent, text, ...(question && { question }) };
  });
}

export function caveatsOn(state: State, subject: string, read: Read): Caveat[] {
  return (state.caveats.get(subject) ?? []).flatMap((shift) =>
    (remarksIn(state, shift, read).caveats ?? [UNREAD]).map((text) => ({ shift, text })),
  );
}

/** Those that await an answer, and then those that have one. */
export function requestsOn(state: State, { owed, answers }: Idea, read: Read): Request[] {
  const requestOf = (id: string): Request[] => {
    const entry = entryOf(state, id);
    return entry?.kind === "act" ? [{ id, text: entry.data.reason }] : [];
  };
  const answered = answers.flatMap(({ request, done, shift }) => {
    const how = remarksIn(state, shift, read).answers?.find((each) => each.request === request)?.how ?? UNREAD;
    return requestOf(request).map((each) => ({ ...each, answer: { shift, done, how } }));
  });
  return [...owed.flatMap(requestOf), ...answered];
}

/** The ids of the records that hold all those words on a subject. */
export function steeringRecords(state: State, subject: string): string[] {
  const asking = state.questions.values().flatMap((each) => (each.subject === subject && each.asked.id) || []);
  const answering = state.ideas.get(subject)?.answers.map(({ shift }) => shift) ?? [];
  return [...new Set([state.guidance.get(subject) ?? [], state.caveats.get(subject) ?? [], asking, answering].flat())];
}
