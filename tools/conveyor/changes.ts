import type { Change } from "../core/entry.ts";
import type {
  ActRecord,
  Anchor,
  AnswerField,
  ChampionRecord,
  ComparisonRecord,
  CullRecord,
  HeavyRecord,
  IdeaRecord,
  ReferenceRecord,
  RescoreRecord,
  ShiftRecord,
  SourceRecord,
  SteerRecord,
} from "../core/generated/types.ts";
import { filesNamedBy, inputsOf } from "../core/inputs.ts";
import type { DraftMeasure } from "./state.ts";

export type IdeaData = Omit<IdeaRecord, "kind">;
export type ShiftData = Omit<ShiftRecord, "kind" | "handoff" | "blocked" | "asks" | "caveats" | "answers"> & {
  blocked?: true;
  /** How many. Their words stay in the file. */
  asks?: number;
  caveats?: number;
  answers?: Omit<AnswerField, "how">[];
};

export type IdeaChange = Change<"idea", IdeaData>;
export type ShiftChange = Change<"shift", ShiftData, { handoff: boolean; foundNumber: boolean }>;
export type SourceChange = Change<"source", Omit<SourceRecord, "kind">>;
export type ReferenceChange = Change<"reference", Omit<ReferenceRecord, "kind">>;
/** A file of the owner's library. Its works stay in the file. */
export type LibraryChange = Change<"library", object, { keys: string[] }>;
export type ActChange = Change<"act", Omit<ActRecord, "kind">>;
export type SteerChange = Change<"steer", Omit<SteerRecord, "kind" | "text">, { hasText: boolean }>;
export type ChampionChange = Change<"champion", Omit<ChampionRecord, "kind">>;
export type HeavyChange = Change<"heavy", Omit<HeavyRecord, "kind">>;
export type ComparisonChange = Change<"comparison", Omit<ComparisonRecord, "kind" | "reason">>;
export type RescoreChange = Change<"rescore", Omit<RescoreRecord, "kind" | "reason">>;
export type CullChange = Change<"cull", Omit<CullRecord, "kind" | "reason">>;
/** A new text of `idea.md`. `proposer` is the file's `agent`: the writer is the shift's agent, or an owner. */
export type RevisionChange = Change<"revision", { proposer: string; title: string; dependsOn: string[] }>;
export type DraftChange = Change<"draft", object, DraftMeasure>;
export type CoverageChange = Change<"coverage">;
export type EvidenceChange = Change<"evidence-file", object, { bytes: number }>;

export type LivingChange = RevisionChange | DraftChange | CoverageChange;
export type PortfolioChange = ComparisonChange | RescoreChange | CullChange;
export type ConveyorChange =
  | IdeaChange
  | ShiftChange
  | SourceChange
  | ReferenceChange
  | LibraryChange
  | ActChange
  | SteerChange
  | ChampionChange
  | HeavyChange
  | PortfolioChange
  | LivingChange
  | EvidenceChange;

function anchorsIn({ findings = [], rulings = [], gates = [], feasibility = [] }: ShiftData): Anchor[] {
  return [...findings, ...rulings, ...gates, ...feasibility].flatMap(({ anchor }) => anchor ?? []);
}

/** The ledger's files that a shift names in its anchors, tests, results, verdicts and figures. */
export function filesNamedIn(shift: ShiftData): string[] {
  const { tests = [], results = [], rulings = [], figures = [] } = shift;
  return [
    ...anchorsIn(shift).flatMap(filesNamedBy),
    ...tests.flatMap((test) => [...inputsOf(test).map(({ name }) => name), test.control?.with ?? []].flat()),
    ...figures.flatMap((figure) => [figure.code, ...inputsOf(figure).map(({ name }) => name)]),
    ...[...results, ...rulings].flatMap(({ code, uses = [] }) => [code ?? [], uses].flat()),
  ];
}
