// `gatebook site` builds with this, from a temporary root (tools/publisher/build.ts).
import { defineConfig, passthroughImageService } from "astro/config";

/** `#tools/…` is the compiled package. Node loads it as it stands, so only the templates are compiled for a build. */
const compiledTools = {
  name: "compiled-tools",
  enforce: "pre",
  resolveId: (id) =>
    id.startsWith("#tools/") ? { id: new URL(`dist/${id.slice(7)}.js`, import.meta.url).href, external: true } : null,
};

export default defineConfig({
  srcDir: "site",
  publicDir: "site/public",
  outDir: "out",
  cacheDir: ".astro/cache",
  base: process.env.GATEBOOK_SITE_BASE,
  image: { service: passthroughImageService() },
  vite: { cacheDir: ".astro/vite", plugins: [compiledTools] },
});
