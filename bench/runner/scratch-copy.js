// What a scratch copy costs on a ledger of 10,000 records. An argument names one that `npm run bench -- --keep` has left.
import { join } from "node:path";
import { inventoryOf } from "../../dist/planner/inventory.js";
import { EMPTY_RUN } from "../../dist/planner/run-state.js";
import { readBack } from "../../dist/runner/read-back.js";
import { ledgerOnDisk, makeCopy } from "../../dist/runner/scratch.js";
import { median } from "../../dist/simulator/compare.js";
import { openLedger } from "../../dist/store/open.js";
import { makeLedger } from "../speed/ledger.js";
import { MACHINE, newHome } from "./lab.js";

const COPIES = 21;

const [, , kept] = process.argv;
const home = newHome();
const root = kept ?? join(home, "lab");
if (!kept) await makeLedger(root, 10_000);

const ledger = ledgerOnDisk(openLedger(root));
// A runner keeps the log's files in memory from one copy to the next.
const log = ledger.log();
const current = { ...ledger, log: () => log };
const { state } = current;
const cells = inventoryOf(state, EMPTY_RUN, state.at, 8).filter(({ role }) => role === "R4");
const times = { making: [], reading: [] };
for (const cell of cells.slice(0, COPIES)) {
  const copy = join(home, cell.subject);
  const began = performance.now();
  const manifest = await makeCopy(copy, current, { ...cell, agent: "ada/critic" });
  const made = performance.now();
  readBack(copy, manifest);
  times.making.push(made - began);
  times.reading.push(performance.now() - made);
}
const logBytes = [...log.values()].reduce((sum, bytes) => sum + bytes.length, 0);
console.log(`${MACHINE}; ${state.records.values().length} records, a log of ${(logBytes / 2 ** 20).toFixed(1)} MiB
making a scratch copy with its pack   ${median(times.making).toFixed(0)} ms (median of ${COPIES})
reading it back                       ${median(times.reading).toFixed(0)} ms`);
