// The destinations of keys that this clone's host has agreed to: those that were there already, those that they set
// themselves, and those that they have confirmed. It is kept inside `.git`, where no commit can reach it.

import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { destinationsOf, ofCatalogue } from "../core/destinations.ts";
import { cannotReplay } from "../core/diagnostic.ts";
import { DEFAULT_POLICY } from "../core/generated/default-policy.ts";
import type { CataloguePolicy } from "../core/generated/types.ts";
import { FIRST_RULES, withDefaults } from "../core/rule-sets.ts";
import { askGit, type Repository } from "../git/git.ts";
import { readBlobs } from "../git/objects.ts";
import { readPolicy } from "../records/policy.ts";
import { lastIntact } from "./intact-cache.ts";
import { fromRoot } from "./log-files.ts";
import { privateFolder } from "./private-folder.ts";

export const TO_CONFIRM = "`gatebook confirm` shows the change, and lets it through.";

const fileOf = (repository: Repository): string => join(privateFolder(repository), "confirmed");

export function isConfirmed(repository: Repository, destination: string | undefined): boolean {
  return destination === undefined || confirmed(repository).includes(destination);
}

/** Throws `no-sandbox`, as a catalogue that is down does, so that a submission waits. */
export function demandConfirmed(repository: Repository, catalogues: readonly CataloguePolicy[]): void {
  // A scratch copy has no clone of its own, and its worker has only the keys that its engine declares.
  const held = repository.commonDir && catalogues.find((each) => !isConfirmed(repository, ofCatalogue(each)));
  if (held)
    throw cannotReplay(
      `A commit from elsewhere has added the catalogue ${held.name}, which takes a key. ${TO_CONFIRM}`,
    );
}

export function confirm(repository: Repository, destinations: readonly string[]): void {
  const lines = [...new Set([...confirmed(repository), ...destinations])].map((each) => `${JSON.stringify(each)}\n`);
  const draft = `${fileOf(repository)}.${process.pid}`;
  mkdirSync(privateFolder(repository), { recursive: true });
  writeFileSync(draft, lines.join(""));
  renameSync(draft, fileOf(repository));
}

/** Called before anything is fetched, since "there already" is worked out from what this clone last saw. */
export function confirmWhatIsThere(repository: Repository): void {
  if (!existsSync(fileOf(repository))) confirm(repository, []);
}

/** Whether `git commit` made a commit in this clone. One that was pulled, merged or picked came from elsewhere. */
export function wasCommittedHere(repository: Repository, commit: string): boolean {
  return reflog(repository).some((line) => line.startsWith(commit) && /^\w+ commit( \(amend\))?:/.test(line));
}

function confirmed(repository: Repository): string[] {
  if (!existsSync(fileOf(repository))) return thereAlready(repository);
  return readFileSync(fileOf(repository), "utf8").split("\n").flatMap(stringIn);
}

/** As of the last landing here, or else as cloned. */
function thereAlready(repository: Repository): string[] {
  const commit = lastIntact(repository) ?? reflog(repository).at(-1)?.split(" ", 1)[0] ?? "HEAD";
  const [bytes] = readBlobs(repository, [`${commit}:${fromRoot("ledger.yaml")}`]);
  const policy = bytes && readPolicy("ledger.yaml", bytes, DEFAULT_POLICY.limits).policy;
  return policy ? destinationsOf(withDefaults(policy, FIRST_RULES)) : [];
}

/** The latest first. */
function reflog(repository: Repository): string[] {
  return askGit(repository, ["reflog", "--format=%H %gs", "HEAD"])?.split("\n").filter(Boolean) ?? [];
}

/** A damaged line confirms nothing. */
function stringIn(line: string): string[] {
  try {
    return [String(JSON.parse(line))];
  } catch {
    return [];
  }
}
