// The one table of what a submission can hold. A new kind of record adds its schema, its file and a row here.

import { hearFactSchema } from "../consensus/fact-schema.ts";
import { outcomeKind } from "../consensus/outcome.ts";
import { signalKind } from "../consensus/signal.ts";
import { actKind } from "../conveyor/act.ts";
import { championKind } from "../conveyor/champion.ts";
import { comparisonKind } from "../conveyor/comparison.ts";
import { cullKind } from "../conveyor/cull.ts";
import { hearLooseEvidence } from "../conveyor/evidence.ts";
import { heavyKind } from "../conveyor/heavy.ts";
import { ideaKind } from "../conveyor/idea.ts";
import { hearLivingFile } from "../conveyor/living.ts";
import { rescoreKind } from "../conveyor/rescore.ts";
import { shiftKind } from "../conveyor/shift.ts";
import type { FiledKind } from "../core/hearing.ts";
import type { AnyRecord } from "../records/record.ts";
import { REFEREE_KINDS } from "../referee/kinds.ts";
import type { LedgerChange, LedgerHearing } from "./changes.ts";
import { hearNoop } from "./noop.ts";
import { demandOwner, hearPolicy } from "./owners-file.ts";
import { hearDeparture, hearPerson } from "./person.ts";
import { redactKind } from "./redact.ts";
import { hearRotation } from "./rotate.ts";

/** Records that arrive in the inbox. */
const FILED = {
  idea: ideaKind,
  shift: shiftKind,
  act: actKind,
  champion: championKind,
  heavy: heavyKind,
  comparison: comparisonKind,
  rescore: rescoreKind,
  cull: cullKind,
  redact: redactKind,
  signal: signalKind,
  outcome: outcomeKind,
  ...REFEREE_KINDS,
};

type Rules = {
  [Kind in Exclude<LedgerChange["kind"], keyof typeof FILED>]: (
    change: LedgerChange & { kind: Kind },
    hearing: LedgerHearing,
  ) => void;
};

/** Files that stay where they are written, and changes with no file. */
const IN_PLACE: Rules = {
  person: hearPerson,
  departure: hearDeparture,
  policy: hearPolicy,
  rotate: hearRotation,
  noop: hearNoop,
  brief: (_, hearing) => demandOwner("change a brief", hearing),
  housekeeping: (_, hearing) => demandOwner("change this file", hearing),
  "fact-schema"(change, hearing) {
    demandOwner("add a fact schema", hearing);
    hearFactSchema(change, hearing);
  },
  "evidence-file": hearLooseEvidence,
  coverage: hearLivingFile,
  revision: hearLivingFile,
  draft: hearLivingFile,
};

export type AnyFiledKind = FiledKind<AnyRecord, LedgerChange, LedgerHearing>;

export function filedKindOf(kind: string): AnyFiledKind | undefined {
  return Object.hasOwn(FILED, kind) ? (FILED[kind as keyof typeof FILED] as AnyFiledKind) : undefined;
}

export function hear(change: LedgerChange, hearing: LedgerHearing): void {
  const filed = filedKindOf(change.kind);
  if (filed) filed.hear(change, hearing);
  else (IN_PLACE[change.kind as keyof Rules] as AnyFiledKind["hear"])(change, hearing);
}
