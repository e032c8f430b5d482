// The dashboard's scripts are the same for every ledger, so they are bundled once, with the package.
import { copyFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";

const outdir = "dist/browser";
rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: ["buttons", "matrix", "search", "rerun-worker"].map((name) => `site/browser/${name}.ts`),
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  minify: true,
  target: "es2022",
  alias: { "quickjs-emscripten": "./site/browser/engine.ts" },
});
const engine = createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/wasm");
copyFileSync(engine, `${outdir}/emscripten-module.wasm`);
