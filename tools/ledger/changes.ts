import type { ConsensusEffect } from "../consensus/apply.ts";
import type { FactSchemaChange } from "../consensus/fact-schema.ts";
import type { OutcomeChange } from "../consensus/outcome.ts";
import type { SignalChange } from "../consensus/signal.ts";
import type { ConveyorChange } from "../conveyor/changes.ts";
import type { ConveyorEffect } from "../conveyor/effects.ts";
import type { AnchorEffect } from "../core/anchor.ts";
import type { Change, Entry } from "../core/entry.ts";
import type { Policy, RedactRecord, UpgradeRecord } from "../core/generated/types.ts";
import type { PersonData } from "../core/people.ts";
import type { Observed } from "../core/replay.ts";
import type { RuleContext, Standing } from "../core/rule-context.ts";
import type { Keys } from "../core/state.ts";
import type { Submission } from "../core/submission.ts";
import type { RefereeEffect } from "../referee/effects.ts";
import type { RefereeChange } from "../referee/kinds.ts";
import type { State } from "./state.ts";

export type PersonChange = Change<"person", PersonData>;
export type DepartureChange = Change<"departure", { handle: string }>;
export type PolicyChange = Change<"policy", Policy>;
export type RedactChange = Change<"redact", Omit<RedactRecord, "kind">>;
export type UpgradeChange = Change<"upgrade", Omit<UpgradeRecord, "kind">>;
/** With `lost`, the signature is that owner's, by that SSH key, and `checkpoint` is the last that the old ledger key signed. */
export type RotateChange = Change<
  "rotate",
  { key: string; ballotKey: string; signature: string; lost?: { owner: string; sshKey: string; checkpoint: string } }
>;
export type ClockChange = Change<"clock", object>;
/** A cell that was worked and produced nothing. Its attempts are in the submission's authority. */
export type NoopChange = Change<"noop", { agent: string; role: string }>;
/** A role's brief, or a file that tells git how to treat the ledger. No rule reads either. */
export type OwnersFileChange = Change<"brief" | "housekeeping">;

/** Everything that a submission can hold. */
export type LedgerChange =
  | PersonChange
  | DepartureChange
  | PolicyChange
  | RedactChange
  | UpgradeChange
  | RotateChange
  | ClockChange
  | NoopChange
  | OwnersFileChange
  | ConveyorChange
  | FactSchemaChange
  | SignalChange
  | OutcomeChange
  | RefereeChange;

/** A ledger that starts on rules 1 does not name them. */
export type Genesis = Change<"genesis", Keys & { format: number; rules?: number }>;

/** The entry that opens a transaction: all that `decide` was given, besides the changes that follow it. */
export type Opening = Change<
  "submission",
  Omit<Submission, "changes"> & {
    format: number;
    digest: string;
    standing: Standing;
    observed: Observed;
  }
>;

/** What a transaction's records caused in one subject. */
export type Consequence = Change<"consequence">;

export type Effect = AnchorEffect | ConveyorEffect | RefereeEffect | ConsensusEffect | { type: "rules"; to: number };
export type LedgerEntry = Entry<LedgerChange | Genesis | Opening | Consequence, Effect>;
export type LedgerSubmission = Submission<LedgerChange>;
export type LedgerContext = RuleContext<State, Effect>;
