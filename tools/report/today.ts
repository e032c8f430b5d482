// The owner's morning: what needs them, what has changed, what it cost, and what runs next.

import { cellName } from "../conveyor/roles.ts";
import { oneLine } from "../core/diagnostic-text.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { authorOf, labelOf } from "../core/people.ts";
import { policyOf } from "../core/state.ts";
import { isBefore } from "../core/time.ts";
import { counted, shortened } from "../core/wording.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";
import { paidCells } from "../planner/money.ts";
import { plan } from "../planner/plan.ts";
import { withSubject } from "./news.ts";
import { latestNews } from "./overview.ts";
import { inOrder, type Need, type Outlook, queueOf } from "./queue.ts";
import { accountsOf, costInWords, type LedgerSpend, type Spend, spendInWords, spendOf } from "./spend.ts";

/** A moment, and the log's size at it. */
export interface Look {
  at: string;
  size: number;
}

export interface Shift {
  subject: string;
  role: string;
  /** The role, as people read it. */
  name: string;
  /** Null where no engine can take it. */
  agent: string | null;
}

export interface Agenda {
  running: (Shift & { since: string })[];
  next: Shift[];
}

/** What `today --json` prints. Scripts rely on it: add fields, and never change one. */
export interface Today extends Agenda {
  needs: Need[];
  /** Null on a first look. */
  since: string | null;
  /** Oldest first. */
  news: { seq: number; at: string; subject: string; text: string }[];
  /** How many shifts have landed since. */
  shifts: number;
  spend: LedgerSpend & { since: Spend };
}

/** News of less weight is the routine of a shift, which is only counted. */
export const NEWSWORTHY = 3;
const MOST_NEWS_SHOWN = 20;

/** `hostsNeeds` are those that only this machine knows of. */
export function todayOf(
  outlook: Outlook,
  entries: readonly LedgerEntry[],
  last: Look | null,
  hostsNeeds: Need[],
): Today {
  const { state, run, now } = outlook;
  const fresh = entries.slice(last?.size ?? 0);
  const attempts = paidCells(state, run).flatMap((cell) => cell.attempts);
  return {
    needs: inOrder([...hostsNeeds, ...queueOf(outlook)]),
    since: last?.at ?? null,
    news: latestNews(state, fresh, Infinity, NEWSWORTHY)
      .reverse()
      .flatMap(({ entry: { seq, at }, news }) => news.map(({ subject, text }) => ({ seq, at, subject, text }))),
    shifts: fresh.filter(({ kind }) => kind === "shift").length,
    spend: {
      ...accountsOf(state, run, now).whole,
      since: spendOf(attempts.filter(({ end }) => !last || isBefore(last.at, end))),
    },
    ...agendaOf(outlook),
  };
}

export function agendaOf({ state, run, now }: Omit<Outlook, "read">): Agenda {
  const { running, cells } = plan(state, run, now);
  const shiftOf = ({ subject, role, agent }: Omit<Shift, "name">): Shift => ({
    subject,
    role,
    name: cellName(policyOf(state), role),
    agent,
  });
  return { running: running.map((lease) => ({ ...shiftOf(lease), since: lease.since })), next: cells.map(shiftOf) };
}

export function agentInWords(state: State, agent: string): string {
  const author = authorOf(state, agent);
  return author ? labelOf(author) : agent;
}

/** `Question Q001, on I001`. */
export function headingOf({ kind, id, subject }: Need): string {
  const about = subject === LEDGER_SUBJECT || subject === id ? "" : `, on ${subject}`;
  return `${KIND_NAMES[kind]}${kind === id || id === "roster" ? "" : ` ${id}`}${about}`;
}

const KIND_NAMES: Record<Need["kind"], string> = {
  engine: "Engine",
  budget: "Budget",
  waiting: "Waiting to land:",
  question: "Question",
  blocked: "Blocked shift",
  "awaits-owner": "Your decision on",
  finding: "Contested finding",
  stalled: "Stalled:",
  doubt: "Doubt",
  person: "Too few workers",
  milestone: "Overdue:",
};

export function todayInWords(state: State, { needs, since, news, shifts, spend, running, next }: Today): string {
  const block = (heading: string, lines: string[]): string =>
    [heading, ...lines.map((line) => `  ${oneLine(line)}`)].join("\n");
  const titled = (id: string): string => {
    const title = (state.ideas.get(id) ?? state.threads.get(id))?.title;
    return title ? ` (${shortened(title, 60)})` : "";
  };
  const shiftLine = ({ subject, name, agent }: Shift): string =>
    `${name}${subject === LEDGER_SUBJECT ? "" : ` on ${subject}`}, ${agent ? `by ${agentInWords(state, agent)}` : "which no engine can take"}`;
  const earlier = news.length - MOST_NEWS_SHOWN;
  const cost = spend.since.attempts > spend.since.unpriced ? `, for ${costInWords(spend.since)}` : "";
  const starter = policyOf(state).engines.length ? "`gatebook run`" : "`gatebook start`, which sets up an engine";
  const nothingNext = needs.some(({ kind }) => kind === "budget") ? "" : "Nothing is left to start.";
  return [
    block(
      needs.length ? `Needs you (${needs.length})` : "Nothing needs you.",
      needs.flatMap((need) => [`${headingOf(need)}${titled(need.subject)}`, `  ${need.text}`, `  $ ${need.command}`]),
    ),
    block(`${since ? `Since ${since}` : "So far"}: ${counted(shifts, "shift")}${cost}`, [
      ...(earlier > 0 ? [`(${earlier} earlier, which --json lists)`] : []),
      ...news.slice(-MOST_NEWS_SHOWN).map((each) => shortened(withSubject(each), 200)),
    ]),
    spendInWords(spend).join(" "),
    running.length ? block("Running", running.map(shiftLine)) : "",
    next.length ? block(`Next, on ${starter}`, next.map(shiftLine)) : nothingNext,
  ]
    .filter(Boolean)
    .join("\n\n");
}
