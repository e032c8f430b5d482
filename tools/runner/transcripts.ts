// What a job's engines said, for as long as this machine has room for it.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { TRANSCRIPT_FILE } from "../engines/transcript.ts";

/** The built-in engine leaves a transcript. Of any other, there is what it printed. */
export type Said = { transcript: string } | { output: string };

const ARCHIVE = "transcripts";
const ARCHIVE_BYTES = 512 * 2 ** 20;

/** One for each attempt, in order. Nothing if this machine does not have the job. */
export function saidIn(workFolder: string, job: string): Said[] | undefined {
  // The name comes from the log, which may be anyone's.
  if (!/^[\w-]+$/.test(job)) return undefined;
  const folder = ["kept", "jobs"].map((place) => join(workFolder, place, job)).find(existsSync);
  if (folder) return saidInFolder(folder);
  const file = join(workFolder, ARCHIVE, `${job}.json.gz`);
  return existsSync(file) ? JSON.parse(gunzipSync(readFileSync(file)).toString()) : undefined;
}

/** Saves what was said in a job whose work has landed, to outlast its place in `kept/`. The oldest go when the archive is full. */
export function archiveSaid(workFolder: string, folder: string): void {
  try {
    addToArchive(join(workFolder, ARCHIVE), folder);
  } catch {
    // The work has landed, and a full disk is no reason to report otherwise.
  }
}

function addToArchive(archive: string, folder: string): void {
  mkdirSync(archive, { recursive: true, mode: 0o700 });
  const file = join(archive, `${basename(folder)}.json.gz`);
  writeFileSync(`${file}.${process.pid}`, gzipSync(JSON.stringify(saidInFolder(folder))));
  renameSync(`${file}.${process.pid}`, file);
  let room = ARCHIVE_BYTES;
  for (const name of readdirSync(archive).sort().reverse()) {
    room -= statSync(join(archive, name), { throwIfNoEntry: false })?.size ?? 0;
    if (room < 0) rmSync(join(archive, name), { force: true });
  }
}

function saidInFolder(folder: string): Said[] {
  const attempts = readdirSync(folder).filter((name) => /^attempt-\d+$/.test(name));
  return attempts
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((attempt) => {
      const textOf = (name: string): string =>
        existsSync(join(folder, attempt, name)) ? readFileSync(join(folder, attempt, name), "utf8") : "";
      const transcript = textOf(TRANSCRIPT_FILE);
      return transcript ? { transcript } : { output: textOf("output.log") };
    });
}
