// Finding and loading a few hundred small modules would be a fifth of what a quick command takes. So the package's
// `bin` is a bundle of what tsc made, in parts that load as their commands need them.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import { build } from "esbuild";

const outdir = "dist/bin";

/** The packages that everyday commands load. Node would read and link them as some two hundred files. */
const BUNDLED =
  /^(commander|yaml|gray-matter|unified|remark-(parse|gfm|math)|fraction\.js|fastest-levenshtein|@scure\/base|@noble\/hashes\/.*|ajv\/dist\/runtime\/.*)$/;

const otherPackagesStayOut = {
  name: "other-packages-stay-out",
  setup({ onResolve }) {
    onResolve({ filter: /^[@\w]/ }, ({ path, importer }) =>
      BUNDLED.test(path) || packageOf(relative(".", importer)) ? undefined : { external: true },
    );
    onResolve({ filter: /^#mathjs$/ }, () => ({ external: true }));
  },
};

function packageOf(path) {
  return /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path.replaceAll("\\", "/"))?.[0];
}

/** In the bundle, `import.meta.url` stays the address of the module that says it. */
const ownAddress = {
  name: "own-address",
  setup({ onLoad }) {
    onLoad({ filter: /\.js$/ }, ({ path }) => {
      if (packageOf(relative(".", path))) return undefined;
      const address = `new URL(${JSON.stringify(relative(outdir, path))}, import.meta.url).href`;
      return { contents: readFileSync(path, "utf8").replaceAll("import.meta.url", address) };
    });
  },
};

rmSync(outdir, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: { gatebook: "./dist/cli/main.js", "second-thread": "./dist/audit/second-thread-main.js" },
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  // Some of those packages are CommonJS, and require Node's own modules.
  banner: { js: "const require = (name) => process.getBuiltinModule(name);" },
  minifyWhitespace: true,
  lineLimit: 200,
  metafile: true,
  plugins: [otherPackagesStayOut, ownAddress],
});

const packages = new Set(Object.keys(metafile.inputs).flatMap((path) => packageOf(path) ?? []));
const licences = [...packages].sort().flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(`${folder}/${name}`, "utf8")}`),
);
writeFileSync(`${outdir}/licences.txt`, licences.join("\n\n"));

// The snapshot is named by this, so that no build reads what another has folded.
const id = createHash("sha256");
for (const name of readdirSync(outdir).sort()) id.update(readFileSync(`${outdir}/${name}`));
writeFileSync(`${outdir}/build-id`, id.digest("hex"));
