// What an entry changed in the research, in plain sentences. Commits, views, the terminal and the dashboard share them.
// The sentences hold untrusted text: whoever shows them escapes them.

import { withMessages } from "../consensus/state.ts";
import { heldBackInWords } from "../conveyor/doubts.ts";
import type { Occasion } from "../conveyor/effects.ts";
import { cellName, roleName, withRoleNames } from "../conveyor/roles.ts";
import type { Cause } from "../conveyor/state.ts";
import { writtenBy } from "../core/entry.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { inWords } from "../core/messages.ts";
import { labelOf } from "../core/people.ts";
import { policyOf } from "../core/state.ts";
import { counted, listed } from "../core/wording.ts";
import { cutOffInWords } from "../core/work.ts";
import { workInWords } from "../core/work-words.ts";
import type { Effect, LedgerEntry } from "../ledger/changes.ts";
import type { State } from "../ledger/state.ts";
import { cutOffOf } from "../planner/logged-work.ts";
import { isRefereeEffect } from "../referee/apply.ts";
import { anchorInWords } from "./anchors.ts";
import { dueInWords } from "./champions.ts";
import { resultInWords } from "./decision.ts";
import { isRefereeEntry, refereeHeadline, tellOfThread } from "./thread-news.ts";

export interface News {
  subject: string;
  text: string;
  /** How much it matters, from 0 (a file arrived) to 5 (an idea's fate). A commit's subject line is the weightiest. */
  weight: number;
}

export type Told = [weight: number, text: string] | null;

export function newsOf(state: State, entry: LedgerEntry): News[] {
  const told = [
    headlineOf(state, entry),
    ...cutOffNews(state, entry),
    ...entry.effects.map((effect) => tell(state, effect)),
  ];
  return told.flatMap((item) => (item ? { subject: entry.subject, weight: item[0], text: item[1] } : []));
}

/** `I005 feasibility: open → failed, …`. */
export function withSubject({ subject, text }: Omit<News, "weight">): string {
  return subject === LEDGER_SUBJECT ? text : `${subject} ${text}`;
}

export function causeInWords(state: State, cause: Cause): string {
  if (cause.by === "owner") return `on an owner's word: ${cause.reason}`;
  const grounds = [
    ...cause.findings,
    ...cause.gates.map((gate) => `the failed ${gate} gate`),
    ...(cause.test ? [testsNamed([cause.test])] : []),
  ];
  const anchors = cause.anchors.map((id) => anchorInWords(state, id));
  return `for ${listed(grounds)}${anchors.length ? `, on ${listed(anchors)}` : ""}`;
}

export function testsNamed(names: string[]): string {
  return `the test${names.length > 1 ? "s" : ""} ${listed(names.map((name) => `"${name}"`))}`;
}

function cutOffNews(state: State, entry: LedgerEntry): Told[] {
  const isTheWork = ["shift", "noop", "signal"].includes(entry.kind) || entry.id?.startsWith("P");
  const cutOff = isTheWork && cutOffOf(state, entry);
  return cutOff
    ? [[0, `${entry.id ?? "it"} was ${cutOffInWords(cutOff)}${entry.id ? ", and may be unfinished" : ""}`]]
    : [];
}

