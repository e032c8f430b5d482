import type { Stamp } from "../core/entry.ts";
import { countId } from "../core/state.ts";
import { applySteeringEffect, isSteeringEffect } from "./apply-steering.ts";
import type { ConveyorEffect, IdeaEffect } from "./effects.ts";
import { type ConveyorState, FRESH_REVIEW, type Idea, type Row, rowOf } from "./state.ts";
import { testsAfter } from "./tests/state.ts";

/** What a new design starts with. */
const UNTESTED = {
  tests: null,
  approvedAt: 0,
  sharedFamily: false,
  dataAskedAt: 0,
  score: null,
  hadSecondChance: false,
  accepted: null,
};

/** Records an effect. It judges nothing, so that a log reads the same under every version of the rules. */
export function applyConveyorEffect(state: ConveyorState, effect: ConveyorEffect, stamp: Stamp): void {
  const { seq } = stamp;
  if (isSteeringEffect(effect)) {
    applySteeringEffect(state, effect, stamp);
    return;
  }
  if (effect.type === "coverage") {
    state.coverage.set(effect.blocked ? "blocked" : "delivered", stamp, seq);
    return;
  }
  if (effect.type === "source") {
    const { type: _, ...source } = effect;
    state.sources.set(source.file, { ...source, landed: stamp }, seq);
    return;
  }
  if (effect.type === "reference") {
    const { type: _, ...reference } = effect;
    state.references.set(reference.key, reference, seq);
    return;
  }
  if (effect.type === "rating") {
    state.ratings.set(effect.idea, effect.rating, seq);
    return;
  }
  if (effect.type === "idea") {
    const seed = seedOf(effect.idea, effect.title, effect.dependsOn, stamp);
    state.ideas.set(effect.idea, effect.hypothesis ? { ...seed, last: { R2: stamp } } : seed, seq);
    return;
  }
  const idea = state.ideas.get(effect.idea);
  if (effect.type === "evidence") {
    state.evidence.set(effect.idea, [...(state.evidence.get(effect.idea) ?? []), ...effect.paths], seq);
    if (idea && effect.fresh) state.ideas.set(idea.id, { ...idea, freshAt: seq, needsData: false }, seq);
    return;
  }
  if (!idea) return;
  applyToFinding(state, effect, stamp);
  const changed = changesTo(idea, effect, stamp);
  if (changed) state.ideas.set(idea.id, { ...idea, ...changed }, seq);
}

function applyToFinding(state: ConveyorState, effect: IdeaEffect, stamp: Stamp): void {
  if (effect.type === "finding") {
    const { finding: id, idea, severity, gate, summary, status, anchor } = effect;
    state.findings.set(
      id,
      { id, idea, severity, gate, summary, status, anchor, closedOn: null, raised: stamp },
      stamp.seq,
    );
    countId(state, id, stamp.seq);
  } else if (effect.type === "verdict") {
    const finding = state.findings.get(effect.finding);
    const closedOn = effect.to === "dismissed" || effect.to === "resolved" ? effect.anchor : null;
    if (finding) state.findings.set(finding.id, { ...finding, status: effect.to, closedOn }, stamp.seq);
  } else if (effect.type === "referral") state.findings.update(effect.finding, stamp.seq, () => ({ isReferred: true }));
}

