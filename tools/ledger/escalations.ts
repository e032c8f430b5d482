// The bridge from the constrainer to the conveyor: a decision that escalates becomes a request that R1 can answer.
import type { ConsensusEffect } from "../consensus/apply.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import type { State } from "./state.ts";

export function passRequestsToConveyor({ requests, decisions }: State, effect: ConsensusEffect, seq: number): void {
  if (effect.type === "fact-schema") requests.set(LEDGER_SUBJECT, requests.get(LEDGER_SUBJECT) ?? [], seq);
  if (effect.type !== "decision") return;
  for (const earlier of decisions.pick(effect.supersedes)) {
    for (const row of earlier.request?.rows ?? []) {
      const stillOpen = requests.get(row)?.filter(({ decision }) => decision !== earlier.id);
      requests.set(row, stillOpen, seq);
    }
  }
  const { request } = effect.run;
  if (!request) return;
  for (const row of request.rows)
    requests.set(row, [...(requests.get(row) ?? []), { ...request, decision: effect.id }], seq);
}
