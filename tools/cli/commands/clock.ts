import { now } from "../../store/clock.ts";
import { openLedger } from "../../store/open.ts";
import { trustThisClock } from "../../writer/clock.ts";
import type { Call, Reply } from "../command.ts";
import { replyTo } from "../reduction.ts";

export async function run({ dir, options }: Call<{ trust?: boolean }>): Promise<Reply> {
  const reduction = options.trust && (await trustThisClock(dir));
  if (reduction) return replyTo(reduction, "did");
  const times = { clock: now(), log: openLedger(dir).state.at };
  const trusted = options.trust ? " The clock is trusted." : "";
  return { json: times, text: `The clock says ${times.clock}, and the log's last entry is of ${times.log}.${trusted}` };
}
