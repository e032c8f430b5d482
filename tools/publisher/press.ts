// The program that `buildSite` starts in its workshop: Astro writes the pages to out/, and pagefind indexes them.
import { build } from "astro";
import * as pagefind from "pagefind";

const { default: config } = await import(new URL("../../astro.config.mjs", import.meta.url).href);
await build({ ...config, configFile: false, root: process.cwd(), logLevel: "error" });

const { index, errors } = await pagefind.createIndex({ forceLanguage: "en" });
const added = await index?.addDirectory({ path: "out" });
const written = await index?.writeFiles({ outputPath: "out/pagefind" });
await pagefind.close();
const faults = [errors, added?.errors ?? [], written?.errors ?? []].flat();
if (faults.length) throw new Error(`The search index could not be made: ${faults.join("; ")}`);
