import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { stringify } from "yaml";
import { GatebookError, wrongCall } from "../core/diagnostic.ts";
import type { Engine } from "../core/generated/types.ts";
import { FIRST_RULES, findRuleSet, NEWEST_RULES, type RuleSet, withDefaults } from "../core/rule-sets.ts";
import { writeCommits } from "../git/fast-import.ts";
import { askGit, findRepository, git, type Repository } from "../git/git.ts";
import { resolveCommit } from "../git/history.ts";
import { listTree } from "../git/objects.ts";
import { currentRef } from "../git/worktree.ts";
import { genesisEntry } from "../ledger/genesis.ts";
import { fold } from "../ledger/state.ts";
import { MerkleTree } from "../log/merkle.ts";
import { isKeyName } from "../log/signed-note.ts";
import { writeRecord } from "../records/record.ts";
import { HANDLE, slugOf } from "../store/blank.ts";
import { repositoryOf } from "../store/branch.ts";
import { now } from "../store/clock.ts";
import { rememberIntact } from "../store/intact-cache.ts";
import { generateKeys, publicKeysOf, storeKeys } from "../store/keys.ts";
import { Log } from "../store/log.ts";
import { LEDGER } from "../store/log-files.ts";
import { template } from "../store/templates.ts";
import type { Landing } from "../writer/landing.ts";
import { withLock } from "../writer/lock.ts";
import { publish } from "../writer/publish.ts";
import { SignedLanding } from "../writer/signed-landing.ts";
import { briefsUnder } from "./briefs.ts";
import { presetNamed, withPreset } from "./presets.ts";
import { workflowFiles } from "./workflows.ts";

export interface InitOptions {
  /** The first owner's handle. */
  owner: string;
  /** The owner's name and address. Git's, unless given. */
  name?: string;
  email?: string;
  /** The owner's numeric account id on the forge. */
  github?: number;
  /** False leaves out the workflows, and the copy of Gatebook that they install. */
  workflows?: boolean;
  /** The log's name in its checkpoints, such as `example.org/lab`. */
  origin?: string;
  /** The field that the gates, sections and briefs should suit, such as `observing`. */
  preset?: string;
  /** The number of the rules to start on. 1 unless given, since programs rely on that; 2 is the one to choose. */
  rules?: number;
  /** Gives the time, in place of the system's and `GATEBOOK_NOW`. */
  clock?: () => string;
  /** The owner works alone, so each of their model families is a party. */
  solo?: boolean;
  agents?: { name: string; family: string }[];
  /** The `engines` of `ledger.yaml`. */
  engines?: Engine[];
}

export interface Initialised {
  root: string;
  branch: string;
  origin: string;
  /** The verifier key, which is public. */
  key: string;
  rules: number;
  /** Where the private keys are. */
  keyFile: string;
  /** What was written outside `ledger/`, by path from the root. */
  workflows: string[];
}

/** Makes a ledger, its first person, its keys and its first commit. */
export async function init(dir: string, options: InitOptions): Promise<Initialised> {
  checkOptions(options);
  const rules = findRuleSet(options.rules ?? FIRST_RULES.number);
  if (!rules) throw wrongCall(`There are no rules ${options.rules}.`, `Give --rules ${NEWEST_RULES.number}.`);
  const fit = options.preset === undefined ? undefined : presetNamed(options.preset);
  const repository = repositoryFor(resolve(dir));
  return withLock(repository, async () => {
    const { ref, tip } = emptyPlaceIn(repository);
    const branch = ref.replace("refs/heads/", "");
    const origin = options.origin ?? `gatebook/${slugOf(basename(repository.root))}-${randomBytes(4).toString("hex")}`;
    const keys = await generateKeys();
    const { key, ballotKey } = await publicKeysOf(origin, keys);
    const keyFile = storeKeys(key, keys);

    const clock = options.clock ?? now;
    const landing = new SignedLanding(
      repository,
      tip,
      { state: fold([]), log: new Log(), tree: new MerkleTree() },
      clock,
    );
    landing.record(genesisEntry({ origin, key, ballotKey }, clock(), rules));
    const workflows =
      options.workflows === false ? [] : absent(repository, tip, workflowFiles(repository.root, branch));
    landing.stage(workflows);
    const files = firstFiles(repository, branch, options, rules);
    // The user's own instructions for agents stay as they are.
    const guide = ["AGENTS.md", "AGENTS.gatebook.md"].find((name) => !existsSync(join(repository.root, name)));
    if (guide) landing.stage([[guide, Buffer.from(template("AGENTS.md"))]]);
    await offerFirstFiles(landing, fit ? withPreset(files, fit, rules) : files);
    const commit = writeCommits(repository, tip, landing.finished());
    const position = {
      ref,
      local: tip,
      upstream: undefined,
      remote: undefined,
      tip: tip ?? "",
      unpushed: "none",
    } as const;
    if (!publish(repository, position, commit, {})) throw wrongCall(`${branch} moved meanwhile.`, "Run this again.");
    rememberIntact(repository, commit);
    return {
      root: repository.root,
      branch,
      origin,
      key,
      rules: rules.number,
      keyFile,
      workflows: workflows.map(([path]) => path),
    };
  });
}