function headlineOf(state: State, entry: LedgerEntry): Told {
  const by = entry.by ? labelOf(entry.by) : "an owner";
  if (isRefereeEntry(entry)) return refereeHeadline(entry, by);
  switch (entry.kind) {
    case "genesis":
      return [5, `Start the ledger ${entry.data.origin}`];
    case "submission":
    case "consequence":
      return null;
    case "person":
      return [
        2,
        `Record the person ${entry.data.handle}, with ${listed(entry.data.agents?.map(({ name }) => name) ?? []) || "no agents"}`,
      ];
    case "departure":
      return [2, `Remove ${entry.data.handle}`];
    case "policy":
      return [3, "Set the policy"];
    case "rotate":
      return [
        5,
        entry.data.lost
          ? `Replace the lost keys, on ${entry.data.lost.owner}'s signature: a break in custody`
          : "Rotate the ledger's keys",
      ];
    case "clock":
      return [5, `Set the log's time back to ${entry.at}, on an owner's word`];
    case "redact":
      return [5, `Redact ${entry.data.file}, on ${by}'s word: ${entry.data.reason}`];
    case "upgrade":
      return [5, `Upgrade to rules ${entry.data.rules}, on ${by}'s word`];
    case "source":
      return [
        2,
        `${entry.data.file} ${entry.data.url ? `is fetched from ${entry.data.url}, as ${by} asked` : `is from ${entry.data.from}, on ${by}'s word`} (${entry.id})`,
      ];
    case "reference":
      return [2, `@${entry.data.key} is added by ${by} (${entry.id})`];
    case "library":
      return [2, `Write ${writtenBy(entry).path}, with ${counted(entry.measured.keys.length, "work")}`];
    case "noop":
      return [1, `${cellName(policyOf(state), entry.data.role)} by ${by} produced nothing`];
    case "evidence-file":
      return [0, `Add ${writtenBy(entry).path}`];
    case "signal":
      return [1, `signal ${entry.id} by ${by}`];
    case "outcome":
      return [2, `${by} reports that ${entry.data.decision} ${entry.data.success ? "held" : "failed"} (${entry.id})`];
    case "fact-schema":
      return [1, `Add the fact schema ${writtenBy(entry).path}`];
    case "brief":
    case "housekeeping":
    case "coverage":
      return [0, `Write ${writtenBy(entry).path}`];
    case "revision":
    case "draft":
      return entry.by ? null : [2, `${entry.kind === "draft" ? "draft" : "text"} edited by an owner`];
    case "idea":
      return [3, `proposed by ${by}: ${entry.data.title}`];
    case "act":
      return [2, `${entry.id}, ${by}'s word (${entry.data.act}): ${entry.data.reason}`];
    case "steer":
    case "champion":
    case "heavy":
      return [1, `${entry.id}, ${by}'s word`];
    case "comparison":
      return [2, `${by} compares ${listed(entry.data.ideas)}, and prefers ${entry.data.winner} (${entry.id})`];
    case "rescore":
      return [2, `${by} scores ${entry.data.idea} at ${entry.data.score} out of 10 (${entry.id})`];
    case "cull":
      return [3, `${by} advises the owners to ${entry.data.advice} ${entry.data.idea} (${entry.id})`];
    case "shift": {
      const { role, blocked } = entry.data;
      const empty =
        ["R4", "L", "R8"].includes(role) && !entry.effects.some(({ type }) => type === "finding") ? ", no finding" : "";
      return [1, `${roleName(policyOf(state), role)} by ${by} (${entry.id})${blocked ? ", blocked" : empty}`];
    }
  }
}

export const OCCASIONS: Record<Occasion, string> = {
  ruling: "",
  repair: ", for the repair",
  edit: ", since an owner edited the design",
  answer: " by the new text",
  owner: ", on an owner's word",
  lapse: ", since its anchor has lapsed",
  test: ", since its tests no longer stand as they did",
  upgrade: ", by the upgrade",
  withdrawal: " by the family that raised it",
};

const REVIEW_NEWS = {
  paused: "review pauses until new evidence arrives",
  resumed: "review resumes, on new evidence",
  stalled: "stalls until an owner acts",
  revived: "is no longer stalled",
};

