// Keeps what has landed in an idea's lab, one folder for each submission. The owner's data and library are left out.

import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { writtenBy } from "../../dist/core/entry.js";
import { STEP_FILE, seedKey } from "../../dist/example/recording.js";
import { openLedger } from "../../dist/index.js";
import { transactionsOf } from "../../dist/store/log-files.js";
import { CHANGES, changesFrom } from "./changed-cells.js";

/** The log keeps a run under a digest, so each anchor's run is found by its code and its controls' values. */
function seedsOf(entries) {
  const runs = Object.values(entries[0].data.observed?.replays ?? {}).filter(({ seed }) => seed);
  const shuffled = entries
    .flatMap(({ effects }) => effects)
    .filter(({ anchor, controls }) => controls && anchor?.control?.shuffle);
  const seeds = shuffled.map(({ anchor, controls, fingerprints }) => {
    const valueIn = ({ facts }) => anchor.fact.split(".").reduce((value, key) => value?.[key], facts) ?? null;
    const run = runs.find((each) =>
      isDeepStrictEqual([each.fingerprints, each.controls.map(valueIn)], [fingerprints, controls]),
    );
    return [seedKey(anchor), run.seed];
  });
  return seeds.length ? Object.fromEntries(seeds) : undefined;
}

/** `data` is the text of a table of which no copy may be kept. */
export function record(lab, folder, data) {
  const git = (...args) => execFileSync("git", args, { cwd: lab, encoding: "utf8", maxBuffer: Infinity });
  const commits = git("log", "--format=%H", "--", "ledger/log/checkpoint").trim().split("\n");
  const commitAt = new Map(
    commits.map((commit) => [Number(git("show", `${commit}:ledger/log/checkpoint`).split("\n")[1]), commit]),
  );
  const steps = transactionsOf(openLedger(lab).entries).filter((entries) =>
    entries.some(({ kind }) => ["shift", "signal", "act", "steer"].includes(kind)),
  );
  rmSync(folder, { recursive: true, force: true });
  for (const [index, entries] of steps.entries()) {
    const { via, agent, role, work } = entries[0].data.authority;
    const worker =
      via === "worker" ? { agent, role, attempts: work?.attempts.map(({ outcome }) => outcome) ?? [] } : undefined;
    const commit = commitAt.get(entries.at(-1).seq + 1);
    const files = entries
      .filter(({ source }) => source)
      .map((entry) => [entry.source.path, git("show", `${commit}:ledger/${writtenBy(entry).path}`)]);
    for (const [path, text] of [[STEP_FILE, `${JSON.stringify({ worker, seeds: seedsOf(entries) })}\n`], ...files]) {
      const file = join(folder, `${String(index + 1).padStart(2, "0")}-${role ?? "owner"}`, path);
      const changes = data && changesFrom(data, text);
      mkdirSync(dirname(file), { recursive: true });
      if (changes) writeFileSync(file + CHANGES, `${JSON.stringify(changes)}\n`);
      else writeFileSync(file, text);
    }
  }
}
