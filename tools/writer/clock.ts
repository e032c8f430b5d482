import { policyOf } from "../core/state.ts";
import { CLOCK_CHANGE } from "../ledger/clock.ts";
import { withoutFuture } from "../planner/run-state.ts";
import { openRepository } from "../store/branch.ts";
import { clockBehind, now } from "../store/clock.ts";
import { trustClock } from "../store/clock-jump.ts";
import { RunRef } from "../store/run-ref.ts";
import { hostOffer } from "./host-offer.ts";
import type { Reduction } from "./results.ts";
import { Writer } from "./writer.ts";

/** Takes this machine's clock as right. Where the log is ahead of it, an entry sets the log's time back. */
export async function trustThisClock(dir: string): Promise<Reduction | undefined> {
  const repository = openRepository(dir);
  trustClock(repository);
  const writer = new Writer(dir);
  const state = await writer.refresh();
  if (clockBehind(state.at, now()).length === 0) return undefined;
  const { submission, size } = await writer.land({ ...hostOffer("clock", state, {}), fileless: [CLOCK_CHANGE] });
  if (submission.result === "landed")
    await new RunRef(repository, policyOf(state).branch).update((run) => withoutFuture(run, now()));
  return { submissions: [submission], notices: [], size };
}
