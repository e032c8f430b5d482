// What a scratch copy costs on a ledger of 10,000 records: 2,500 ideas, each with evidence and three shifts.
import { join } from "node:path";
import { formatId } from "../../dist/core/ids.js";
import { inventoryOf } from "../../dist/planner/inventory.js";
import { EMPTY_RUN } from "../../dist/planner/run-state.js";
import { HostContext } from "../../dist/runner/host-context.js";
import { readBack } from "../../dist/runner/read-back.js";
import { makeCopy } from "../../dist/runner/scratch.js";
import { median } from "../../dist/simulator/compare.js";
import { land, MACHINE, newLab, seeds } from "./lab.js";

const IDEAS = 2500;
const COPIES = 21;

const { home, root } = await newLab();
await land(root, seeds(IDEAS));
for (const role of ["M0", "R2", "R3"]) {
  const files = Array.from({ length: IDEAS }, (_, index) => {
    const id = formatId("I", index + 1);
    const handoff = "handoff: { done: Scripted, found: Nothing, next: Go on }";
    return [
      [`inbox/${id}.md`, `---\nkind: shift\nagent: bench/one\nidea: ${id}\nrole: ${role}\n${handoff}\n---\n`],
      role === "M0"
        ? [`evidence/${id}/data.csv`, `${id}\n`]
        : [`ideas/${id}/idea.md`, `---\nkind: idea\nagent: bench\ntitle: Seed ${id}\n---\nAfter ${role}.\n`],
    ];
  });
  await land(root, files.flat());
}

await new HostContext(root).withSnapshot(async (snapshot) => {
  const { state } = snapshot;
  const cells = inventoryOf(state, EMPTY_RUN, state.at, 8).filter(({ role }) => role === "R4");
  const times = { making: [], reading: [] };
  for (const cell of cells.slice(0, COPIES)) {
    const copy = join(home, cell.subject);
    const began = performance.now();
    const manifest = await makeCopy(copy, snapshot, { ...cell, agent: "bench/two" });
    const made = performance.now();
    readBack(copy, manifest);
    times.making.push(made - began);
    times.reading.push(performance.now() - made);
  }
  const logBytes = [...snapshot.log().values()].reduce((sum, bytes) => sum + bytes.length, 0);
  console.log(`${MACHINE}; ${state.records.values().length} records, a log of ${(logBytes / 2 ** 20).toFixed(1)} MiB
making a scratch copy with its pack   ${median(times.making).toFixed(0)} ms (median of ${COPIES})
reading it back                       ${median(times.reading).toFixed(0)} ms`);
});
