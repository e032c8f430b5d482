import { draftPath, findingsOf, type Idea, ideaPath } from "../conveyor/state.ts";
import type { EvaluatedAnchor } from "../core/anchor.ts";
import { writtenBy } from "../core/entry.ts";
import { entriesOf, entryOf, type State } from "../ledger/state.ts";
import { decisionSummary } from "./decision.ts";
import { gateHistoryOf } from "./idea.ts";
import { newsOf } from "./news.ts";
import { ideaStatusOf } from "./status.ts";
import { type TestSummary, testSummaries } from "./tests.ts";
import { claimSummary, pollSummary, summaryOf } from "./thread.ts";
import { knownId } from "./why.ts";

/** One thing in full. `facts` depends on what it is. */
export interface Shown {
  id: string;
  /** The files that hold its text, by path under `ledger/`. */
  files: string[];
  facts: object;
  anchors: EvaluatedAnchor[];
  /** An idea's tests, design by design, with the present one last. */
  designs?: TestSummary[][];
  /** What has happened to it, oldest first. */
  history: { seq: number; at: string; text: string }[];
}

/** An idea, a finding, any filed record, or an anchor such as `S004.1`. */
export function show(state: State, typed: string, now: string): Shown {
  const [record = "", count] = typed.split(".");
  const id = knownId(state, record);
  const idea = state.ideas.get(id);
  if (idea) return showIdea(state, idea, now);
  const thread = state.threads.get(id);
  if (thread)
    return {
      id,
      files: [`threads/${id}/thread.md`],
      facts: summaryOf(state, thread, now),
      anchors: anchorsOf(state, id),
      history: historyOf(state, id),
    };
  const poll = state.polls.get(id);
  if (poll)
    return {
      id,
      files: [],
      facts: pollSummary(state, poll, now),
      anchors: [],
      history: historyOf(state, poll.thread).filter(({ text }) => text.includes(id)),
    };
  const decision = state.decisions.get(id);
  if (decision) return { id, files: [], facts: decisionSummary(state, decision), anchors: [], history: [] };
  const question = state.questions.get(id);
  if (question) {
    const files = state.records
      .pick([question.asked.id ?? "", question.answer ?? ""])
      .map((each) => writtenBy(each).path);
    const history = historyOf(state, question.subject).filter(({ text }) => text.includes(id));
    return { id, files, facts: question, anchors: [], history };
  }
  const finding = state.findings.get(id);
  const entry = entryOf(state, finding?.raised.id ?? id);
  const history = finding
    ? historyOf(state, finding.idea).filter(({ text }) => text.includes(id))
    : historyOf(state, entry?.subject ?? "").filter(({ seq }) => seq === entry?.seq);
  const claim = state.claims.get(id);
  const wanted = (anchor: string): boolean =>
    finding
      ? [finding.anchor, finding.closedOn].includes(anchor)
      : count
        ? anchor === `${id}.${count}`
        : anchor.startsWith(`${id}.`);
  const anchors = anchorsOf(state, entry?.subject ?? "").filter((anchor) => wanted(anchor.id));
  return {
    id,
    files: entry ? [writtenBy(entry).path] : [],
    facts: finding ?? { ...entry, ...(claim && claimSummary(state, claim, now)) },
    anchors,
    history,
  };
}

export function anchorsOf(state: State, subject: string): EvaluatedAnchor[] {
  return entriesOf(state, subject).flatMap(({ effects }) =>
    effects.flatMap((effect) => (effect.type === "anchor" ? (state.anchors.get(effect.id) ?? []) : [])),
  );
}

function showIdea(state: State, idea: Idea, now: string): Shown {
  const facts = {
    ...ideaStatusOf(state, idea, now),
    cause: idea.cause,
    findings: findingsOf(state, idea),
    feasibility: idea.table,
    gateHistory: gateHistoryOf(state, idea.id),
    evidence: state.evidence.get(idea.id) ?? [],
  };
  const files = [ideaPath(idea.id), ...(idea.draft ? [draftPath(idea.id)] : [])];
  const designs = [...idea.earlierTests, ...(idea.tests ? [idea.tests] : [])].map((tests) =>
    testSummaries(state, { tests }),
  );
  return { id: idea.id, files, facts, designs, anchors: anchorsOf(state, idea.id), history: historyOf(state, idea.id) };
}

function historyOf(state: State, subject: string): Shown["history"] {
  return entriesOf(state, subject).flatMap((entry) =>
    newsOf(state, entry).map(({ text }) => ({ seq: entry.seq, at: entry.at, text })),
  );
}
