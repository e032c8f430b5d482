// What each kind of cell is given. A new kind of cell adds a row to CONTENTS, and the runner needs no change.

import { blankShift } from "../conveyor/blank.ts";
import { libraryFiles } from "../conveyor/library.ts";
import { type IdeaRole, ROLES } from "../conveyor/roles.ts";
import { draftPath, type Idea, ideaOf, ideaPath } from "../conveyor/state.ts";
import type { TurnRole } from "../core/generated/types.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { authorOf } from "../core/people.ts";
import { rulesOf } from "../core/state.ts";
import type { State } from "../ledger/state.ts";
import type { Cell } from "../planner/cell.ts";
import { draftingSection, figuresSection } from "./drafting.ts";
import { evidenceFor, lastRecords, recordPath, recordsOf } from "./files.ts";
import { librarySection } from "./library.ts";
import { sandboxSection, sourcesSection } from "./sandbox.ts";
import {
  doubtsSection,
  draftSection,
  findingsSection,
  handoffsSection,
  ideaSection,
  ideasSection,
  killedSection,
  numbersSection,
  owedSection,
  standingSection,
  tableSection,
} from "./sections.ts";
import { signalContents } from "./signal.ts";
import { evidenceSection, fileSection, type PackSources, textOf } from "./sources.ts";
import { answersSection, caveatsSection, questionsSection, steeringFiles } from "./steering.ts";
import { earlierTestsSection, owedResultsSection, quotesSection, testsSection } from "./tests.ts";
import { turnContents } from "./turn.ts";
import { withheldFrom } from "./withheld.ts";

/** A cell, and the agent who is to work it. */
export interface Assignment extends Pick<Cell, "subject" | "role" | "lane" | "reads" | "task" | "record"> {
  agent: string;
  /** How long its engine may run. */
  minutes?: number;
  /** The names of the runtimes that have no sandbox on its machine. */
  unavailable?: readonly string[];
}

/** All that can be said of a cell from the state alone. Paths are under `ledger/`. */
export interface PackContents {
  /** The file of its brief. */
  brief: string;
  /** The record to fill in. */
  record: string;
  /** What it may write besides its record. */
  writes: string[];
  /** The files of its scratch copy, which are all that `sections` may read. Some may not exist. */
  files: string[];
  /** It must not see what others answered, so its copy has no log. */
  blind?: true;
  sections(sources: PackSources): string[];
}

type ContentsMaker = (state: State, cell: Assignment) => PackContents;

const CONTENTS: Record<string, ContentsMaker> = {
  R0: coverageContents,
  R1: signalContents,
  comparison: portfolioContents("winner"),
  rescore: portfolioContents("score"),
  cull: portfolioContents("advice"),
};

export function contentsOf(state: State, cell: Assignment): PackContents {
  const thread = state.threads.get(cell.subject);
  if (thread) return turnContents(state, thread, cell.role as TurnRole, cell.agent, String(cell.record.at ?? state.at));
  return (CONTENTS[cell.role] ?? shiftContents)(state, cell);
}

