// Finding and loading a few hundred small modules would be a fifth of what a quick command takes. So the package's
// `bin` is a bundle of what tsc made, in parts that load as their commands need them.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { build } from "esbuild";

const outdir = "dist/bin";
const MAIN = "dist/cli/main.js";

/** What agents run many times a shift. */
const EVERYDAY = [
  ...["show", "status", "plan", "turn", "check", "reduce"].map((name) => `dist/cli/commands/${name}.js`),
  "dist/runner/check-copy.js",
];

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

/**
 * esbuild makes a part for each set of entry points that share some code, and `check` would load over a hundred. So the
 * modules that the same everyday commands load are a group, and an entry point that needs one of a group imports all of
 * it. Each group is then one part.
 */
function wholeGroups({ inputs }) {
  const loadedBy = (entry, alongWith = () => []) => {
    const found = new Set([entry]);
    for (const module of found) {
      const imports = inputs[module].imports.filter(({ kind, external }) => kind === "import-statement" && !external);
      for (const path of [...imports.map(({ path }) => path), ...alongWith(module)])
        if (!packageOf(path)) found.add(path);
    }
    return found;
  };
  const loads = [MAIN, ...EVERYDAY].map((entry) => loadedBy(entry));
  const usersOf = (module) => loads.flatMap((loaded, index) => (loaded.has(module) ? index : [])).join();
  const groups = new Map();
  for (const module of Object.keys(inputs).filter((each) => each !== MAIN && usersOf(each)))
    groups.set(usersOf(module), [...(groups.get(usersOf(module)) ?? []), module]);
  return {
    name: "whole-groups",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
        const module = relative(".", join(resolveDir, path)).replaceAll("\\", "/");
        const isEntry = kind === "dynamic-import" || kind === "entry-point";
        return isEntry && module !== MAIN && !packageOf(module) ? { path: module, namespace: "entry" } : undefined;
      });
      onLoad({ filter: /./, namespace: "entry" }, ({ path }) => {
        const modules = [...loadedBy(path, (module) => groups.get(usersOf(module)) ?? [])];
        const imports = modules.map((module) => `import "./${module}";`);
        return { contents: [`export * from "./${path}";`, ...imports].join("\n"), resolveDir: "." };
      });
    },
  };
}

const options = {
  entryPoints: { gatebook: `./${MAIN}`, "second-thread": "./dist/audit/second-thread-main.js" },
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
};
const { metafile } = await build({ ...options, write: false });
rmSync(outdir, { recursive: true, force: true });
await build({ ...options, plugins: [wholeGroups(metafile), ...options.plugins] });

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
