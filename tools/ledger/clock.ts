// An owner sets the log's time back, after a wrong clock has dated entries in the future. Those entries keep their dates.
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { refuseAsTooNew } from "../core/rule-context.ts";
import type { ClockChange, LedgerContext } from "./changes.ts";
import { demandOwner } from "./owners-file.ts";

export const CLOCK_CHANGE: ClockChange = {
  kind: "clock",
  id: null,
  subject: LEDGER_SUBJECT,
  data: {},
  measured: {},
  files: {},
};

export function decideClock(_: ClockChange, context: LedgerContext): void {
  if (!context.rules.clockResets) refuseAsTooNew("", "setting the log's time back", context);
  demandOwner("set the log's time back", context);
}
