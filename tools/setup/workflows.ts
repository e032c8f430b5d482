// What a ledger's repository needs under .github/. Gatebook is on no registry, so that includes Gatebook itself.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { createTar } from "nanotar";
import { template } from "../store/templates.ts";

export const ARCHIVE = ".github/gatebook/gatebook.tar.gz";
export const WAIVERS = ".github/zizmor.yml";

/** Each file of templates/workflows/, and its place. */
const PLACES = {
  "check.yml": ".github/workflows/gatebook-check.yml",
  "write.yml": ".github/workflows/gatebook-write.yml",
  "batch.yml": ".github/workflows/gatebook-batch.yml",
  "publish.yml": ".github/workflows/gatebook-publish.yml",
  "schedule.yml": ".github/workflows/gatebook-schedule.yml",
  "action.yml": ".github/gatebook/action.yml",
  "zizmor.yml": WAIVERS,
};

const PACKAGE = fileURLToPath(new URL("../../", import.meta.url));
const LOCK = "dist/dependencies.lock";
/** What a workflow never reads. */
const UNNEEDED = /^(docs|bench)\/|^dist\/.*\.d\.ts$|(^|\/)(\.[^/]*|node_modules)(\/|$)/;

/** By path from the repository's root. Gatebook's own repository builds its checkout, and so needs no archive. */
export function workflowFiles(root: string, branch: string): Map<string, Uint8Array> {
  const filter = `branches: [${branch === "main" ? branch : JSON.stringify(branch.replace(/[+!]/g, "\\$&"))}]`;
  const files = new Map<string, Uint8Array>(
    Object.entries(PLACES).map(([name, path]) => [
      path,
      Buffer.from(template(`workflows/${name}`).replace("branches: [main]", () => filter)),
    ]),
  );
  return existsSync(join(root, "templates/workflows/action.yml")) ? files : files.set(ARCHIVE, archive());
}

/** This very build, with the lock file of its libraries. The same build always gives the same bytes. */
function archive(): Uint8Array {
  const { files }: { files: string[] } = JSON.parse(readFileSync(join(PACKAGE, "package.json"), "utf8"));
  const paths = ["package.json", "LICENSE", ...files].flatMap(filesUnder).sort();
  const entries = paths.map((path) => ({
    name: path === LOCK ? "package-lock.json" : path,
    data: readFileSync(join(PACKAGE, path)),
  }));
  return gzipSync(createTar(entries, { attrs: { mtime: 0, mode: "644", uid: 0, gid: 0 } }));
}

function filesUnder(path: string): string[] {
  const stats = UNNEEDED.test(path) ? undefined : statSync(join(PACKAGE, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return readdirSync(join(PACKAGE, path)).flatMap((name) => filesUnder(`${path}/${name}`));
}
