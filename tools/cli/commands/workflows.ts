import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { keysOf, policyOf } from "../../core/state.ts";
import { findRepository } from "../../git/git.ts";
import { WAIVERS, workflowFiles } from "../../setup/workflows.ts";
import { keyFileOf } from "../../store/keys.ts";
import { openLedger } from "../../store/open.ts";
import type { Call, Reply } from "../command.ts";
import { settingsToMake } from "../settings.ts";

export function run({ dir }: Call): Reply {
  const { state, root: ledgers } = openLedger(dir);
  const root = findRepository(ledgers)?.root ?? ledgers;
  const { branch } = policyOf(state);
  const outdated = [...workflowFiles(root, branch)].filter(([path, bytes]) => {
    const file = join(root, path);
    // The linter's settings may be the user's own, for their other workflows.
    return !existsSync(file) || (path !== WAIVERS && !readFileSync(file).equals(bytes));
  });
  for (const [path, bytes] of outdated) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), bytes);
  }
  const written = outdated.map(([path]) => path);
  const lines = [
    ...written.map((path) => `Wrote ${path}`),
    "Read the changes with `git diff`, then commit and push them.\n",
    settingsToMake({ branch, keyFile: keyFileOf(keysOf(state).key) }),
  ];
  return {
    json: { written },
    text: written.length > 0 ? lines.join("\n") : "The workflows are this version's already.",
  };
}
