import type { Failure } from "../core/work.ts";

/** How an attempt ends. */
export interface Outcome {
  said: string;
  failure?: Failure;
  cutOff?: "money";
}

/** Ends the attempt from wherever it is thrown. */
export class Stop extends Error {
  constructor(readonly outcome: Outcome) {
    super(outcome.said);
  }
}

export function failed(kind: Failure["kind"], said: string, seconds?: number): Stop {
  return new Stop({ said, failure: { kind, ...(seconds !== undefined && { seconds: Math.ceil(seconds) }) } });
}