function checkOptions({ owner, origin, agents = [] }: InitOptions): void {
  const bad = [owner, ...agents.flatMap(({ name, family }) => [name, family])].find((name) => !HANDLE.test(name));
  if (bad !== undefined) {
    throw wrongCall(
      `"${bad}" cannot be a handle, an agent or a family.`,
      "Use up to 39 letters, digits, - and _, such as ada.",
    );
  }
  if (origin !== undefined && !isKeyName(origin)) {
    throw wrongCall(
      `"${origin}" cannot be an origin.`,
      'Use a name with no space and no "+", such as example.org/lab.',
    );
  }
}

/** The repository that `dir` is in. A folder that does not exist yet, or that the repository ignores, gets its own. */
function repositoryFor(dir: string): Repository {
  const found = findRepository(dir);
  if (found && !isIgnored(dir, ".")) return found;
  mkdirSync(dir, { recursive: true });
  git({ root: dir }, ["init", "--quiet", "--initial-branch=main"]);
  return findRepository(dir) as Repository;
}

function isIgnored(root: string, path: string): boolean {
  return askGit({ root }, ["--no-literal-pathspecs", "check-ignore", "--quiet", path]) !== undefined;
}

function emptyPlaceIn(repository: Repository): { ref: string; tip: string | undefined } {
  const ref = currentRef(repository);
  if (!ref) throw wrongCall("No branch is checked out.", "Switch to the branch that is to hold the ledger.");
  const tip = resolveCommit(repository, ref);
  const folder = join(repositoryOf(repository.root)?.root ?? repository.root, LEDGER);
  if ((existsSync(folder) && readdirSync(folder).length > 0) || (tip && listTree(repository, tip, LEDGER).size > 0)) {
    const mend = "If it is a ledger, see `gatebook status`. If not, move it away or choose another repository.";
    throw new GatebookError({ rule: "ledger-exists", message: `${folder} already exists.`, mend });
  }
  if (isIgnored(repository.root, `${LEDGER}/`))
    throw wrongCall("This repository ignores ledger/.", "Add `!/ledger/` to its .gitignore.");
  return { ref, tip };
}

/** What the user already has is never overwritten. */
function absent(
  repository: Repository,
  tip: string | undefined,
  files: Map<string, Uint8Array>,
): [string, Uint8Array][] {
  const committed = tip ? listTree(repository, tip, ".github") : undefined;
  return [...files].filter(([path]) => !committed?.has(path) && !existsSync(join(repository.root, path)));
}

function firstFiles(
  repository: Repository,
  branch: string,
  options: InitOptions,
  rules: RuleSet,
): Record<string, string> {
  const owner = options.owner.toLowerCase();
  const name = options.name || askGit(repository, ["config", "user.name"]) || options.owner;
  const email = options.email ?? askGit(repository, ["config", "user.email"])?.match(/^[^@\s]+@[^@\s]+$/)?.[0];
  const agents = options.agents?.length ? options.agents : undefined;
  const settings = stringify(
    {
      name: basename(repository.root) || "Lab",
      owners: [owner],
      branch,
      engines: options.engines?.length ? options.engines : undefined,
    },
    { collectionStyle: "block" },
  );
  return {
    "ledger.yaml": template("ledger/ledger.yaml")
      .replace("SECONDS", String(withDefaults({}, rules).sandbox.seconds))
      .replace("settings: here\n", () => settings),
    [`people/${owner}.md`]: writeRecord(
      {
        kind: "person",
        name,
        email: email || undefined,
        github: options.github,
        split: options.solo || undefined,
        agents,
      },
      "",
    ),
    "facts/quantity@1.yaml": template("facts/quantity@1.yaml"),
    "coverage.md": template("ledger/coverage.md"),
    ".gitattributes": template("ledger/gitattributes"),
    ".gitignore": template("ledger/gitignore"),
    "inbox/.gitkeep": "",
    ...briefsUnder(rules),
  };
}

async function offerFirstFiles(landing: Landing, files: Record<string, string>): Promise<void> {
  const changes = Object.entries(files).map(([path, text]) => {
    const bytes = Buffer.from(text);
    return { path, type: "file", size: bytes.length, bytes } as const;
  });
  const { result, diagnostics } = await landing.offer({
    source: "init",
    authority: { via: "working-tree" },
    base: 1,
    changes,
    outside: [],
  });
  const fault = diagnostics.find(({ level }) => level !== "warning");
  if (result !== "landed" && fault) throw new GatebookError(fault, 2);
}
