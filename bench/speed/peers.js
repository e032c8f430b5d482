import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { prose, record } from "./ledger.js";
import { timed } from "./timed.js";

/** Installs Backlog.md with this many tasks, and Eleventy with the Markdown of `lab`'s ideas and threads. */
export function installPeers(root, tasks, lab) {
  mkdirSync(join(root, "backlog/tasks"), { recursive: true });
  writeFileSync(join(root, "package.json"), "{}");
  execFileSync("npm", ["install", "--silent", "backlog.md@1.52", "@11ty/eleventy@3.1"], { cwd: root });
  execFileSync("git", ["init", "--quiet"], { cwd: root });
  writeFileSync(
    join(root, "backlog/config.yml"),
    'project_name: bench\ndefault_status: To Do\nstatuses: ["To Do"]\nremote_operations: false\nauto_commit: false\n',
  );
  for (let n = 1; n <= tasks; n++) {
    const fields = { id: `task-${n}`, title: `Task ${n}`, status: "To Do", created_date: "2026-07-01" };
    writeFileSync(join(root, `backlog/tasks/task-${n} - Task-${n}.md`), record(fields, prose(n)));
  }
  const markdownOnly = (path) => !/\.(csv|js|jsonl|yaml)$|README/.test(path);
  for (const part of ["ideas", "threads"])
    cpSync(join(lab, "ledger", part), join(root, "pages", part), { recursive: true, filter: markdownOnly });
  const time = (name, ...args) => timed(root, [join(root, "node_modules/.bin", name), ...args]);
  const version = (name) => JSON.parse(readFileSync(join(root, "node_modules", name, "package.json"))).version;
  return {
    versions: `Backlog.md ${version("backlog.md")}, Eleventy ${version("@11ty/eleventy")}`,
    list: () => time("backlog", "task", "list", "--plain"),
    create: () => time("backlog", "task", "create", "Another"),
    eleventy: () => {
      rmSync(join(root, "built"), { recursive: true, force: true });
      return time("eleventy", "--input", "pages", "--output", "built", "--quiet");
    },
  };
}
