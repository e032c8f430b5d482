import { GatebookError } from "../core/diagnostic.ts";
import { formatTime } from "../core/time.ts";
import { readTime } from "../records/time.ts";

/** The reducer's clock, which `GATEBOOK_NOW` sets. */
export function now(): string {
  const given = process.env.GATEBOOK_NOW;
  if (!given) return formatTime(Date.now());
  const read = readTime(given);
  if ("time" in read) return read.time;
  const mend = "Set it to a time such as 2026-07-26T08:09:00Z, or unset it.";
  throw new GatebookError({ rule: "clock", message: `GATEBOOK_NOW is not a time. ${read.fault}`, mend }, 2);
}

/** Hosts' clocks differ a little. A difference this small gets no notice. */
const SKEW_MS = 60_000;

/** A notice, if the clock is earlier than the log's last entry. */
export function clockBehind(logged: string, time: string): string[] {
  if (Date.parse(logged) - Date.parse(time) <= SKEW_MS) return [];
  return [
    `The clock says ${time}, but the log has reached ${logged}. New entries take that time until the clock passes it. Check this machine's clock, and GATEBOOK_NOW. If it is the log that is wrong, run \`gatebook clock --trust\`.`,
  ];
}
