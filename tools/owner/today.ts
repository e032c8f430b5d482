// The morning's page, with what only this machine knows: when its owner last looked, and what is held up here.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { cellName } from "../conveyor/roles.ts";
import { destinationsOf } from "../core/destinations.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { keysOf, policyOf } from "../core/state.ts";
import { isBefore } from "../core/time.ts";
import { readJson, writeJson } from "../engines/watch.ts";
import type { Repository } from "../git/git.ts";
import type { State } from "../ledger/state.ts";
import { type Need, need } from "../report/queue.ts";
import { type Look, type Today, todayOf } from "../report/today.ts";
import { waitingJobs, workFolderOf } from "../runner/jobs.ts";
import { repositoryOf } from "../store/branch.ts";
import { now } from "../store/clock.ts";
import { isConfirmed } from "../store/confirmed.ts";
import type { Ledger } from "../store/open.ts";
import { privateFolder } from "../store/private-folder.ts";
import { knownRun } from "../store/run-ref.ts";

/** Without `since`, the news is what has landed since the last such look, and this one is remembered. */
export function lookAtToday({ root, state, entries, read }: Ledger, since?: string): Today {
  const repository = repositoryOf(root);
  const outlook = { state, run: knownRun(repository, state), now: now(), read };
  const last = since
    ? { at: since, size: entries.findLastIndex(({ at }) => isBefore(at, since)) + 1 }
    : repository && exchangeLook(repository, { at: outlook.now, size: state.size });
  return todayOf(outlook, entries, last ?? null, hostsNeeds(repository, state));
}

export function hostsNeeds(repository: Repository | undefined, state: State): Need[] {
  if (!repository) return [];
  const waiting = waitingJobs(workFolderOf(repository.commonDir, keysOf(state).origin)).map(({ cell, begun }) => {
    const text = `The ${cellName(policyOf(state), cell.role)} is done, and cannot land yet: ${begun?.waits}`;
    return need("waiting", cell.subject, cell.subject, text, "gatebook run");
  });
  const unconfirmed = destinationsOf(policyOf(state))
    .filter((each) => !isConfirmed(repository, each))
    .map((each) =>
      need(
        "engine",
        "engine",
        LEDGER_SUBJECT,
        `A commit from elsewhere has changed where a key goes: ${each}`,
        "gatebook confirm",
      ),
    );
  return [...unconfirmed, ...waiting];
}

function exchangeLook(repository: Repository, look: Look): Look | undefined {
  const file = join(privateFolder(repository), "looked.json");
  const last = readJson<Look>(file);
  mkdirSync(privateFolder(repository), { recursive: true });
  writeJson(file, look);
  return last;
}
