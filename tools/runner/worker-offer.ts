// How a worker's cell is put to the reducer, by a local runner and by a batch alike.
import type { AttemptEnding, Work } from "../core/work.ts";
import { noopChange } from "../ledger/noop.ts";
import type { Offer } from "../ledger/offer.ts";
import type { State } from "../ledger/state.ts";

type Worker = Record<"agent" | "subject" | "role", string>;

/** Time that was spent for nothing goes into the log too, where the metrics and the trust table find it. */
export const LOGGED_AS_NOOP: readonly AttemptEnding[] = ["noop", "timeout", "refused"];

export function offerHeaderOf({ agent, subject, role }: Worker, work?: Work): Pick<Offer, "source" | "authority"> {
  return {
    source: `${agent}: ${role} on ${subject}`,
    authority: { via: "worker", agent, subject, role, ...(work && { work }) },
  };
}

export function noopOffer(state: State, worker: Worker, work: Work): Offer {
  const fileless = [noopChange(state, worker)];
  return { ...offerHeaderOf(worker, work), base: state.size, changes: [], outside: [], fileless };
}
