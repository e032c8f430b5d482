// The program that `buildSite` starts in its workshop: Astro writes the pages to out/, and pagefind indexes them.
import { GatebookError } from "../core/diagnostic.ts";
import type { Word } from "./build.ts";
import { indexPages } from "./search-index.ts";

async function press(): Promise<Word> {
  const { reprint, tell } = await import("./printing.ts");
  const { build } = await import("astro");
  const { default: config } = await import(new URL("../../astro.config.mjs", import.meta.url).href);
  await build({ ...config, configFile: false, root: process.cwd(), logLevel: "error" });
  await indexPages(reprint, "out", tell);
  reprint.save(".");
  return { kept: [...reprint.kept] };
}

const word = await press().catch((error): Word => {
  if (error instanceof GatebookError) return { problem: error.problem };
  throw error;
});
process.send?.(word, () => process.exit());
