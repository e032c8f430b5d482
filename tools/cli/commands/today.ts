import { wrongCall } from "../../core/diagnostic.ts";
import { hoursAfter } from "../../core/time.ts";
import { lookAtToday } from "../../owner/today.ts";
import { readTime } from "../../records/time.ts";
import { todayInWords } from "../../report/today.ts";
import { now } from "../../store/clock.ts";
import { openLedger } from "../../store/open.ts";
import type { Call, Reply } from "../command.ts";

const HOURS_IN = { h: 1, d: 24, w: 168 };

export function run({ dir, options }: Call<{ since?: string }>): Reply {
  const ledger = openLedger(dir);
  const today = lookAtToday(ledger, options.since === undefined ? undefined : timeIn(options.since));
  return { json: today, text: todayInWords(ledger.state, today) };
}

function timeIn(typed: string): string {
  const [, count, unit] = /^(\d{1,4}) ?(h|d|w)(?:ours?|ays?|eeks?)?$/.exec(typed.trim().toLowerCase()) ?? [];
  if (unit) return hoursAfter(now(), -Number(count) * HOURS_IN[unit as keyof typeof HOURS_IN]);
  const read = readTime(typed);
  if ("fault" in read)
    throw wrongCall(`--since ${read.fault}`, "Give a date, such as 2027-01-31, or an age, such as 12h or 3d.");
  return read.time;
}
