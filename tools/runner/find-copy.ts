import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

export const OWN_FOLDER = ".gatebook";
export const MANIFEST_FILE = `${OWN_FOLDER}/manifest.json`;

/** The scratch copy that a folder lies in, if it lies in one. */
export function findCopy(dir: string): string | undefined {
  for (let folder = resolve(dir); ; folder = dirname(folder)) {
    if (existsSync(join(folder, MANIFEST_FILE))) return folder;
    if (existsSync(join(folder, ".git")) || dirname(folder) === folder) return undefined;
  }
}
