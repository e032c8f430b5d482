// The dashboard's scripts, styles and fonts are the same for every ledger, so they are bundled once, with the package.
import { copyFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";

const outdir = "dist/browser";
rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: [
    ...["buttons", "served", "mark", "matrix", "search", "rerun-worker"].map((name) => `site/browser/${name}.ts`),
    "site/styles/site.css",
    "site/styles/icon.svg",
  ],
  entryNames: "[name]",
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  minify: true,
  target: "es2022",
  loader: { ".woff2": "file", ".svg": "copy" },
  alias: { "quickjs-emscripten": "./site/browser/engine.ts" },
});
const { resolve } = createRequire(import.meta.url);
copyFileSync(resolve("@jitl/quickjs-wasmfile-release-sync/wasm"), `${outdir}/emscripten-module.wasm`);
copyFileSync("node_modules/@fontsource-variable/source-serif-4/LICENSE", `${outdir}/source-serif-4-licence.txt`);
copyFileSync("node_modules/@fontsource/stix-two-math/LICENSE", `${outdir}/stix-two-math-licence.txt`);
copyFileSync("node_modules/temml/LICENSE", `${outdir}/temml-licence.txt`);
