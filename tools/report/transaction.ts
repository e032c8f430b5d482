import { counted } from "../core/wording.ts";
import type { Opening } from "../ledger/changes.ts";

/** Where a transaction came from, and what the reducer observed for it. */
export function transactionInWords({ data: { authority, base, observed } }: Opening): string {
  const replays = Object.keys(observed.replays).length;
  return `Submission via ${authority.via}, on base ${base}${replays ? `, with ${counted(replays, "replay")}` : ""}`;
}
