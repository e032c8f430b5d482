// The owners' queue: all that no agent can move, each with the command that answers it.
import { eligibilityOf, standingBlock } from "../conveyor/cells.ts";
import { awaitsOwner } from "../conveyor/owner-waits.ts";
import { ratingOf } from "../conveyor/rating.ts";
import { IDEA_ROLES, roleName, withRoleNames } from "../conveyor/roles.ts";
import { doubtsOf, type Idea, isLive } from "../conveyor/state.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { policyOf } from "../core/state.ts";
import { entriesOf, type State } from "../ledger/state.ts";
import { openQuestions, type Read, remarksIn, requestsOn, textOfQuestion } from "../ledger/steering.ts";
import { fundsOf, shortOfFunds } from "../planner/money.ts";
import { restInWords } from "../planner/rest-words.ts";
import { expire, type RunState } from "../planner/run-state.ts";
import { canReachQuorum } from "../referee/electorate.ts";
import { championStatuses, dueInWords } from "./champions.ts";
import { engineStatuses } from "./operations.ts";
import { commandOf, type OwnerAct } from "./owner-acts.ts";
import { lacksEngine } from "./owner-words.ts";
import { canariesOf, threadLimits } from "./referee.ts";

/** In the order in which they are shown: what stops work comes first. */
export const NEED_KINDS = [
  "engine",
  "budget",
  "waiting",
  "question",
  "blocked",
  "awaits-owner",
  "finding",
  "stalled",
  "doubt",
  "person",
  "milestone",
] as const;

export interface Need {
  kind: (typeof NEED_KINDS)[number];
  /** Of the thing that needs an owner: a question, a finding, an idea or an engine, say. */
  id: string;
  /** Its idea or thread, or `ledger`. */
  subject: string;
  /** It may quote untrusted text. */
  text: string;
  /** The likeliest way on. It holds no untrusted text. */
  command: string;
  /** The acts that would answer it, with that of `command` first. */
  acts: OwnerAct[];
}

export interface Outlook {
  state: State;
  run: RunState;
  now: string;
  read: Read;
}

export function queueOf(outlook: Outlook): Need[] {
  const open = outlook.state.ideas.values().filter((idea) => isLive(idea) || idea.lifecycle === "proposal-ready");
  return inOrder([
    ...ofQuestions(outlook, open),
    ...open.flatMap((idea) => ofIdea(idea, outlook)),
    ...ofLab(outlook, open.some(isLive)),
  ]);
}

export function inOrder(needs: Need[]): Need[] {
  return needs.toSorted((a, b) => NEED_KINDS.indexOf(a.kind) - NEED_KINDS.indexOf(b.kind));
}

/** `how` is the acts that answer it, or a command where none does. */
export function need(kind: Need["kind"], id: string, subject: string, text: string, how: OwnerAct[] | string): Need {
  const [acts, command] = typeof how === "string" ? [[], how] : [how, commandOf(how[0] as OwnerAct)];
  return { kind, id, subject, text, command, acts };
}

const on = (id: string, ...acts: OwnerAct["act"][]): OwnerAct[] => acts.map((act) => ({ act, id }));

function ofQuestions({ state, read }: Outlook, open: Idea[]): Need[] {
  const subjects = new Set([LEDGER_SUBJECT, ...open.map(({ id }) => id)]);
  return openQuestions(state).flatMap((each) => {
    const { id, subject } = each;
    if (subjects.has(subject))
      return need("question", id, subject, textOfQuestion(state, each, read), on(id, "answer"));
    // A judge often parks an idea until the owner has answered.
    const idea = state.ideas.get(subject);
    if (idea?.lifecycle !== "parked" || idea.cause?.by !== "ruling" || each.asked.seq !== idea.last.R5?.seq) return [];
    const text = `${textOfQuestion(state, each, read)} It is parked until you reopen it.`;
    return need("question", id, subject, text, [...on(id, "answer"), ...on(subject, "reopen")]);
  });
}

function ofIdea(idea: Idea, outlook: Outlook): Need[] {
  const { state, read } = outlook;
  const doubts = doubtsOf(state, idea).map(({ id, severity, summary }) =>
    need("doubt", id, idea.id, `${severity}, with nothing to test it: ${summary}`, [
      ...on(id, "dismiss"),
      ...on(idea.id, "steer"),
    ]),
  );
  const undone = requestsOn(state, idea, read).flatMap(({ id, text, answer }) => {
    if (!answer || answer.done) return [];
    const acts = [...on(id, "withdraw"), ...on(idea.id, "request")];
    return need("awaits-owner", id, idea.id, `You asked: "${text}". It was not done: ${answer.how}`, acts);
  });
  return [
    ...undone,
    ...doubts,
    ...ofScore(idea, outlook),
    ...(isLive(idea) ? [...ofBlocks(idea, outlook), ...ofWaits(idea, outlook)] : []),
  ];
}

