// A simulated worker: what each role hands in, by the throw of the dice.
import { liveSeeds } from "../conveyor/cells.ts";
import { draftPath, type Idea, ideaPath, rowOf } from "../conveyor/state.ts";
import type { Anchor, ShiftRecord } from "../core/generated/types.ts";
import { policyOf, rulesOf } from "../core/state.ts";
import type { LedgerChange } from "../ledger/changes.ts";
import type { Cell } from "../planner/cell.ts";
import type { AnyRecord } from "../records/record.ts";
import { type Dice, diceFor, IDEAS_A_SEARCH, type Odds, USUAL_ODDS } from "./assumptions.ts";
import { ANCHORS, type Lab } from "./lab.ts";
import { simulatedRuling } from "./ruling.ts";
import { testedRuling } from "./tested-ruling.ts";
import { happens, newTests, owedResults, ownTest } from "./tests.ts";

export interface Job {
  lab: Lab;
  cell: Pick<Cell, "subject" | "role" | "record">;
  agent: string;
  dice: Dice;
  odds: Odds;
}

/** The files that a role writes, and the fields that it adds to its record. */
type Skill = (job: Job, idea: Idea) => { files?: LedgerChange[]; fields?: object };

const [anchor] = ANCHORS;
const ROWS = ["Exposure", "Visibility"];
const HANDOFF = { done: "Simulated", found: "1", next: "Simulated" };

const revise: Skill = ({ lab }, { id, title, dependsOn, proposed }) => ({
  files: [lab.file(ideaPath(id), { proposer: proposed.by?.agent, title, dependsOn })],
});

const SKILLS: Record<string, Skill> = {
  R0: ({ lab, agent }) => {
    const room = policyOf(lab.state).conveyor.seedCap - liveSeeds(lab.state);
    return { files: [lab.file("coverage.md"), ...lab.ideas(Math.min(IDEAS_A_SEARCH, room), agent)] };
  },
  M0: ({ lab }, { id }) => ({ files: [lab.evidence(`evidence/${id}/simulated-${lab.state.size}`)] }),
  R2: revise,
  R3: revise,
  L: (job) => attack(job, job.odds.reading),
  R4: (job) => attack(job, job.odds.attack),
  R5: (job, idea) => ({ fields: simulatedRuling(job, idea) }),
  "R6-lite": () => ({}),
  R6: ({ dice, odds }, idea) => {
    const items = idea.table.length ? idea.table.map(({ item }) => item) : ROWS;
    const open = items.filter((item) => !rowOf(idea, item)?.anchor);
    return { fields: { feasibility: open.map((item) => (dice(item) < odds.row ? { item, anchor } : { item })) } };
  },
  R7: ({ lab, dice, odds }, { id }) => {
    const todo = dice("draft") >= odds.draft;
    const sections = policyOf(lab.state).sections.map((heading) => ({ heading, written: true, todo }));
    return { files: [lab.file(draftPath(id), {}, { sections, quotes: [] })] };
  },
  R8: (job) => attack(job, job.odds.reading),
  comparison: ({ cell, dice }) => ({
    fields: { winner: (cell.record.ideas as string[])[Number(dice("winner") < 0.5)] },
  }),
  rescore: ({ dice }) => ({ fields: { score: Math.round(dice("score") * 10) } }),
  cull: () => ({ fields: { advice: "park" } }),
};

/** What differs under rules with tests. */
const SKILLS_WITH_TESTS: Record<string, Skill> = {
  R3: (job, idea) => ({ ...revise(job, idea), fields: newTests(job, idea) }),
  L: (job, idea) => attack(job, job.odds.reading, () => ownTest(job, idea)),
  R4(job, idea) {
    const failed = idea.tests?.find(({ status }) => status === "failed");
    const { fields } = attack(job, job.odds.attack, () =>
      failed ? { kind: "missed", test: failed.name } : ownTest(job, idea),
    );
    return { fields: { ...fields, results: owedResults(job, idea) } };
  },
  "R4-lite": (job, idea) => ({ fields: { results: owedResults(job, idea) } }),
  R5: (job, idea) => ({ fields: testedRuling(job, idea) }),
  R6(job, idea) {
    const frozen = newTests(job, idea);
    const items = new Set([
      ...(idea.table.length ? idea.table.map(({ item }) => item) : ROWS),
      ...(policyOf(job.lab.state).rows ?? []),
    ]);
    const open = [...items].filter((item) => !rowOf(idea, item)?.anchor && !rowOf(idea, item)?.test);
    const feasibility = open.map((item, index) => {
      const test = frozen.tests[index]?.name;
      if (test) return { item, test };
      return job.dice(item) < job.odds.row ? { item, anchor: ownTest(job, idea) } : { item };
    });
    return { fields: { ...frozen, feasibility } };
  },
  R8(job, idea) {
    const score = happens(job, "lowScore") ? Math.max(0, policyOf(job.lab.state).conveyor.minScore - 1) : 10;
    return { fields: { ...attack(job, job.odds.reading, () => ownTest(job, idea)).fields, score } };
  },
};

export function canSimulate({ role }: { role: string }): boolean {
  return Object.hasOwn(SKILLS, role) || Object.hasOwn(SKILLS_WITH_TESTS, role);
}

export function simulatedWork(job: Job): LedgerChange[] {
  const { lab, cell, agent } = job;
  const skill = (rulesOf(lab.state).tests && SKILLS_WITH_TESTS[cell.role]) || SKILLS[cell.role];
  // R0 and portfolio work have no idea, and do not look at one.
  const { files = [], fields } = skill?.(job, lab.state.ideas.get(cell.subject) as Idea) ?? {};
  const words = cell.record.kind === "shift" ? { handoff: HANDOFF } : { reason: "Simulated" };
  return [...files, lab.record({ ...cell.record, agent, ...words, ...fields } as AnyRecord)];
}

/** Takes a lab's first seeds through R2 and R3 in no time, so that all three departments start with work. */
export function freezeDesigns(lab: Lab, count: number): void {
  const agent = policyOf(lab.state).engines[0]?.agent ?? "";
  for (const { id } of lab.state.ideas.values().slice(0, count)) {
    for (const role of ["M0", "R2", "R3"]) {
      const cell = { subject: id, role, record: { kind: "shift", idea: id, role } };
      const changes = simulatedWork({ lab, cell, agent, dice: diceFor(id), odds: USUAL_ODDS });
      lab.submit(changes, { via: "working-tree" }, lab.state.at);
    }
  }
}

function attack(
  { dice, odds }: Job,
  chance: number,
  anchorOf = (): Anchor | undefined => anchor,
): { fields?: Pick<ShiftRecord, "findings"> } {
  if (dice("finding") >= chance) return {};
  const severity = dice("severity") < odds.fatal ? "FATAL" : "REFRAME";
  return { fields: { findings: [{ severity, summary: "Simulated", anchor: anchorOf() }] } };
}
