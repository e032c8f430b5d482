// The program that `buildSite` starts. It drafts the pages, their search indexes and the files that browsers load.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as turn } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { GatebookError } from "../core/diagnostic.ts";
import { sha256Hex } from "../log/digest.ts";
import { announce, listenToSteps } from "../progress/steps.ts";
import type { RendererMessage } from "./build.ts";
import { draft, filesIn } from "./output.ts";
import { PageCache, type Part } from "./page-cache.ts";
import { SearchIndex, shardsOf } from "./search-index.ts";
import type { SiteData } from "./site-data.ts";
import { allPages, type SitePage } from "./templates.ts";
import { plainTextWarningsIn } from "./typeset.ts";

const ASSETS = fileURLToPath(new URL("../browser/", import.meta.url));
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
  const { out } = request;
  const cache = new PageCache(siteData, request);
  const search = new SearchIndex(cache, out);
  const pages = [...(await allPages()), ...assets()];
  let done = 0;
  for (const shard of shardsOf(pages)) {
    for (const page of shard) {
      announce("Setting pages", { done: done++, total: pages.length });
      const given = page.given === undefined ? undefined : sha256Hex(JSON.stringify(page.given));
      if (given && cache.keeps(page.file, given)) continue;
      cache.parts.set(page.file, await setPage(page, given, siteData, out));
      await turn();
    }
    search.add(shard);
  }
  announce("Indexing for search");
  await search.finish();
  cache.save();
  const parts = [...cache.parts.values()];
  const warnings = new Set(parts.flatMap((part) => part.warnings ?? []));
  return { files: parts.flatMap(({ files }) => files), warnings: [...warnings] };
}

function assets(): SitePage[] {
  return filesIn(ASSETS).map((name) => ({
    file: `assets/${name}`,
    given: name,
    render: async () => readFileSync(join(ASSETS, name)),
  }));
}

async function setPage(
  { file, render }: SitePage,
  given: string | undefined,
  { watched }: SiteData,
  out: string,
): Promise<Part> {
  const [bytes, reads] = given ? await watched.readsOf(render) : [await render()];
  draft(out, file, bytes);
  if (!file.endsWith(".html")) return { files: [file], given, reads };
  const searched = bytes.includes('<main id="main" data-pagefind-body') ? sha256Hex(bytes) : undefined;
  return { files: [file], given, reads, searched, warnings: plainTextWarningsIn(bytes) };
}

const message = await render().catch((error): RendererMessage => {
  if (error instanceof GatebookError) return { problem: error.problem };
  throw error;
});
process.send?.(message, () => process.exit());
