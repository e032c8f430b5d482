// Astro compiles site/ once, with the package. `gatebook site` then renders it for a ledger, to static files.
import { fileURLToPath } from "node:url";
import { defineConfig, passthroughImageService } from "astro/config";

const adapter = {
  name: "gatebook",
  serverEntrypoint: fileURLToPath(new URL("site/adapter.ts", import.meta.url)),
  exports: ["manifest"],
  supportedAstroFeatures: { serverOutput: "stable", sharpImageService: "stable" },
};

/** Node loads the compiled package and Astro's runtime as they stand, so only the templates are bundled. */
const onlyTemplates = {
  name: "only-templates",
  enforce: "pre",
  resolveId: (id) =>
    /^(#tools\/|astro\/(runtime|compiler-runtime|middleware|virtual-modules))/.test(id) ? { id, external: true } : null,
};

export default defineConfig({
  srcDir: "site",
  outDir: "dist/site",
  cacheDir: ".astro/cache",
  output: "server",
  adapter: { name: adapter.name, hooks: { "astro:config:done": ({ setAdapter }) => setAdapter(adapter) } },
  image: { service: passthroughImageService() },
  vite: {
    cacheDir: ".astro/vite",
    plugins: [onlyTemplates],
    // Astro's own dependencies are not Gatebook's, and an installed package may not find them.
    ssr: { noExternal: true },
    build: { rollupOptions: { treeshake: { moduleSideEffects: "no-external" } } },
  },
});
