import { openRoles } from "../conveyor/cells.ts";
import { barredFamily } from "../conveyor/minds.ts";
import { promotionLacks } from "../conveyor/readiness.ts";
import { IDEA_ROLES, roleName, withRoleNames } from "../conveyor/roles.ts";
import { doubtsOf, type Finding, type FindingStatus, gateOf, type Idea, isLive } from "../conveyor/state.ts";
import { GatebookError } from "../core/diagnostic.ts";
import { parseId } from "../core/ids.ts";
import { unknownId } from "../core/lookup.ts";
import { inWords } from "../core/messages.ts";
import { policyOf } from "../core/state.ts";
import { counted } from "../core/wording.ts";
import { entryOf, type State } from "../ledger/state.ts";
import { anchorInWords } from "./anchors.ts";
import { caveatsOf, rowCaveat } from "./caveats.ts";
import { explainConsensus } from "./decision-why.ts";
import { conditionsOf, standingInWords } from "./idea.ts";
import { causeInWords, newsOf, testsNamed } from "./news.ts";
import { commandOf } from "./owner-acts.ts";
import { wordToOwner } from "./owner-words.ts";
import { testInWords, testSummaries } from "./tests.ts";
import { explainInThread } from "./thread-why.ts";

/** What something rests on and what it needs next. */
export interface Explanation {
  id: string;
  title: string;
  status: string;
  restsOn: string[];
  /** What stands between it and its next stage. */
  lacks: string[];
  /** For an idea: what was waived in deciding it, and the doubts that stand. */
  caveats?: string[];
  /** What can be done about it, and by whom; or why nothing can. */
  next: string[];
}

export function explain(state: State, typed: string, now: string): Explanation {
  const id = knownId(state, typed);
  const idea = state.ideas.get(id);
  if (idea) return explainIdea(state, idea, now);
  const finding = state.findings.get(id);
  if (finding) return explainFinding(state, finding);
  const question = state.questions.get(id);
  if (question) {
    const { subject, asked, answer } = question;
    const next = answer ? [] : [`an owner: \`${commandOf({ act: "answer", id })}\``];
    const status = answer ? `answered in ${answer}` : "open";
    return { id, title: `a question on ${subject}`, status, restsOn: [`${asked.id} asks it`], lacks: [], next };
  }
  const elsewhere = explainInThread(state, id, now) ?? explainConsensus(state, id);
  if (elsewhere) return elsewhere;
  const entry = entryOf(state, id);
  const [headline, ...caused] = entry ? newsOf(state, entry).map(({ text }) => text) : [];
  return { id, title: headline ?? "", status: "filed", restsOn: caused, lacks: [], next: [] };
}

/** An id as typed, in its one spelling. Throws unless the ledger has it. */
export function knownId(state: State, typed: string): string {
  const parsed = parseId(typed);
  if (!parsed) {
    const mend = "An id is a letter and a number, such as I001. `gatebook status` lists them.";
    throw new GatebookError({ rule: "unknown-id", message: `"${typed}" is not an id`, mend }, 2);
  }
  const { id, letter, number } = parsed;
  if (number < 1 || number > (state.counters.get(letter) ?? 0)) throw new GatebookError(unknownId(state, letter, id));
  return id;
}

export function explanationInWords({ id, title, status, restsOn, lacks, caveats = [], next }: Explanation): string {
  const parts = Object.entries({ "Rests on": restsOn, Lacks: lacks, "Bear in mind": caveats, Next: next })
    .filter(([, lines]) => lines.length)
    .map(([heading, lines]) => [`${heading}:`, ...lines.map((line) => `  ${line}`)].join("\n"));
  return [`${id} (${status}) ${title}`, ...parts].join("\n\n");
}

