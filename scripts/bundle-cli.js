// Finding and loading a few hundred small modules would be a fifth of what a quick command takes. So the package's
// `bin` is a bundle of what tsc made, in parts that load as their commands need them.
import { readFileSync, rmSync } from "node:fs";
import { relative } from "node:path";
import { build } from "esbuild";

const outdir = "dist/bin";

/** In the bundle, `import.meta.url` stays the address of the module that says it. */
const ownAddress = {
  name: "own-address",
  setup({ onLoad }) {
    onLoad({ filter: /\.js$/ }, ({ path }) => {
      const address = `new URL(${JSON.stringify(relative(outdir, path))}, import.meta.url).href`;
      return { contents: readFileSync(path, "utf8").replaceAll("import.meta.url", address) };
    });
  },
};

rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: { gatebook: "dist/cli/main.js" },
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  packages: "external",
  plugins: [ownAddress],
});