function changesTo(idea: Idea, effect: IdeaEffect, stamp: Stamp): Partial<Idea> | null {
  const { seq } = stamp;
  switch (effect.type) {
    case "revision":
      return { title: effect.title, dependsOn: effect.dependsOn, designAt: seq };
    case "shift":
      if (!effect.blocked)
        return {
          last: { ...idea.last, [effect.role]: stamp },
          sharedFamily: idea.sharedFamily || effect.minds === "agent",
        };
      return {
        blocked: { ...idea.blocked, [effect.role]: stamp },
        blockedDesigns: effect.role === "R3" ? [...idea.blockedDesigns, seq] : idea.blockedDesigns,
      };
    case "freeze":
      return {
        frozen: { ...stamp, sha256: effect.sha256 },
        designAt: seq,
        ownersDesign: false,
        tests: effect.withTests ? [] : null,
        blockedDesigns: [],
      };
    case "test":
    case "binding":
    case "work-verdict":
    case "result":
    case "test-status":
      return {
        tests: testsAfter(idea.tests ?? [], effect, stamp),
        approvedAt: effect.type !== "test" || idea.promoted ? idea.approvedAt : 0,
      };
    case "second-chance":
      return { hadSecondChance: true };
    case "owner":
      if (effect.did === "unblock") return { blockedDesigns: [] };
      return effect.did === "approve" ? { approvedAt: seq } : { accepted: idea.draft?.sha256 ?? null };
    case "unfreeze":
      return {
        frozen: null,
        designAt: seq,
        ownersDesign: effect.on !== "repair",
        promoted: false,
        table: [],
        panels: [],
        ...UNTESTED,
        earlierTests: idea.tests ? [...idea.earlierTests, idea.tests] : idea.earlierTests,
      };
    case "finding":
      return { findings: [...idea.findings, effect.finding] };
    case "gate":
      return {
        gates: {
          ...idea.gates,
          [effect.gate]: { status: effect.to, anchor: effect.anchor, ...(effect.tests && { tests: effect.tests }) },
        },
      };
    case "exit":
      if (effect.exit === "repair") return { repairs: idea.repairs + 1 };
      return effect.exit === "needs-data" ? { needsData: true, dataAskedAt: seq } : null;
    case "lifecycle":
      return { lifecycle: effect.to, promoted: effect.promoted, cause: effect.cause };
    case "row":
      return { table: tableAfter(idea, effect), tableAt: seq };
    case "draft": {
      const { sha256, sections, quotes, cites, figures } = effect;
      return {
        draft: { sha256, sections, quotes, ...(cites && { cites }), ...(figures && { figures }), written: stamp },
      };
    }
    case "figure": {
      const others = (idea.figures ?? []).filter(({ name }) => name !== effect.figure.name);
      return { figures: [...others, { ...effect.figure, shift: stamp }] };
    }
    case "panel":
      return { panels: [...idea.panels, effect.draft], score: effect.score };
    case "owed":
      return { owed: effect.owed };
    case "request-answer": {
      const { request, done } = effect;
      const others = idea.answers.filter((answer) => answer.request !== request);
      return { answers: [...others, { request, done, shift: stamp.id ?? "" }] };
    }
    case "review":
      return { review: effect.review };
    case "contract":
      return { contract: effect.contract };
    case "pilot":
      return { pilot: effect.pilot };
    case "verdict":
    case "referral":
    case "estimate":
    case "note":
      return null;
  }
}

function tableAfter(idea: Idea, { item, to, anchor, test }: IdeaEffect & { type: "row" }): Row[] {
  const old = rowOf(idea, item);
  if (to === "dropped") return idea.table.filter((row) => row !== old);
  const changed = { item, anchor, ...(test && { test }) };
  return old ? idea.table.map((row) => (row === old ? changed : row)) : [...idea.table, changed];
}

function seedOf(id: string, title: string, dependsOn: string[], proposed: Stamp): Idea {
  return {
    id,
    title,
    dependsOn,
    proposed,
    lifecycle: "seed",
    cause: null,
    promoted: false,
    designAt: proposed.seq,
    frozen: null,
    ownersDesign: false,
    repairs: 0,
    needsData: false,
    freshAt: 0,
    gates: {},
    findings: [],
    last: {},
    blocked: {},
    table: [],
    tableAt: 0,
    draft: null,
    panels: [],
    owed: [],
    answers: [],
    steeredAt: 0,
    review: FRESH_REVIEW,
    contract: null,
    pilot: null,
    ...UNTESTED,
    earlierTests: [],
    blockedDesigns: [],
  };
}
