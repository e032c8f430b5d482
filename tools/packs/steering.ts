// What the owners have said, and what earlier workers have asked them or warned of.
import type { Idea } from "../conveyor/state.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { shortened } from "../core/wording.ts";
import { entriesOf, type State } from "../ledger/state.ts";
import {
  caveatsOn,
  type Guidance,
  guidanceOn,
  openQuestions,
  requestsOn,
  steeringRecords,
  textOfQuestion,
} from "../ledger/steering.ts";
import { recordPath } from "./files.ts";
import type { PackSources } from "./sources.ts";
import { clipped, inFull, listSection, section } from "./text.ts";

const GUIDANCE_ROOM = 8000;
const MOST_DISMISSALS = 8;

/** The whole lab's guidance is in every pack. A thread also gets its idea's. */
export function guidedSubjects(state: State, subject: string): string[] {
  return [...new Set([LEDGER_SUBJECT, state.threads.get(subject)?.idea ?? subject])];
}

export function guidanceFiles(state: State, subjects: string[]): string[] {
  return subjects.flatMap((subject) => state.guidance.get(subject) ?? []).flatMap((id) => recordPath(state, id));
}

/** The shifts that hold a subject's questions, caveats and answers. */
export function steeringFiles(state: State, subject: string): string[] {
  return steeringRecords(state, subject).flatMap((id) => recordPath(state, id));
}

/** An owner wrote these, so like the brief they instruct. Where they outgrow their room, the oldest are only named. */
export function guidanceSection({ state, read }: PackSources, subjects: string[]): string {
  const all = subjects.flatMap((subject) => guidanceOn(state, subject, read));
  const newestFirst = all.toSorted((a, b) => b.id.localeCompare(a.id, "en", { numeric: true }));
  let room = GUIDANCE_ROOM;
  const shown = newestFirst.filter((each) => {
    room -= inWords(each).length;
    return room >= 0;
  });
  const rest = newestFirst.slice(shown.length).flatMap(({ id }) => recordPath(state, id));
  const dismissals = subjects.flatMap((subject) => dismissalsOn(state, subject)).slice(-MOST_DISMISSALS);
  return section(
    "The owners' guidance",
    all.length + dismissals.length > 0 &&
      "The owners wrote this, so follow it as you do your brief. Where two parts disagree, the later holds.",
    ...shown.toReversed().map(inWords),
    ...dismissals,
    rest.length > 0 &&
      `Earlier guidance also stands. Read it in ${shortened(rest.map((path) => `ledger/${path}`).join(", "), 600)}.`,
  );
}

/** So that no reviewer raises again, unawares, what an owner has answered. */
function dismissalsOn(state: State, subject: string): string[] {
  if (!state.ideas.get(subject)) return [];
  return entriesOf(state, subject).flatMap((entry) =>
    entry.kind === "act" && entry.data.act === "dismiss"
      ? `${entry.id}, the owner ${entry.data.agent}, dismissed ${entry.data.finding}: ${clipped(entry.data.reason, 400)}`
      : [],
  );
}

function inWords({ id, subject, owner, text, question }: Guidance): string {
  const words = clipped(text, 2000);
  if (!question)
    return `${id}, the owner ${owner}, on ${subject === LEDGER_SUBJECT ? "the whole lab" : subject}: ${words}`;
  return `${question.id}, a worker's question:\n${inFull(clipped(question.text, 600))}\n\n${id}, the owner ${owner}'s answer: ${words}`;
}

export function questionsSection({ state, read }: PackSources, subject: string): string {
  const items = openQuestions(state, subject).map(
    (each) => `- ${each.id}: ${clipped(textOfQuestion(state, each, read), 300)}`,
  );
  return listSection(
    "Questions that wait for the owners, and need not be asked again",
    items.reverse(),
    "\n",
    1500,
    "`gatebook today`",
  );
}

export function caveatsSection({ state, read }: PackSources, subject: string): string {
  const items = caveatsOn(state, subject, read).map(({ shift, text }) => `- ${shift}: ${clipped(text, 600)}`);
  return listSection(
    "Caveats that stand, and need not be left again",
    items,
    "\n",
    5000,
    `\`gatebook show ${subject}\``,
  );
}

/** For the panel, which should see whether what was asked was done. */
export function answersSection({ state, read }: PackSources, idea: Idea): string {
  const items = requestsOn(state, idea, read).flatMap(({ id, text, answer }) =>
    answer
      ? `- ${id} asked: ${clipped(text, 300)}\n  ${answer.shift} says it is ${answer.done ? "done" : "not done"}: ${clipped(answer.how, 600)}`
      : [],
  );
  return listSection(
    "The owners' requests, and the drafter's answers",
    items.reverse(),
    "\n",
    3000,
    `\`gatebook show ${idea.id}\``,
  );
}
