// The library. Whatever is not exported here may change in any release.

export { type Verification, type VerifyOptions, verify } from "./audit/verify.ts";
export type { ConsensusEvent } from "./consensus/events.ts";
export {
  Constrainer,
  type ConstrainerOptions,
  type Ingested,
  type Resolver,
  type SignalInput,
} from "./consensus/in-memory.ts";
export type { Decision, Signal } from "./consensus/state.ts";
export { type Diagnostic, GatebookError, type Problem } from "./core/diagnostic.ts";
export type { Policy } from "./core/generated/types.ts";
export { policyOf } from "./core/state.ts";
export type { Authority } from "./core/submission.ts";
export { type Exported, type ExportOptions, exportDraft } from "./exporter/export-draft.ts";
export { type Imported, type ImportOptions, importIdeas } from "./importer/import.ts";
export type { LedgerEntry } from "./ledger/changes.ts";
export type { Offer, OfferedFile } from "./ledger/offer.ts";
export type { State } from "./ledger/state.ts";
export { checkThreadRecord, type ThreadRecord } from "./log/thread-record.ts";
export { type Assignment, type Pack, packOf } from "./packs/pack.ts";
export type { Cell } from "./planner/cell.ts";
export { type Plan, type PlanOptions, plan } from "./planner/plan.ts";
export { EMPTY_RUN, type RunState } from "./planner/run-state.ts";
export { type BuiltSite, buildSite, type SiteOptions } from "./publisher/build.ts";
export { type ServedSite, type ServeOptions, serveSite } from "./publisher/serve.ts";
export { type ChampionStatus, championStatuses } from "./report/champions.ts";
export { type HistoryQuery, type HistoryRow, historyOf } from "./report/history.ts";
export { type Metrics, metricsOf } from "./report/metrics.ts";
export { type Operations, operationsOf } from "./report/operations.ts";
export { type Status, statusOf } from "./report/status.ts";
export { type TrustTable, trustTableOf } from "./report/trust.ts";
export { type Explanation, explain } from "./report/why.ts";
export { type RunOptions, type RunReport, run } from "./runner/run.ts";
export type { RunEvent, Worked } from "./runner/work-context.ts";
export { type Initialised, type InitOptions, init } from "./setup/init.ts";
export { USUAL_ODDS } from "./simulator/assumptions.ts";
export { compare as simulate, type Experiment, type Summary } from "./simulator/compare.ts";
export { type Ledger, openLedger } from "./store/open.ts";
export { type SubscribeOptions, subscribe } from "./store/subscribe.ts";
export { threadRecorder } from "./store/thread-record.ts";
export { check } from "./writer/check.ts";
export type { Reduction, Result } from "./writer/results.ts";
export { type ReduceOptions, Writer } from "./writer/writer.ts";
