// The folder that a site is written to. It keeps a list of the files that the last build put there, and no file that
// is not on that list is ever removed or overwritten.
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { wrongCall } from "../core/diagnostic.ts";
import { LEDGER } from "../store/log-files.ts";
import { isWithin } from "../system/paths.ts";

export const CACHE_FILE = ".gatebook-cache";
const MANIFEST = ".gatebook-site";
/** What a folder may hold before its first build: a repository's or a web host's own files. */
const HOSTS_OWN = /^(\.|CNAME$)/;

export function checkOutput(out: string, root: string): void {
  const mend = "Give --out a new or empty folder outside ledger/, or one that `gatebook site` has written before.";
  if (isWithin(join(root, LEDGER), out)) throw wrongCall(`${out} is inside the ledger.`, mend);
  if (!existsSync(out)) return;
  if (!statSync(out).isDirectory()) throw wrongCall(`${out} is a file.`, mend);
  const names = readdirSync(out);
  if (names.includes(MANIFEST) || names.every((name) => HOSTS_OWN.test(name))) return;
  throw wrongCall(`${out} holds files that are not a dashboard's, and was left as it is.`, mend);
}

/** Makes `out` hold this build in place of the last, of which the files in `kept` stay. */
export function deliver(built: string, out: string, kept: string[]): { pages: number; written: number } {
  const manifest = join(out, MANIFEST);
  const before = new Set(existsSync(manifest) ? readFileSync(manifest, "utf8").split("\n") : []);
  const files = new Set([...filesIn(built), ...kept].sort());
  const present = existsSync(out) ? filesIn(out) : [];
  const foreign = present.find((file) => files.has(file) && !before.has(file));
  if (foreign) throw wrongCall(`${join(out, foreign)} is in the way of a page.`, "Move it, or give another --out.");

  mkdirSync(out, { recursive: true });
  // Both lists first, so that a build which is cut short leaves no file unaccounted for.
  writeFileSync(manifest, [...before, ...files].join("\n"));
  const written = moveNew(built, out) + mirror(built, out);
  for (const file of present) if (before.has(file) && !files.has(file)) remove(out, file);
  writeFileSync(manifest, [...files].join("\n"));
  return { pages: [...files].filter((file) => file.endsWith("index.html")).length, written };
}

/** Moves whole each folder that `to` lacks, and counts its files. From another disk, they are left to be copied. */
function moveNew(from: string, to: string): number {
  let moved = 0;
  for (const item of readdirSync(from, { withFileTypes: true })) {
    if (!item.isDirectory() || existsSync(join(to, item.name))) continue;
    try {
      renameSync(join(from, item.name), join(to, item.name));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EXDEV") break;
      throw error;
    }
    moved += filesIn(join(to, item.name)).length;
  }
  return moved;
}

/** Copies the files that differ, and counts them. Modes are not copied: the source may be a read-only package. */
export function mirror(from: string, to: string): number {
  let written = 0;
  for (const file of filesIn(from)) {
    const [bytes, target] = [readFileSync(join(from, file)), join(to, file)];
    if (existsSync(target) && bytes.equals(readFileSync(target))) continue;
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, bytes);
    written += 1;
  }
  return written;
}

export function digestOfFolder(folder: string): string {
  const hash = createHash("sha256");
  for (const file of filesIn(folder)) if (!file.endsWith(".d.ts")) hash.update(readFileSync(join(folder, file)));
  return hash.digest("hex");
}

function filesIn(folder: string, within = ""): string[] {
  return readdirSync(join(folder, within), { withFileTypes: true }).flatMap((item) => {
    if (item.name.startsWith(".")) return [];
    return item.isDirectory() ? filesIn(folder, `${within}${item.name}/`) : within + item.name;
  });
}

function remove(out: string, file: string): void {
  rmSync(join(out, file));
  for (let folder = dirname(file); folder !== "." && !readdirSync(join(out, folder)).length; folder = dirname(folder)) {
    rmdirSync(join(out, folder));
  }
}