function shiftContents(state: State, cell: Assignment): PackContents {
  const idea = ideaOf(state, cell.subject);
  const role = cell.role as IdeaRole;
  const { writes, department } = ROLES[role];
  const by = authorOf(state, cell.agent);
  const withheld = by && withheldFrom(state, idea, role, by);
  const isGiven = (path: string): boolean => !withheld?.files.has(path);
  const evidence = evidenceFor(state, idea).filter(isGiven);
  const seesFigures = (writes === "draft" || role === "R8") && !withheld;
  const hasTests = rulesOf(state).tests;
  return {
    brief: `roles/${role}.md`,
    record: withGiven(blankShift(cell.agent, idea.id, role, state), cell),
    writes: [...livingFiles(idea, writes), `evidence/${idea.id}/`, ...(hasTests ? ["inbox/"] : [])],
    files: [
      "ledger.yaml",
      "coverage.md",
      ...libraryFiles(state).map(({ path }) => path),
      ...(role === "R2" ? ["GRAVEYARD.md"] : []),
      ...[...recordsOf(state, idea), ...steeringFiles(state, idea.id)].filter(isGiven),
      ...evidence,
      ...(seesFigures ? (idea.figures ?? []).map(({ rows }) => rows) : []),
    ],
    sections: (sources) => [
      sandboxSection(sources),
      hasTests ? sourcesSection(cell.agent, idea) : "",
      ["R3", "L", "R7", "R8"].includes(role) ? librarySection(sources, cell.agent, idea) : "",
      writes === "draft" ? draftingSection(state, idea) : "",
      by ? owedResultsSection(state, idea, role, by, withheld) : "",
      standingSection(sources, idea),
      ideaSection(sources, idea),
      testsSection(state, idea, withheld),
      earlierTestsSection(state, idea, withheld),
      department === "evidence" ? "" : draftSection(sources, idea, { withValues: !withheld }),
      role === "R8" && !withheld ? numbersSection(sources, idea) : "",
      handoffsSection(sources, idea.id, withheld),
      caveatsSection(sources, idea.id),
      questionsSection(sources, idea.id),
      findingsSection(sources, idea, withheld),
      doubtsSection(sources, idea, withheld),
      tableSection(sources, idea, withheld),
      writes === "draft" ? quotesSection(state, idea) : "",
      seesFigures ? figuresSection(idea) : "",
      owedSection(sources, idea, withheld),
      role === "R7" || role === "R8" ? answersSection(sources, idea) : "",
      evidenceSection(sources, evidence),
      role === "R2" ? killedSection(sources, textOf(sources, ideaPath(idea.id))) : "",
    ],
  };
}

function coverageContents(state: State, { agent }: Assignment): PackContents {
  const shifts = lastRecords(state, LEDGER_SUBJECT, "shift", 5).flatMap((id) => recordPath(state, id));
  const evidence = evidenceFor(state);
  return {
    brief: "roles/R0.md",
    record: blankShift(agent, undefined, "R0", state),
    writes: ["coverage.md", "inbox/", "evidence/"],
    files: [
      "ledger.yaml",
      "coverage.md",
      "README.md",
      "GRAVEYARD.md",
      ...shifts,
      ...steeringFiles(state, LEDGER_SUBJECT),
      ...evidence,
    ],
    sections: (sources) => [
      fileSection(sources, "What has been searched", "coverage.md", 12_000),
      handoffsSection(sources, LEDGER_SUBJECT),
      caveatsSection(sources, LEDGER_SUBJECT),
      questionsSection(sources, LEDGER_SUBJECT),
      ideasSection(sources),
      killedSection(sources, textOf(sources, "coverage.md")),
      evidenceSection(sources, evidence),
    ],
  };
}

/** Portfolio work weighs the ideas that it reads, and gives a `verdict` with its reason. */
function portfolioContents(verdict: string): ContentsMaker {
  return (state, { role, agent, reads, record }) => {
    const ideas = reads.map((id) => ideaOf(state, id));
    const fields = Object.entries(record).filter(([key]) => key !== "kind");
    return {
      brief: `roles/${role}.md`,
      record: `---\nkind: ${role}\nagent: ${agent}\n${asYaml(fields)}${verdict}:\nreason:\n---\n`,
      writes: [],
      files: ["ledger.yaml", ...ideas.flatMap((idea) => recordsOf(state, idea))],
      sections: (sources) =>
        ideas.flatMap((idea) => [
          ideaSection(sources, idea, 8000),
          standingSection(sources, idea),
          findingsSection(sources, idea),
          doubtsSection(sources, idea),
          handoffsSection(sources, idea.id),
        ]),
    };
  };
}

function livingFiles({ id }: Idea, writes: string | undefined): string[] {
  return writes === "revision" ? [ideaPath(id)] : writes === "draft" ? [draftPath(id)] : [];
}

/** Adds the fields that the planner has filled in, such as the milestone that a champion's shift serves. */
function withGiven(blank: string, { record }: Assignment): string {
  const given = Object.entries(record).filter(([key]) => !blank.includes(`\n${key}:`));
  const fields = asYaml(given).replace(
    /^serves:/m,
    "# The owners' milestone that this shift works towards. Keep it.\n$&",
  );
  return blank.replace(/^role: .*\n/m, (line) => line + fields);
}

function asYaml(fields: [string, unknown][]): string {
  return fields.map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`).join("");
}
