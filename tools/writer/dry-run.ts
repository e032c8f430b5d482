import type { RunState } from "../planner/run-state.ts";
import { lastSeenRun } from "../store/run-ref.ts";
import { Landing } from "./landing.ts";

/** A landing that is never published, as `check` makes one. It has no key, signs nothing and calls no embedder. */
export class DryRun extends Landing {
  protected readonly embed = undefined;

  protected ballotKeys(): string[] {
    return [];
  }

  /** The leases that this clone last saw, since it does not fetch. */
  protected runState(): RunState {
    return lastSeenRun(this.repository);
  }

  protected generatedFiles(): Iterable<readonly [string, string]> {
    return [];
  }

  revertNotice(source: string): string {
    return `${source} would be reverted under ledger/.`;
  }
}