function explainIdea(state: State, idea: Idea, now: string): Explanation {
  const gates = policyOf(state).gates.flatMap(({ name }) => {
    const { status, anchor, tests } = gateOf(idea, name);
    if (tests) return `${name} is ${status}, on ${testsNamed(tests)}`;
    return anchor ? `${name} is ${status}, on ${anchorInWords(state, anchor)}` : [];
  });
  const rows = idea.table.flatMap((row) => {
    const caveat = rowCaveat(idea, row);
    return row.anchor
      ? `the row "${row.item}" is closed${caveat && ` by ${caveat}`}, on ${anchorInWords(state, row.anchor)}`
      : [];
  });
  const doubts = doubtsOf(state, idea).map(({ id, severity, summary }) => `${severity} doubt ${id}: ${summary}`);
  const earlier = idea.earlierTests.length
    ? [
        `${counted(idea.earlierTests.length, "earlier design")} had other tests, which \`gatebook show ${idea.id}\` lists`,
      ]
    : [];
  const cause = idea.cause ? [`${idea.lifecycle} ${causeInWords(state, idea.cause)}`] : [];
  const restsOn = [...cause, ...gates, ...testSummaries(state, idea).map(testInWords), ...rows];
  return {
    id: idea.id,
    title: idea.title,
    status: standingInWords(state, idea),
    restsOn,
    lacks: lacksOf(state, idea),
    caveats: [...caveatsOf(state, idea), ...doubts, ...earlier],
    next: nextFor(state, idea, now),
  };
}

export function lacksOf(state: State, idea: Idea): string[] {
  if (!isLive(idea)) return [];
  if (idea.promoted) return conditionsOf(state, idea).flatMap(({ lacks }) => lacks);
  if (!idea.frozen) return ["a frozen design"];
  const lacks = promotionLacks(state, idea);
  const words = lacks.length ? lacks.map((lack) => `for promotion: ${inWords(lack)}`) : ["only promotion, by R5"];
  return words.map((lack) => withRoleNames(policyOf(state), lack));
}

/** Every live idea has a cell, or a stated reason for having none. */
export function nextFor(state: State, idea: Idea, now: string): string[] {
  const reopen = `\`${commandOf({ act: "reopen", id: idea.id })}\``;
  if (idea.lifecycle === "proposal-ready") return ["nothing: its checks are passed"];
  if (!isLive(idea)) return [`nothing, unless an owner reopens it with ${reopen}`];
  const word = wordToOwner(state, idea, now);
  const cells = openRoles(state, idea, IDEA_ROLES, now).map(({ role, need: { why } }) => {
    const barred = barredFamily(state, idea, role);
    return `${roleName(policyOf(state), role)}: ${withRoleNames(policyOf(state), why)}${barred ? `; not by ${barred.family}, which ${barred.why}` : ""}`;
  });
  return [...cells, ...(word ? [`an owner: ${word}`] : [])];
}

const FINDING_NEXT: Record<FindingStatus, string> = {
  note: "nothing: a note changes nothing, but an attack may raise it again with an anchor that holds",
  open: "R5, from another family, upholds it or dismisses it on evidence of its own",
  upheld: "the next R3 or R7 answers it",
  answered: "R5, from another family, resolves it on evidence or upholds it again",
  dismissed: "nothing",
  resolved: "nothing",
  doubt: "it moves no gate, and stays until an owner dismisses it or the family that raised it withdraws it",
  withdrawn: "nothing",
};

function explainFinding(state: State, finding: Finding): Explanation {
  const { id, idea, severity, summary, status, anchor, closedOn } = finding;
  const restsOn = [
    anchor ? anchorInWords(state, anchor) : "no anchor",
    ...(closedOn ? [`${status} on ${anchorInWords(state, closedOn)}`] : []),
  ];
  const owner = state.ideas.get(idea);
  const next =
    owner && !isLive(owner)
      ? `nothing: ${idea} is ${owner.lifecycle}`
      : withRoleNames(policyOf(state), FINDING_NEXT[status]);
  return { id, title: `${severity} on ${idea}: ${summary}`, status, restsOn, lacks: [], next: [next] };
}
