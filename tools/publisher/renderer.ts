// The program that `buildSite` starts in its build folder. It sets the pages in out/, and has them indexed.
import { setImmediate as turn } from "node:timers/promises";
import { GatebookError } from "../core/diagnostic.ts";
import { announce, listenToSteps } from "../progress/steps.ts";
import type { RendererMessage } from "./build.ts";
import { PageCache } from "./page-cache.ts";
import { SearchIndex, volumesOf } from "./search-index.ts";
import { allPages } from "./templates.ts";

const TELL_EVERY_MS = 100;
let toldAt = 0;

listenToSteps((step) => {
  if (step.count && performance.now() - toldAt < TELL_EVERY_MS) return;
  toldAt = performance.now();
  process.send?.({ step } satisfies RendererMessage);
});

/** Pagefind is another process, and indexes each volume while the next is set. */
async function render(): Promise<RendererMessage> {
  const { siteData, request } = await import("./current-build.ts");
  const cache = new PageCache(siteData, request, "out");
  const search = new SearchIndex(cache);
  const pages = await allPages();
  let done = 0;
  for (const volume of volumesOf(pages)) {
    for (const page of volume) {
      announce("Setting pages", { done: done++, total: pages.length });
      await cache.print(page);
      await turn();
    }
    search.add(volume);
  }
  announce("Indexing for search");
  await search.finish();
  cache.save(".");
  return { kept: [...cache.kept] };
}

const message = await render().catch((error): RendererMessage => {
  if (error instanceof GatebookError) return { problem: error.problem };
  throw error;
});
process.send?.(message, () => process.exit());
