// The one table of what a submission can hold. A new kind of record adds its schema, its file and a row here.

import { decideFactSchema } from "../consensus/fact-schema.ts";
import { outcomeKind } from "../consensus/outcome.ts";
import { signalKind } from "../consensus/signal.ts";
import { actKind } from "../conveyor/act.ts";
import { championKind } from "../conveyor/champion.ts";
import { comparisonKind } from "../conveyor/comparison.ts";
import { cullKind } from "../conveyor/cull.ts";
import { decideLooseEvidence } from "../conveyor/evidence.ts";
import { heavyKind } from "../conveyor/heavy.ts";
import { ideaKind } from "../conveyor/idea.ts";
import { referenceKind } from "../conveyor/library.ts";
import { decideLivingFile } from "../conveyor/living.ts";
import { rescoreKind } from "../conveyor/rescore.ts";
import { shiftKind } from "../conveyor/shift.ts";
import { sourceKind } from "../conveyor/source.ts";
import { steerKind } from "../conveyor/steer.ts";
import type { FiledKind } from "../core/rule-context.ts";
import { refuseAsTooNew } from "../core/rule-context.ts";
import type { AnyRecord } from "../records/record.ts";
import { REFEREE_KINDS } from "../referee/kinds.ts";
import type { LedgerChange, LedgerContext } from "./changes.ts";
import { decideClock } from "./clock.ts";
import { decideNoop } from "./noop.ts";
import { decidePolicy, demandOwner } from "./owners-file.ts";
import { decideDeparture, decidePerson } from "./person.ts";
import { redactKind } from "./redact.ts";
import { decideRotation } from "./rotate.ts";
import { upgradeKind } from "./upgrade.ts";

/** Records that arrive in the inbox. */
const FILED = {
  idea: ideaKind,
  shift: shiftKind,
  act: actKind,
  steer: steerKind,
  champion: championKind,
  heavy: heavyKind,
  comparison: comparisonKind,
  rescore: rescoreKind,
  cull: cullKind,
  source: sourceKind,
  reference: referenceKind,
  redact: redactKind,
  upgrade: upgradeKind,
  signal: signalKind,
  outcome: outcomeKind,
  ...REFEREE_KINDS,
};

type Rules = {
  [Kind in Exclude<LedgerChange["kind"], keyof typeof FILED>]: (
    change: LedgerChange & { kind: Kind },
    context: LedgerContext,
  ) => void;
};

/** Files that stay where they are written, and changes with no file. */
const IN_PLACE: Rules = {
  person: decidePerson,
  departure: decideDeparture,
  policy: decidePolicy,
  rotate: decideRotation,
  clock: decideClock,
  noop: decideNoop,
  brief: (_, context) => demandOwner("change a brief", context),
  housekeeping: (_, context) => demandOwner("change this file", context),
  library(_, context) {
    if (!context.rules.references) refuseAsTooNew("", "a library", context);
    demandOwner("change the library", context);
  },
  "fact-schema"(change, context) {
    demandOwner("add a fact schema", context);
    decideFactSchema(change, context);
  },
  "evidence-file": decideLooseEvidence,
  coverage: decideLivingFile,
  revision: decideLivingFile,
  draft: decideLivingFile,
};

export type AnyFiledKind = FiledKind<AnyRecord, LedgerChange, LedgerContext>;

export function filedKindOf(kind: string): AnyFiledKind | undefined {
  return Object.hasOwn(FILED, kind) ? (FILED[kind as keyof typeof FILED] as AnyFiledKind) : undefined;
}

export function decideChange(change: LedgerChange, context: LedgerContext): void {
  const filed = filedKindOf(change.kind);
  if (filed) filed.decide(change, context);
  else (IN_PLACE[change.kind as keyof Rules] as AnyFiledKind["decide"])(change, context);
}
