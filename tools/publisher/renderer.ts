// The program that `buildSite` starts in its build folder. It renders the pages into out/, and indexes them.
import { setImmediate as turn } from "node:timers/promises";
import { GatebookError } from "../core/diagnostic.ts";
import { announce, listenToSteps } from "../progress/steps.ts";
import type { RendererMessage } from "./build.ts";
import { PageCache } from "./page-cache.ts";
import { SearchIndex, shardsOf } from "./search-index.ts";
import { allPages } from "./templates.ts";

const TELL_EVERY_MS = 100;
let toldAt = 0;

listenToSteps((step) => {
  if (step.count && performance.now() - toldAt < TELL_EVERY_MS) return;
  toldAt = performance.now();
  process.send?.({ step } satisfies RendererMessage);
});

/** Pagefind is another process, and indexes each shard while the next is rendered. */
async function render(): Promise<RendererMessage> {
  const { siteData, request } = await import("./current-build.ts");
  const cache = new PageCache(siteData, request, "out");
  const search = new SearchIndex(cache);
  const pages = await allPages();
  let done = 0;
  for (const shard of shardsOf(pages)) {
    for (const page of shard) {
      announce("Setting pages", { done: done++, total: pages.length });
      await cache.renderPage(page);
      await turn();
    }
    search.add(shard);
  }
  announce("Indexing for search");
  await search.finish();
  cache.save(".");
  const warnings = new Set([...cache.parts.values()].flatMap((part) => part.warnings ?? []));
  return { kept: [...cache.kept], warnings: [...warnings] };
}

const message = await render().catch((error): RendererMessage => {
  if (error instanceof GatebookError) return { problem: error.problem };
  throw error;
});
process.send?.(message, () => process.exit());
