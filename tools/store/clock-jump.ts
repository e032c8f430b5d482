// Time in the log never runs backwards by itself, so one entry from a clock that is years ahead dates all later ones.
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GatebookError } from "../core/diagnostic.ts";
import { formatTime, HOUR } from "../core/time.ts";
import type { Repository } from "../git/git.ts";
import { privateFolder } from "./private-folder.ts";

/** Under a year, so that a clock with the wrong year is caught. */
const LONGEST_JUMP = 300 * 24 * HOUR;

const fileOf = (repository: Repository): string => join(privateFolder(repository), "clock");

/**
 * Throws if the system's clock is far past every time that is known to have been: the log's, the one that the host last
 * trusted, and that at which this program was installed. So a lab that was idle goes on by itself wherever Gatebook is
 * freshly installed, as in a workflow. A script that sets the clock means it, and gets only a notice.
 */
export function checkClockJump(repository: Repository, logged: string, time: string): string[] {
  const isSet = !!process.env.GATEBOOK_NOW;
  const trusted = existsSync(fileOf(repository)) ? Date.parse(readFileSync(fileOf(repository), "utf8")) || 0 : 0;
  const known = Math.max(Date.parse(logged), trusted, statSync(new URL(import.meta.url)).ctimeMs);
  if (Date.parse(time) - known <= LONGEST_JUMP) return [];
  const message = `${isSet ? "GATEBOOK_NOW" : "This machine's clock"} says ${time}, and the log's last entry is of ${logged}.`;
  if (isSet)
    return [
      `${message} No later entry can be dated earlier, until \`gatebook clock --trust\` sets the log's time back.`,
    ];
  throw new GatebookError({
    rule: "clock-jump",
    message,
    mend: "Nothing was signed. If the clock is wrong, set it. If it is right, say so once with `gatebook clock --trust`.",
  });
}

export function trustClock(repository: Repository): void {
  mkdirSync(privateFolder(repository), { recursive: true });
  writeFileSync(fileOf(repository), formatTime(Date.now()));
}