function tell(state: State, effect: Effect): Told {
  const on = (anchor: string | null): string => (anchor ? `, on ${anchorInWords(state, anchor)}` : "");
  if (isRefereeEffect(effect)) return tellOfThread(state, effect);
  switch (effect.type) {
    case "lapse":
      return [4, `anchor ${effect.anchor} lapses: ${inWords(effect.fault)}`];
    case "test":
      return [1, `test "${effect.test.name}" frozen for ${effect.test.gate}: ${effect.test.says}`];
    case "binding":
      return [2, `test "${effect.test}" is to rest on ${effect.cites}`];
    case "result":
      if (effect.is === "note") return null;
      return [
        2,
        `test "${effect.test}" ${effect.is === "cannot" ? "cannot be coded" : `is ${effect.is}${on(effect.anchor)}`}`,
      ];
    case "test-status":
      return [3, `test "${effect.test}": ${effect.from} → ${effect.to}`];
    case "referral":
      return [3, `${effect.finding} waits for a third family, or an owner`];
    case "second-chance":
      return [4, `is held back for one more draft and panel: ${listed(heldBackInWords(state, effect))}`];
    case "owner":
      return effect.did === "unblock"
        ? [2, withRoleNames(policyOf(state), "R3 may try again")]
        : [3, `an owner ${effect.did === "accept" ? "accepts the draft as it is" : "approves the tests"}`];
    case "freeze":
      return [2, "design frozen"];
    case "unfreeze":
      return [4, `design unfrozen${OCCASIONS[effect.on]}`];
    case "finding":
      return [
        effect.status === "note" ? 1 : 3,
        `${effect.severity} ${effect.status === "doubt" ? "doubt " : ""}${effect.finding}: ${effect.summary}${effect.status === "open" ? on(effect.anchor) : ""}`,
      ];
    case "verdict":
      return [
        3,
        `${effect.finding} ${effect.to === "doubt" ? `becomes a doubt${effect.reason ? `, as beside the point: ${effect.reason}` : ""}` : effect.to}${OCCASIONS[effect.on]}${effect.to === "upheld" ? "" : on(effect.anchor)}`,
      ];
    case "gate":
      return [
        4,
        `${effect.gate}: ${effect.from} → ${effect.to}${OCCASIONS[effect.on]}${effect.tests ? `, on ${testsNamed(effect.tests)}` : on(effect.anchor)}`,
      ];
    case "exit": {
      const mark = effect.byAuthorsFamily ? " (ruled by the author's own family)" : "";
      return [
        effect.exit === "repair" ? 5 : effect.exit === "needs-data" ? 2 : 1,
        `exit: ${effect.exit}${effect.about ? `, about ${testsNamed([effect.about])}` : ""}${mark}`,
      ];
    }
    case "lifecycle":
      return [5, `${effect.from} → ${effect.to}${effect.cause ? `, ${causeInWords(state, effect.cause)}` : ""}`];
    case "estimate":
      return [2, `first estimate of "${effect.item}"${on(effect.anchor)}`];
    case "row":
      return [
        2,
        `row "${effect.item}" ${effect.to === "todo" ? (effect.test ? `waits for ${testsNamed([effect.test])}` : "is a TODO") : effect.to}${on(effect.anchor)}`,
      ];
    case "panel":
      return effect.score === null
        ? null
        : [
            1,
            `the mock panel's score is ${effect.score}${state.ideas.get(effect.idea)?.tests ? "" : ", which is advice"}`,
          ];
    case "review":
      return effect.news && [4, REVIEW_NEWS[effect.news]];
    case "contract":
      return [
        4,
        effect.contract
          ? `is a champion, to reach ${listed(effect.contract.map((each) => `${each.name} by ${dueInWords(each)}`))}`
          : "is no longer a champion",
      ];
    case "pilot":
      return [
        2,
        effect.pilot
          ? `asks for ${counted(effect.pilot.hours, "HEAVY hour")}: ${effect.pilot.task}`
          : "its pilot has run",
      ];
    case "reference":
      return [1, `@${effect.key} is checked in ${effect.catalogue}: ${workInWords(effect.work)}`];
    case "figure":
      return [1, `the figure ${effect.figure.name} is replayed from ${effect.figure.code}`];
    case "work-verdict":
      return effect.verdict.is === "unrelated" ? null : [1, `${effect.verdict.work} is judged ${effect.verdict.is}`];
    case "ask":
      return [3, `${effect.question} is asked of the owners`];
    case "caveats":
      return [0, "caveats are left"];
    case "guidance":
      return [
        3,
        effect.question
          ? `${effect.question} is answered`
          : `${effect.subject === LEDGER_SUBJECT ? "The lab " : ""}is guided by an owner`,
      ];
    case "unsaid":
      return [
        2,
        `${effect.record.startsWith("S") ? "the caveats of " : ""}${effect.record} ${effect.record.startsWith("S") ? "are" : "is"} withdrawn`,
      ];
    case "request-answer":
      return [3, `the request ${effect.request} is ${effect.done ? "done" : "not done, and returns to its owner"}`];
    case "rating":
      return [1, `${effect.idea} is rated ${effect.rating.elo}`];
    case "note":
      // The finding's own line has said that it is a doubt.
      if (
        typeof effect.about !== "string" &&
        effect.about.code === "a-finding" &&
        effect.about.severity !== "CORRECTION"
      ) {
        return [1, `${effect.about.finding} moves nothing, since ${inWords(effect.reason)}`];
      }
      return [2, `note: ${inWords(effect.about)} counts for nothing, since ${inWords(effect.reason)}`];
    case "decision":
      return [3, `${effect.id} ${resultInWords(withMessages(effect.run, (message) => inWords(message)))}`];
    case "rules":
    case "source":
    case "fact-schema":
    case "signal":
    case "outcome-of":
    case "anchor":
    case "idea":
    case "revision":
    case "shift":
    case "draft":
    case "owed":
    case "evidence":
    case "coverage":
      return null;
  }
}
