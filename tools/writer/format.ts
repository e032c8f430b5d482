import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Diagnostic, hasErrors } from "../core/diagnostic.ts";
import { policyOf, rulesOf } from "../core/state.ts";
import { readInPlace } from "../ledger/parsed-file.ts";
import type { State } from "../ledger/state.ts";
import { placeOf } from "../ledger/write-set.ts";
import { readRecord, writeRecord } from "../records/record.ts";
import { fromRoot } from "../store/log-files.ts";
import { startDryRun } from "./check.ts";
import { readWorkingTree } from "./working-tree.ts";

/** Puts the working tree's changed files in the form in which they would be stored. One with a fault is left as it is. */
export async function format(
  dir: string,
  { write }: { write: boolean },
): Promise<{ files: string[]; diagnostics: Diagnostic[] }> {
  const landing = await startDryRun(dir);
  const { offer } = readWorkingTree(landing);
  if (!("changes" in offer)) return { files: [], diagnostics: offer.diagnostics };
  const files: string[] = [];
  const diagnostics: Diagnostic[] = [];
  for (const { path, bytes } of offer.changes) {
    if (!bytes) continue;
    const { content, diagnostics: found } = canonical(path, bytes, landing.state);
    diagnostics.push(...found);
    if (!content || hasErrors(found) || Buffer.compare(content, bytes) === 0) continue;
    files.push(fromRoot(path));
    if (write) writeFileSync(join(landing.repository.root, fromRoot(path)), content);
  }
  return { files, diagnostics };
}

function canonical(path: string, bytes: Uint8Array, state: State): { content?: Uint8Array; diagnostics: Diagnostic[] } {
  const { limits } = policyOf(state);
  const place = placeOf(path);
  if (place.kind === "inbox") {
    const { record, diagnostics } = readRecord(fromRoot(path), bytes, limits);
    return { content: record && Buffer.from(writeRecord(record.data, record.body)), diagnostics };
  }
  if (!("subject" in place) || place.kind === "evidence-file") return { diagnostics: [] };
  const { parsedFile, diagnostics } = readInPlace(path, place, bytes, limits, rulesOf(state));
  return { content: parsedFile?.content, diagnostics };
}
