// Ends the log of `.ci/run` from vitest's JSON reports: a line for each failure, and then the counts.
import { readFileSync } from "node:fs";
import { basename, relative } from "node:path";

const reports = process.argv
  .slice(2)
  .map((path) => ({ suite: basename(path, ".json"), ...JSON.parse(readFileSync(path, "utf8")) }));

for (const { suite, testResults } of reports) {
  for (const { name, message, assertionResults } of testResults) {
    const say = (what, why) => console.log(`FAILED ${suite}: ${relative(".", name)}: ${what}: ${why.split("\n")[0]}`);
    if (message) say("outside its tests", message);
    for (const { status, fullName, failureMessages } of assertionResults)
      if (status === "failed") say(fullName, failureMessages[0]);
  }
}

const total = (field) => reports.reduce((sum, report) => sum + report[field], 0);
const skipped = total("numPendingTests");
console.log(
  `${total("numPassedTests")} passed, ${total("numFailedTests")} failed${skipped ? `, ${skipped} skipped` : ""}`,
);
