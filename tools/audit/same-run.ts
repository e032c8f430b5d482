// Whether a run that the host logged and the same run here agree.
import type { LoggedRun } from "../core/replay.ts";
import { FIRST_RULES, type RuleSet } from "../core/rule-sets.ts";
import { canonicalJson } from "../log/canonical-json.ts";

/** `timed`: they differ, but only as two honest machines may, since a clock ended one of them. */
export type Agreement = "same" | "timed" | "different";

/**
 * What limited the host's run. Rules 1 is older than the count of steps, so its JavaScript may have had either limit,
 * and a run that finished does not say which.
 */
export type HostLimit = "steps" | "steps or clock" | "clock";

export function hostLimitOf(isJavaScript: boolean, rules: RuleSet): HostLimit {
  if (!isJavaScript) return "clock";
  return rules === FIRST_RULES ? "steps or clock" : "steps";
}

/** Whether the log says that a clock ended the run, where a clock could have. */
export function endedByClock(logged: LoggedRun, limit: HostLimit): boolean {
  return logged.ended === "time" && logged.counted !== "steps" && limit !== "steps";
}

export function agreementOf(logged: LoggedRun, here: LoggedRun, limit: HostLimit): Agreement {
  if (endedByClock(logged, limit)) return here.ended === "time" ? "same" : "timed";
  if (withoutWords(logged) === withoutWords(here)) return "same";
  return here.ended === "time" && logged.ended !== "time" && limit !== "steps" ? "timed" : "different";
}

/** What a sandbox says of a run that failed may be reworded by any release, so only the way it ended is compared. */
function withoutWords(run: LoggedRun): string {
  return canonicalJson(run.ended === "printed" ? run : { ...run, message: "" });
}
