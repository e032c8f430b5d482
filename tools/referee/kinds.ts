import type { FiledKind } from "../core/rule-context.ts";
import { ballotKind } from "./ballot.ts";
import { canaryKind, revealKind } from "./canary.ts";
import { challengeKind, digestKind } from "./digest.ts";
import { evidenceKind } from "./evidence.ts";
import { forecastKind } from "./forecast.ts";
import { hypothesisKind } from "./hypothesis.ts";
import { refutationKind } from "./refutation.ts";
import { metaKind, passKind, questionKind } from "./remarks.ts";
import { resolutionKind } from "./resolution.ts";
import { rulingKind } from "./ruling.ts";
import { threadKind } from "./thread.ts";
import { verificationKind } from "./verification.ts";
import { withdrawalKind } from "./withdrawal.ts";

export const REFEREE_KINDS = {
  thread: threadKind,
  hypothesis: hypothesisKind,
  evidence: evidenceKind,
  refutation: refutationKind,
  question: questionKind,
  meta: metaKind,
  ruling: rulingKind,
  verification: verificationKind,
  forecast: forecastKind,
  resolution: resolutionKind,
  digest: digestKind,
  challenge: challengeKind,
  withdrawal: withdrawalKind,
  ballot: ballotKind,
  pass: passKind,
  canary: canaryKind,
  reveal: revealKind,
};

type ChangeOf<Kind> = Kind extends FiledKind<infer _Record, infer Change, infer _Context> ? Change : never;

export type RefereeChange = ChangeOf<(typeof REFEREE_KINDS)[keyof typeof REFEREE_KINDS]>;
