// The program that `buildSite` starts in its workshop. It sets the pages in out/, and has them indexed.
import { setImmediate as turn } from "node:timers/promises";
import { GatebookError } from "../core/diagnostic.ts";
import { announce, listenToSteps } from "../progress/steps.ts";
import type { Word } from "./build.ts";
import { Reprint } from "./reprint.ts";
import { SearchIndex, volumesOf } from "./search-index.ts";
import { allSheets } from "./templates.ts";

const TELL_EVERY_MS = 100;
let toldAt = 0;

listenToSteps((step) => {
  if (step.count && performance.now() - toldAt < TELL_EVERY_MS) return;
  toldAt = performance.now();
  process.send?.({ step } satisfies Word);
});

/** Pagefind is another process, and indexes each volume while the next is set. */
async function press(): Promise<Word> {
  const { edition, order } = await import("./printing.ts");
  const reprint = new Reprint(edition, order, "out");
  const search = new SearchIndex(reprint);
  const sheets = await allSheets();
  let done = 0;
  for (const volume of volumesOf(sheets)) {
    for (const sheet of volume) {
      announce("Setting pages", { done: done++, total: sheets.length });
      await reprint.print(sheet);
      await turn();
    }
    search.add(volume);
  }
  announce("Indexing for search");
  await search.finish();
  reprint.save(".");
  return { kept: [...reprint.kept] };
}

const word = await press().catch((error): Word => {
  if (error instanceof GatebookError) return { problem: error.problem };
  throw error;
});
process.send?.(word, () => process.exit());
