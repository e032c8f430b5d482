// A run with nothing left to start does not end while the only thing in its way is a provider that is busy.
import { setTimeout as sleep } from "node:timers/promises";
import { own } from "../core/json.ts";
import type { State } from "../ledger/state.ts";
import { type PlanOptions, plan } from "../planner/plan.ts";
import { withoutRest } from "../planner/run-state.ts";
import type { LeasingContext } from "./leasing-context.ts";
import type { Watching } from "./work-context.ts";

/** In seconds. */
const LONGEST_WAIT = 3600;

/** Waits out the first rest for a busy provider whose end would let a cell start. Gives whether there was one. */
export async function waitForBusyEngine(
  context: LeasingContext,
  planning: (state: State) => PlanOptions,
  { signal, onEvent }: Watching,
): Promise<boolean> {
  const [run, now] = [context.runRef.lastSeen(), context.now()];
  const rests = Object.entries(run.rests)
    .filter(([, { failure }]) => failure === "busy")
    .map(([name, { until }]) => ({ name, until, seconds: Math.max(0, (Date.parse(until) - Date.parse(now)) / 1000) }))
    .filter(({ seconds }) => seconds <= LONGEST_WAIT)
    .sort((a, b) => a.seconds - b.seconds);
  const first = await context.withLedger(({ state }) =>
    rests.find(({ name }) =>
      plan(state, withoutRest(run, name), now, planning(state)).cells.some(({ engine }) => engine),
    ),
  );
  if (!first) return false;
  const { name, until, seconds } = first;
  onEvent?.({ type: "notice", message: `The run waits ${Math.ceil(seconds)} s for ${name}, whose provider is busy.` });
  await sleep(seconds * 1000, undefined, { signal }).catch(() => undefined);
  if (signal?.aborted) return false;
  // The run's clock may be one that stands still.
  await context.runRef.update((latest) =>
    own(latest.rests, name)?.until === until ? withoutRest(latest, name) : latest,
  );
  return true;
}
