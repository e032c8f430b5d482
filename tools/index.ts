// The library. Whatever is not exported here may change in any release.
export { type Diagnostic, GatebookError, type Problem } from "./core/diagnostic.ts";
export type { Policy } from "./core/generated/types.ts";
export { policyOf } from "./core/state.ts";
export type { Authority } from "./core/submission.ts";
export type { LedgerEntry } from "./ledger/changes.ts";
export type { Offer, OfferedFile } from "./ledger/offer.ts";
export type { State } from "./ledger/state.ts";
export { type Assignment, type Pack, packOf } from "./planner/pack.ts";
export { check } from "./reducer/check.ts";
export { type Initialised, type InitOptions, init } from "./reducer/init.ts";
export { type Ledger, openLedger } from "./reducer/open.ts";
export type { Reduction, Result } from "./reducer/results.ts";
export { type Verification, type VerifyOptions, verify } from "./reducer/verify/verify.ts";
export { type ReduceOptions, Writer } from "./reducer/writer.ts";
export type { RunEvent, Worked } from "./runner/desk.ts";
export { type RunOptions, type RunReport, run } from "./runner/run.ts";
