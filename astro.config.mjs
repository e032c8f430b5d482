// `gatebook site` builds with this, from a temporary root (tools/publisher/build.ts).
import { defineConfig, passthroughImageService } from "astro/config";

/** Node loads the compiled package and Astro's runtime as they stand, so only the templates are bundled for a build. */
const onlyTemplates = {
  name: "only-templates",
  enforce: "pre",
  resolveId(id) {
    if (id.startsWith("#tools/"))
      return { id: new URL(`dist/${id.slice(7)}.js`, import.meta.url).href, external: true };
    return /^astro\/(runtime|compiler-runtime|middleware|virtual-modules)/.test(id) ? { id, external: true } : null;
  },
};

export default defineConfig({
  srcDir: "site",
  publicDir: "site/public",
  outDir: "out",
  cacheDir: ".astro/cache",
  base: process.env.GATEBOOK_SITE_BASE,
  image: { service: passthroughImageService() },
  vite: { cacheDir: ".astro/vite", plugins: [onlyTemplates], build: { rollupOptions: { treeshake: false } } },
});
