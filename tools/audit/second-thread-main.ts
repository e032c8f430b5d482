// Answers with the digest of the log that it read, if every transaction in it is what the rules give.
import { parentPort, workerData } from "node:worker_threads";
import { leafOf } from "../ledger/lines.ts";
import { parseLines } from "../store/entries.ts";
import { readLines } from "../store/log-files.ts";
import { filesOnDisk } from "../store/open.ts";
import { digestOfLeaves } from "./second-thread.ts";
import { decideAgain } from "./transactions.ts";

const lines = readLines(filesOnDisk(workerData.root), workerData.size);
if (!("fault" in lines)) {
  const entries = parseLines(lines, 0);
  const digest = digestOfLeaves(lines.splice(0).map((line, seq) => leafOf(entries[seq] as object, line)));
  if ("state" in decideAgain(entries, false)) parentPort?.postMessage(digest);
}
