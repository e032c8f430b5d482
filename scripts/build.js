// Builds the package. A step is skipped when the files that it reads and writes are as its last run left them.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const DIGESTS = "dist/.built.json";
const PACKAGES = ["package.json", "package-lock.json"];
const GENERATED = ["tools/core/generated", "tools/records/generated", "dist/dependencies.lock"];

/** What tsc writes: one file or folder for each in tools/. */
const COMPILED = readdirSync("tools").map((name) => `dist/${name.replace(/\.ts$/, ".js")}`);

const STEPS = {
  generate: { script: "scripts/generate.js", paths: ["schemas", ...GENERATED] },
  compile: {
    script: createRequire(import.meta.url).resolve("typescript/bin/tsc"),
    paths: ["tsconfig.json", "tools", ...COMPILED],
  },
  cli: { script: "scripts/bundle-cli.js", paths: [...COMPILED, "dist/bin"] },
  browser: { script: "scripts/bundle-browser.js", paths: ["site", ...COMPILED, "dist/browser"] },
  // The compiled templates import tools/ when they run, so a change there leaves them as they are.
  site: { script: "scripts/compile-site.js", paths: ["astro.config.mjs", "site", "docs/glossary.md", "dist/site"] },
};

function filesUnder(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path).flatMap((name) => filesUnder(`${path}/${name}`));
}

function digestOf({ script, paths }) {
  const hash = createHash("sha256").update(process.version);
  for (const file of [script, ...PACKAGES, ...paths].flatMap(filesUnder).sort()) {
    const bytes = readFileSync(file);
    hash.update(`${file} ${bytes.length}\n`).update(bytes);
  }
  return hash.digest("hex");
}

const digests = existsSync(DIGESTS) ? JSON.parse(readFileSync(DIGESTS, "utf8")) : {};
for (const [name, step] of Object.entries(STEPS)) {
  if (digests[name] === digestOf(step)) continue;
  const { status } = spawnSync(process.execPath, [step.script], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
  digests[name] = digestOf(step);
  writeFileSync(DIGESTS, JSON.stringify(digests));
}
