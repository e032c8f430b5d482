// One idea's lab, made with the commands that an owner would use.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse, stringify } from "yaml";

export const HERE = dirname(fileURLToPath(import.meta.url));
export const CLI = join(HERE, "../../dist/bin/gatebook.js");
export const TRIAL = parse(readFileSync(join(HERE, "trial.yaml"), "utf8"));

export const gatebook = (dir, ...args) =>
  execFileSync(process.execPath, [CLI, "-C", dir, ...args], { encoding: "utf8" });

/** Undefined if the idea's data are not on this machine. */
export function dataOf(name) {
  const paths = TRIAL.ideas[name].data.map((file) =>
    TRIAL.data[file].in === "package"
      ? createRequire(import.meta.url).resolve(`@observablehq/sample-datasets/${file}`)
      : join(process.env.ASTRONOMY ?? join(HERE, "../../../shared/data/astronomy"), file),
  );
  return paths.every((path) => existsSync(path)) ? paths : undefined;
}

/** The text of an idea's main table, unless a package ships it. */
export function outsideData(name) {
  return TRIAL.data[TRIAL.ideas[name].data[0]].in === "package" ? undefined : readFileSync(dataOf(name)[0], "utf8");
}

/** `seats` has an `agents` list for the owner's file, and the `engines` that work as them. */
export function makeLab(dir, name, { agents, engines, running }) {
  mkdirSync(dir, { recursive: true });
  const owner = { kind: "person", name: "The trial's owner", email: "owner@example.org", agents };
  gatebook(
    dir,
    "init",
    "--rules",
    "2",
    "--owner",
    "owner",
    "--name",
    owner.name,
    "--email",
    owner.email,
    "--no-workflows",
  );
  writeFileSync(join(dir, "ledger/people/owner.md"), `---\n${stringify(owner)}---\n`);
  const minds = new Set(agents.map(({ family }) => family)).size === 1 ? "agent" : "family";
  const policy = {
    name,
    owners: ["owner"],
    branch: "main",
    catalogues: ["library"],
    runtimes: [],
    conveyor: { minds },
    engines,
    running,
  };
  writeFileSync(join(dir, "ledger/ledger.yaml"), stringify(policy));
  copyFileSync(join(HERE, "ideas", `${name}.md`), join(dir, "ledger/inbox/idea.md"));
  gatebook(dir, "reduce");
  gatebook(dir, "add", join(HERE, "library.bib"));
  for (const [index, path] of dataOf(name).entries())
    gatebook(dir, "add", path, "--idea", "I001", "--from", TRIAL.data[TRIAL.ideas[name].data[index]].from);
  gatebook(dir, "reduce");
}
