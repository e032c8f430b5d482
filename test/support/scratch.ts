import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const folders: string[] = [];

/** A new folder, which lasts until its test file ends. */
export function scratch() {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "gatebook-test-")));
  folders.push(folder);
  return folder;
}

export function removeScratchFolders() {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
