import { type Failure, stopsEngine } from "../core/work.ts";
import type { Rest } from "./run-state.ts";

export const FAILURES_IN_WORDS: Record<Failure["kind"], string> = {
  key: "its provider refuses its key or sign-in",
  balance: "its provider's balance is empty",
  setup: "its provider refuses its model or its settings",
  quota: "its quota is used up",
  busy: "its provider is busy or out of reach",
};

export function restInWords({ until, after, failure }: Rest): string {
  const unexplained = after === "rate-limit" ? "it met a usage limit" : "it ended early with no work";
  const why = failure ? FAILURES_IN_WORDS[failure] : unexplained;
  return stopsEngine(failure) ? `is stopped: ${why}` : `rests until ${until}: ${why}`;
}

export function mendOfRest({ failure }: Rest): string {
  return `${stopsEngine(failure) ? "Once that is mended, " : ""}\`gatebook run --wake\` starts it again.`;
}
