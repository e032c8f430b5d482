// Counts the last run of `npm run mutate` by folder, and lists the survivors in files whose path holds the argument.
import { readFileSync } from "node:fs";

const { files } = JSON.parse(readFileSync(".reports/mutation.json", "utf8"));
const counts = {};
for (const [path, { source, mutants }] of Object.entries(files)) {
  const lines = source.split("\n");
  const folder = path.split("/")[1];
  counts[folder] ??= { Killed: 0, Timeout: 0, Survived: 0, NoCoverage: 0 };
  for (const { status, location, replacement } of mutants.toSorted(
    (a, b) => a.location.start.line - b.location.start.line,
  )) {
    if (status in counts[folder]) counts[folder][status] += 1;
    if (!["Survived", "NoCoverage"].includes(status) || !path.includes(process.argv[2] ?? "\0")) continue;
    const { start, end } = location;
    const original = lines[start.line - 1].slice(
      start.column - 1,
      end.line === start.line ? end.column - 1 : undefined,
    );
    console.log(`${path}:${start.line} ${status}: ${original} → ${replacement.replaceAll(/\s+/g, " ").slice(0, 100)}`);
  }
}
console.table(counts);
