import { GatebookError } from "./diagnostic.ts";

/** By the words of Node and of git, which runs in no locale. */
export function isDiskFull(report: string): boolean {
  return /no space left on device|out of diskspace|quota exceeded/i.test(report);
}

export function diskFull(report: string): GatebookError {
  const mend = "Free some space, and run the command again. Nothing is lost.";
  return new GatebookError({ rule: "disk-full", message: `The disk is full.\n${report}`, mend });
}
