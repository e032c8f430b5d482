import { keysOf } from "../core/state.ts";
import type { Offer } from "../ledger/offer.ts";
import type { State } from "../ledger/state.ts";
import { openRepository } from "../store/branch.ts";
import { findKeys } from "../store/keys.ts";
import type { Ledger } from "../store/open.ts";
import { dryRunOnSigned } from "../writer/check.ts";
import type { Result } from "../writer/results.ts";
import { Writer } from "../writer/writer.ts";
import { Outbox } from "./outbox.ts";
import { sendOffer } from "./send-offer.ts";

/** Where the key is, the offer lands. Elsewhere it is sent as a pull request, under `title`. */
export async function landOrSend(
  { root, state }: Ledger,
  offerOn: (state: State) => Offer,
  title: string,
): Promise<Result> {
  if (findKeys(keysOf(state).key)) return (await new Writer(root).land(offerOn(state))).submission;
  const outbox = await Outbox.open(openRepository(root));
  const landing = dryRunOnSigned(outbox.repository, outbox.fetch());
  const offer = offerOn(landing.state);
  return (await sendOffer(outbox, landing, { ...offer, source: title }, offer.source)).result;
}
