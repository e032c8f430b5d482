// Adds up vitest's JSON reports into the last line of `.ci/run`.
import { readFileSync } from "node:fs";

const reports = process.argv.slice(2).map((path) => JSON.parse(readFileSync(path, "utf8")));
const total = (field) => reports.reduce((sum, report) => sum + report[field], 0);
const skipped = total("numPendingTests");
console.log(
  `${total("numPassedTests")} passed, ${total("numFailedTests")} failed${skipped ? `, ${skipped} skipped` : ""}`,
);
