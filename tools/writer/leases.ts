// No rule reads a lease, so the reducer looks at them before `decide`.
import type { Diagnostic } from "../core/diagnostic.ts";
import { isBefore } from "../core/time.ts";
import type { LedgerSubmission } from "../ledger/changes.ts";
import type { RunState } from "../planner/run-state.ts";
import { fromRoot } from "../store/log-files.ts";

/** A shift waits while another agent holds its cell. The run state is asked for only if there is a shift. */
export function leasesInTheWay({ changes }: LedgerSubmission, runState: () => RunState, now: string): Diagnostic[] {
  const shifts = changes.filter((change) => change.kind === "shift");
  const leases = shifts.length > 0 ? runState().leases.filter(({ until }) => isBefore(now, until)) : [];
  return shifts.flatMap(({ subject, data, source }) => {
    const lease = leases.find((each) => each.subject === subject && each.role === data.role);
    if (!lease || lease.agent === data.agent) return [];
    return {
      rule: "leased",
      level: "wait",
      file: fromRoot(source?.path ?? ""),
      line: 1,
      message: `${data.role} on ${subject} is leased to ${lease.agent} until ${lease.until}`,
      mend: "Reduce it again when that work has landed or the lease has ended.",
    };
  });
}
