import type { EvaluatedAnchor } from "../core/anchor.ts";
import { type Unsealed, type UnsealRequest, unsealKey } from "../core/ballot.ts";
import type { Level, Problem } from "../core/diagnostic.ts";
import type { Stamp } from "../core/entry.ts";
import type { Author } from "../core/generated/types.ts";
import { own } from "../core/json.ts";
import { type Answer, type Lookup, lookupKey } from "../core/lookups.ts";
import { forLog } from "../core/messages.ts";
import type { Observed, Replay, ReplayRequest } from "../core/replay.ts";
import type { Standing } from "../core/rule-context.ts";
import { type RuleSet, ruleSet } from "../core/rule-sets.ts";
import { forkOf, policyOf, stateAt } from "../core/state.ts";
import { applyEffect, applyEntry } from "./apply.ts";
import type {
  Consequence,
  Effect,
  LedgerChange,
  LedgerContext,
  LedgerEntry,
  LedgerSubmission,
  Opening,
} from "./changes.ts";
import { evaluateAnchor } from "./evaluate-anchor.ts";
import { leafOf } from "./lines.ts";
import { asAnchor, forFigure, requestFor } from "./replay-request.ts";
import type { State } from "./state.ts";

/** A rule's diagnostic. It points into a record's data; `judge` finds the line. */
export interface Objection extends Problem {
  level: Level;
  path: string;
  pointer: string;
}

/** A submission being tried on a fork of the state. It gathers entries, objections and what must still be observed. */
export class Transaction {
  readonly state: State;
  readonly rules: RuleSet;
  readonly entries: LedgerEntry[] = [];
  readonly objections: Objection[] = [];
  readonly needs = new Map<string, ReplayRequest>();
  readonly lookups = new Map<string, Lookup>();
  readonly sealed = new Map<string, UnsealRequest>();
  /** The observations that the rules asked for. No other goes into the log. */
  readonly used: Observed = { replays: {} };
  private readonly atBase: State;

  constructor(
    readonly before: State,
    readonly submission: LedgerSubmission,
    readonly standing: Standing,
    private readonly observed: Observed,
    readonly now: string,
  ) {
    this.state = forkOf(before);
    this.rules = ruleSet(submission.rules);
    this.atBase = submission.base === before.size ? before : stateAt(before, submission.base);
  }

  /** Lets a rule judge a change, and appends its entry. A consequence with no effect and no file leaves none. */
  enter(
    change: LedgerChange | Opening | Consequence,
    by: Author | null,
    rule?: (context: LedgerContext) => void,
  ): void {
    const stamp = { seq: this.state.size, at: this.now, id: change.id, by };
    const effects: Effect[] = [];
    rule?.(this.contextOf(change, stamp, effects));
    if (change.kind === "consequence" && !effects.length && !Object.keys(change.files).length) return;
    const entry = { ...change, ...stamp, tx: this.before.size, prev: null, effects } as LedgerEntry;
    this.entries.push(entry);
    applyEntry(this.state, entry);
  }

  object(level: Level, path: string, pointer: string, problem: Problem): void {
    this.objections.push({ ...problem, level, path, pointer });
  }

  observeNumber(key: string, take: () => number): number {
    const distance = own(this.observed.distances ?? {}, key) ?? take();
    this.used.distances ??= {};
    this.used.distances[key] = distance;
    return distance;
  }

  /** The entries as the log will hold them, each linked to the one before in its subject. */
  chained(): LedgerEntry[] {
    const heads = new Map<string, LedgerEntry>();
    return this.entries.map((entry) => {
      const previous = heads.get(entry.subject) ?? this.before.heads.get(entry.subject);
      const linked = { ...entry, prev: previous ? leafOf(previous) : null };
      heads.set(entry.subject, linked);
      return linked;
    });
  }

  private contextOf(change: LedgerChange | Opening | Consequence, stamp: Stamp, effects: Effect[]): LedgerContext {
    const { state, before, atBase, submission, rules, standing, now } = this;
    const path = change.source?.path ?? "";
    const context: LedgerContext = {
      state,
      before,
      atBase,
      submission,
      rules,
      standing,
      now,
      seq: stamp.seq,
      by: stamp.by,
      recorded: effects,
      refuse: (pointer, problem) => this.object("error", path, pointer, problem),
      wait: (pointer, problem) => this.object("wait", path, pointer, problem),
      warn: (pointer, problem) => this.object("warning", path, pointer, problem),
      record: (effect) => {
        effects.push(effect);
        applyEffect(state, effect, stamp);
      },
      evaluate: (pointer, anchor, { pureMathematics } = { pureMathematics: false }): EvaluatedAnchor => {
        const result = evaluateAnchor(anchor, pointer, { change, pureMathematics }, context, (request) =>
          this.observe(request),
        );
        const id = `${change.id}.${effects.filter(({ type }) => type === "anchor").length + 1}`;
        const fault = result.fault && forLog(rules, result.fault);
        context.record({ type: "anchor", id, subject: change.subject, anchor, ...result, fault });
        return state.anchors.get(id) as EvaluatedAnchor;
      },
      replayFigure: (pointer, figure) => {
        const request = requestFor(asAnchor(figure), policyOf(before), state, (field, problem) =>
          context.refuse(pointer + field, problem),
        );
        return request && this.observe(forFigure(request, figure));
      },
      lookUp: (lookup) => this.lookUp(lookup as Lookup) as never,
      unseal: (request) => this.unseal(request),
      observeNumber: (key, take) => this.observeNumber(key, take),
    };
    return context;
  }

  private lookUp(lookup: Lookup): Answer | undefined {
    const key = lookupKey(lookup);
    const answer = own(this.observed.lookups ?? {}, key);
    if (answer)
      this.used.lookups = {
        ...this.used.lookups,
        [key]: "content" in answer ? { ...answer, content: undefined } : answer,
      };
    else this.lookups.set(key, lookup);
    return answer;
  }

  private unseal(request: UnsealRequest): Unsealed {
    const key = unsealKey(request);
    const unsealed = own(this.observed.ballots ?? {}, key);
    if (unsealed === undefined) this.sealed.set(key, request);
    else this.used.ballots = { ...this.used.ballots, [key]: unsealed };
    return unsealed ?? null;
  }

  private observe(request: ReplayRequest): Replay | undefined {
    const replay = own(this.observed.replays, request.key);
    if (replay) this.used.replays[request.key] = { ...replay, page: undefined };
    else this.needs.set(request.key, request);
    return replay;
  }
}
