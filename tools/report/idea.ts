import type { Occasion } from "../conveyor/effects.ts";
import { awaitsOwner } from "../conveyor/owner-waits.ts";
import { readinessOf } from "../conveyor/readiness.ts";
import { withRoleNames } from "../conveyor/roles.ts";
import { type Finding, type Idea, isLive, isUnanchored } from "../conveyor/state.ts";
import type { Author, GateStatus } from "../core/generated/types.ts";
import { inWords } from "../core/messages.ts";
import { policyOf } from "../core/state.ts";
import { entriesOf, type State } from "../ledger/state.ts";

export interface GateMove {
  seq: number;
  at: string;
  /** The shift or act that made it, if one did. */
  record: string | null;
  by: Author | null;
  gate: string;
  from: GateStatus;
  to: GateStatus;
  on: Occasion;
  anchor: string | null;
  because: string | null;
  /** The tests that it rests on, in place of an anchor. */
  tests: string[];
  byAuthorsFamily: boolean;
}

/** Something that was said without an anchor that holds. */
export interface Note {
  record: string | null;
  by: Author | null;
  about: string;
  reason: string;
  anchor: string | null;
  /** Present when what was said is a finding. */
  finding: Finding | undefined;
}

export interface Condition {
  name: string;
  /** Empty when the condition is met. */
  lacks: string[];
}

export function gateHistoryOf(state: State, id: string): GateMove[] {
  return entriesOf(state, id).flatMap(({ seq, at, id: record, by, effects }) =>
    effects.flatMap((effect) => {
      if (effect.type !== "gate") return [];
      const { gate, from, to, on, anchor, because, tests = [] } = effect;
      const byAuthorsFamily = effects.some((each) => each.type === "exit" && each.byAuthorsFamily);
      return { seq, at, record, by, gate, from, to, on, anchor, because, tests, byAuthorsFamily };
    }),
  );
}

export function notesOf(state: State, id: string): Note[] {
  return entriesOf(state, id).flatMap(({ id: record, by, effects }) =>
    effects.flatMap((effect) => {
      if (effect.type !== "note") return [];
      const [about, reason, anchor] = [inWords(effect.about), inWords(effect.reason), effect.anchor];
      const named = state.findings.get(/F\d+/.exec(about)?.[0] ?? "");
      const finding = named && isUnanchored(named) && named.raised.id === record ? named : undefined;
      return { record, by, about, reason, anchor, finding };
    }),
  );
}

/** What proposal-ready takes: a promoted idea with its gates passed, and then the three conditions. */
export function conditionsOf(state: State, idea: Idea): Condition[] {
  const { promotion, gates, feasibility, review, draft, heldBack, requests } = readinessOf(state, idea);
  return [
    { name: "promoted, with its gates passed", lacks: [...gates, ...promotion] },
    { name: "feasibility closed", lacks: feasibility },
    { name: "reviewed, with no open FATAL", lacks: [...review, ...heldBack] },
    { name: "draft complete", lacks: [...draft, ...requests] },
  ].map(({ name, lacks }) => ({ name, lacks: lacks.map((lack) => withRoleNames(policyOf(state), lack)) }));
}

/** The lifecycle, and whatever holds a live idea up. */
export function standingInWords(state: State, idea: Idea): string {
  if (!isLive(idea)) return idea.lifecycle;
  if (idea.review.stalled) return `${idea.lifecycle}, stalled`;
  if (awaitsOwner(state, idea)) return `${idea.lifecycle}, awaits its owner`;
  return idea.review.paused ? `${idea.lifecycle}, review paused` : idea.lifecycle;
}
