// The folder that a site is written to. A build puts the files that differ in a draft folder inside it, and they are
// moved into place only once all are made. No file is removed or overwritten unless the last build listed it.
import fs from "node:fs";
import { dirname, join } from "node:path";
import { wrongCall } from "../core/diagnostic.ts";
import { LEDGER } from "../store/log-files.ts";
import { isWithin } from "../system/paths.ts";

export const DRAFT = ".gatebook-draft";
export const CACHE_FILE = ".gatebook-cache";
const LIST = ".gatebook-site";
/** What a folder may hold before its first build: a repository's or a web host's own files. */
const HOSTS_OWN = /^(\.|CNAME$)/;

export function checkOutput(out: string, root: string): void {
  const mend = "Give --out a new or empty folder outside ledger/, or one that `gatebook site` has written before.";
  if (isWithin(join(root, LEDGER), out)) throw wrongCall(`${out} is inside the ledger.`, mend);
  if (!fs.existsSync(out)) return;
  if (!fs.statSync(out).isDirectory()) throw wrongCall(`${out} is a file.`, mend);
  const names = fs.readdirSync(out);
  if (names.includes(LIST) || names.every((name) => HOSTS_OWN.test(name))) return;
  throw wrongCall(`${out} holds files that are not a dashboard's, and was left as it is.`, mend);
}

/** Puts a file in the draft, unless `out` has these very bytes. */
export function draft(out: string, file: string, bytes: Uint8Array): void {
  const [present, drafted] = [join(out, file), join(out, DRAFT, file)];
  const stats = fs.statSync(present, { throwIfNoEntry: false });
  if (stats?.isFile() && stats.size === bytes.length && fs.readFileSync(present).equals(bytes)) return;
  fs.mkdirSync(dirname(drafted), { recursive: true });
  fs.writeFileSync(drafted, bytes);
}

/** A file as the build that is being drafted will have it. */
export function readDrafted(out: string, file: string): string {
  return fs.readFileSync(fs.existsSync(join(out, DRAFT, file)) ? join(out, DRAFT, file) : join(out, file), "utf8");
}

/** Makes `out` hold just these files, each from the draft if it is there. Gives the number that were. */
export function deliver(out: string, files: ReadonlySet<string>): number {
  const list = join(out, LIST);
  const before = new Set(fs.existsSync(list) ? fs.readFileSync(list, "utf8").split("\n") : []);
  const present = filesIn(out);
  const foreign = present.find((file) => files.has(file) && !before.has(file));
  if (foreign) throw wrongCall(`${join(out, foreign)} is in the way of a page.`, "Move it, or give another --out.");

  // Both lists first, so that a build which is cut short leaves no file unaccounted for.
  fs.writeFileSync(list, [...new Set([...before, ...files])].join("\n"));
  const drafted = filesIn(join(out, DRAFT));
  // The cache goes last, since it vouches only for files that are no newer than itself.
  for (const file of [...drafted, CACHE_FILE]) {
    fs.mkdirSync(dirname(join(out, file)), { recursive: true });
    fs.renameSync(join(out, DRAFT, file), join(out, file));
  }
  for (const file of present) if (before.has(file) && !files.has(file)) remove(out, file);
  fs.writeFileSync(list, [...files].sort().join("\n"));
  return drafted.length;
}

/** Without those whose names, or whose folders' names, start with a dot. */
export function filesIn(folder: string, within = ""): string[] {
  return fs.readdirSync(join(folder, within), { withFileTypes: true }).flatMap((item) => {
    if (item.name.startsWith(".")) return [];
    return item.isDirectory() ? filesIn(folder, `${within}${item.name}/`) : within + item.name;
  });
}

/** With the folders that it leaves empty. */
function remove(out: string, file: string): void {
  fs.rmSync(join(out, file));
  for (let up = dirname(file); up !== "." && !fs.readdirSync(join(out, up)).length; up = dirname(up))
    fs.rmdirSync(join(out, up));
}
