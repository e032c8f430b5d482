// Times whole commands beside their peers, in one run: `npm run bench`, or with `-- --large` on ten times the ledger too.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeLedger, prose, record, shift } from "./ledger.js";

const RECORDS = 10_000;
const BRANCHES = 200;
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "gatebook-bench-"));
process.env.XDG_CONFIG_HOME = join(folder, "config");
delete process.env.NODE_EXTRA_CA_CERTS;

/** Seconds and peak megabytes: the median of `runs`, with `before` run untimed ahead of each. */
function timed(cwd, argv, { runs = 3, before = () => {} } = {}) {
  const samples = Array.from({ length: runs }, (_, run) => {
    before(run);
    const { status, stderr } = spawnSync("/usr/bin/time", ["-f", "%e %M", ...argv], {
      cwd,
      stdio: ["ignore", "ignore", "pipe"],
      encoding: "utf8",
    });
    if (status !== 0) throw new Error(`${argv.join(" ")} failed (GNU time must be at /usr/bin/time):\n${stderr}`);
    const [seconds, kb] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
    return { seconds, mb: kb / 1024 };
  });
  return samples.sort((a, b) => a.seconds - b.seconds)[Math.floor(runs / 2)];
}

async function ours(records, runs) {
  const lab = join(folder, `lab-${records}`);
  await makeLedger(lab, records);
  const time = (args, options) =>
    timed(lab, [process.execPath, here("../../dist/bin/gatebook.js"), ...args], { runs, ...options });
  const attack = (run) =>
    writeFileSync(join(lab, "ledger/inbox/a.md"), shift("ada/critic", `I${103 + 10 * run}`, "R4", run));
  const site = ["site", "--out", join(folder, `site-${records}`)];
  return {
    status: time(["status"]),
    plan: time(["plan"]),
    show: time(["show", "I007"]),
    turn: time(["turn", "T003", "--as", "ada/critic"]),
    check: time(["check"], { before: attack }),
    reduce: time(["reduce"], { before: attack }),
    verify: time(["verify"]),
    floor: timed(lab, [process.execPath, here("floor.js")], { runs }),
    site: time(site, { before: () => rmSync(site.at(-1), { recursive: true, force: true }) }),
    again: time(site, { before: (run) => time(["reduce"], { runs: 1, before: () => attack(runs + run) }) }),
    branches: time(["reduce", ...branchesIn(lab)], { runs: 1 }),
  };
}

function branchesIn(lab) {
  const names = Array.from({ length: BRANCHES }, (_, index) => `waiting-${index}`);
  const commits = names.map((name, index) => {
    const text = record({ kind: "idea", agent: "bo", title: name }, prose(index));
    return `commit refs/heads/${name}\ncommitter Bo <bo@example.org> 0 +0000\ndata 0\nfrom refs/heads/main^0\nM 644 inline ledger/inbox/${name}.md\ndata ${text.length}\n${text}\n`;
  });
  execFileSync("git", ["fast-import", "--quiet"], { cwd: lab, input: commits.join("") });
  return names;
}

function peers() {
  const root = join(folder, "peers");
  mkdirSync(join(root, "backlog/tasks"), { recursive: true });
  writeFileSync(join(root, "package.json"), "{}");
  execFileSync("npm", ["install", "--silent", "backlog.md@1.52", "@11ty/eleventy@3.1"], { cwd: root });
  execFileSync("git", ["init", "--quiet"], { cwd: root });
  writeFileSync(
    join(root, "backlog/config.yml"),
    'project_name: bench\ndefault_status: To Do\nstatuses: ["To Do"]\nremote_operations: false\nauto_commit: false\n',
  );
  for (let n = 1; n <= RECORDS; n++) {
    const fields = { id: `task-${n}`, title: `Task ${n}`, status: "To Do", created_date: "2026-07-01" };
    writeFileSync(join(root, `backlog/tasks/task-${n} - Task-${n}.md`), record(fields, prose(n)));
  }
  const markdownOnly = (path) => !/\.(csv|js|jsonl|yaml)$|README/.test(path);
  for (const part of ["ideas", "threads"])
    cpSync(join(folder, `lab-${RECORDS}/ledger`, part), join(root, "pages", part), {
      recursive: true,
      filter: markdownOnly,
    });
  const bin = (name) => join(root, "node_modules/.bin", name);
  const version = (name) => JSON.parse(readFileSync(join(root, "node_modules", name, "package.json"))).version;
  console.log(
    `Node ${process.version}, ${cpus().length} × ${cpus()[0].model}; Backlog.md ${version("backlog.md")}, Eleventy ${version("@11ty/eleventy")}\n`,
  );
  return {
    list: timed(root, [bin("backlog"), "task", "list", "--plain"]),
    create: timed(root, [bin("backlog"), "task", "create", "Another"]),
    eleventy: timed(root, [bin("eleventy"), "--input", "pages", "--output", "built", "--quiet"], {
      before: () => rmSync(join(root, "built"), { recursive: true, force: true }),
    }),
  };
}

const small = await ours(RECORDS, 3);
const { list, create, eleventy } = peers();
const large = process.argv.includes("--large") && (await ours(10 * RECORDS, 1));
rmSync(folder, { recursive: true, force: true });

const TARGETS = [
  ...["status", "plan", "show", "turn"].map((name) => [name, "a twentieth of `task list`", list.seconds / 20]),
  ...["check", "reduce"].map((name) => [name, "a tenth of `task create`", create.seconds / 10]),
  ["branches", `25 of ${BRANCHES} a second`, BRANCHES / 25],
  ["verify", "3 × the floor", 3 * small.floor.seconds],
  ["site", "3 × Eleventy", 3 * eleventy.seconds],
  ["again", "Eleventy", eleventy.seconds],
];
for (const [name, target, most] of TARGETS) {
  const { seconds, mb } = small[name];
  const scaled = large ? [`${(large[name].seconds / seconds).toFixed(1)} ×, ${large[name].mb.toFixed(0)} MB`] : [];
  const cells = [
    name,
    `${seconds.toFixed(2)} s`,
    `${mb.toFixed(0)} MB`,
    `${target}: ${most.toFixed(2)} s`,
    seconds <= most ? "met" : "missed",
    ...scaled,
  ];
  console.log(`| ${cells.join(" | ")} |`);
}