/** A low score that an owner has not yet spoken after. One that holds the idea up is among its waits. */
function ofScore(idea: Idea, { state }: Outlook): Need[] {
  const { id, score, last } = idea;
  if (score === null || score >= policyOf(state).conveyor.minScore || awaitsOwner(state, idea)?.on === "held-back")
    return [];
  const entries = entriesOf(state, id);
  if (entries.some(({ seq, kind }) => seq > (last.R8?.seq ?? 0) && (kind === "act" || kind === "steer"))) return [];
  const scores = entries.flatMap(({ effects }) =>
    effects.flatMap((effect) => (effect.type === "panel" ? (effect.score ?? []) : [])),
  );
  const earlier = scores.length > 1 ? `, after ${scores.slice(0, -1).join(", ")}` : "";
  return [
    need(
      "doubt",
      last.R8?.id ?? id,
      id,
      `The mock panel scored the draft ${score} out of 10${earlier}.`,
      on(id, "request", "steer", "park"),
    ),
  ];
}

function ofBlocks(idea: Idea, { state, now, read }: Outlook): Need[] {
  return IDEA_ROLES.flatMap((role) => {
    const block = standingBlock(idea, role);
    if (!block?.id || block.seq < (idea.last[role]?.seq ?? 0)) return [];
    const { eligible, restsUntil } = eligibilityOf(state, idea, role, now);
    if (!eligible && !restsUntil && awaitsOwner(state, idea)?.on !== "blocked-design") return [];
    const why = remarksIn(state, block.id, read).blocked ?? "its reason is redacted";
    return need(
      "blocked",
      block.id,
      idea.id,
      `The ${roleName(policyOf(state), role)} is blocked: ${why}`,
      on(idea.id, "steer", "park"),
    );
  });
}

function ofWaits(idea: Idea, { state, now }: Outlook): Need[] {
  const { id } = idea;
  const { advice } = ratingOf(state, idea);
  const noEngine = lacksEngine(state, idea, now);
  return [
    idea.review.stalled
      ? need("stalled", id, id, "Review has stopped moving it.", on(id, "steer", "park", "kill"))
      : ofOwnerWait(state, idea),
    noEngine ? need("person", id, id, sentence(noEngine), `gatebook why ${id}`) : [],
    advice?.to === "park" ? need("awaits-owner", advice.record, id, "It is proposed for parking.", on(id, "park")) : [],
    idea.pilot && !policyOf(state).planning.heavy
      ? need(
          "budget",
          idea.pilot.request,
          id,
          "It waits for a long pilot, and `planning.heavy` in ledger.yaml gives pilots no time.",
          `gatebook show ${idea.pilot.request}`,
        )
      : [],
  ].flat();
}

function ofOwnerWait(state: State, idea: Idea): Need[] {
  const { id } = idea;
  const wait = awaitsOwner(state, idea);
  if (!wait || wait.on === "request") return [];
  if (wait.on === "finding") {
    return state.findings.pick(wait.findings).map((finding) => {
      const text = `${finding.severity}, contested, with no third family to rule: ${finding.summary}`;
      return need("finding", finding.id, id, text, [...on(finding.id, "dismiss"), ...on(id, "park", "kill")]);
    });
  }
  const acts = {
    "held-back": on(id, "request", "accept", "park"),
    "blocked-design": on(id, "steer", "park"),
    approval: on(id, "approve", "park"),
  };
  return [need("awaits-owner", id, id, sentence(withRoleNames(policyOf(state), wait.why)), acts[wait.on])];
}

function ofLab({ state, run, now }: Outlook, hasWork: boolean): Need[] {
  const stopped = engineStatuses(state, run, now).flatMap(({ name, rest, state: is }) =>
    rest && is === "stopped" ? need("engine", name, LEDGER_SUBJECT, `It ${restInWords(rest)}.`, "gatebook doctor") : [],
  );
  const funds = hasWork && expire(run, now).leases.length === 0 ? fundsOf(state, run, now) : undefined;
  const short = funds && shortOfFunds(funds, 0);
  const raise = funds?.cap.startsWith("today") ? "gatebook status" : "gatebook start --budget <dollars>";
  const overdue = championStatuses(state, now).flatMap(({ idea, milestones }) =>
    milestones
      .filter(({ status }) => status === "overdue")
      .map((each) =>
        need(
          "milestone",
          idea,
          idea,
          `It was to reach ${each.name} by ${dueInWords(each)}.`,
          `gatebook new champion ${idea}`,
        ),
      ),
  );
  const disputes = state.polls
    .values()
    .filter((poll) => !poll.result && poll.question === "overturn" && !canReachQuorum(state, poll))
    .map(({ id, about, thread }) =>
      need(
        "person",
        id,
        thread,
        `${about} is disputed, and the roster is too small for its poll.`,
        "gatebook new person <handle>",
      ),
    );
  const canaries = canariesOf(state, now)
    .filter(({ state: is }) => is === "overdue")
    .map(({ id }) =>
      need(
        "milestone",
        id,
        LEDGER_SUBJECT,
        "This canary plan is overdue for its reveal.",
        "gatebook canary reveal <plan>",
      ),
    );
  const hasThreads = state.threads.values().some(({ status }) => status === "open");
  const limits = hasThreads ? threadLimits(state) : [];
  return [
    ...stopped,
    ...(short ? [need("budget", "budget", LEDGER_SUBJECT, `No shift can start: ${short}.`, raise)] : []),
    ...overdue,
    ...disputes,
    ...canaries,
    ...limits.map((text) => need("person", "roster", LEDGER_SUBJECT, text, "gatebook new person <handle>")),
  ];
}

function sentence(words: string): string {
  return `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;
}
