import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { findProgram } from "../../dist/system/programs.js";
import { prose, record } from "./ledger.js";
import { timed } from "./timed.js";

/**
 * Backlog.md with this many tasks, and Eleventy and Hugo with the Markdown of `lab`'s ideas and threads. Hugo is left out
 * unless it is on the PATH.
 */
export function installPeers(root, tasks, lab) {
  if (!existsSync(join(root, "pages"))) install(root, tasks, lab);
  const hugo = findProgram("hugo");
  const program = (name) => join(root, "node_modules/.bin", name);
  const version = (name) => JSON.parse(readFileSync(join(root, "node_modules", name, "package.json"))).version;
  const build = (...argv) => {
    rmSync(join(root, "built"), { recursive: true, force: true });
    return timed(root, argv);
  };
  const hugoVersion = hugo ? execFileSync(hugo, ["version"], { encoding: "utf8" }).split(" ", 2).join(" ") : "no Hugo";
  return {
    versions: `Backlog.md ${version("backlog.md")}, Eleventy ${version("@11ty/eleventy")}, ${hugoVersion}`,
    list: () => timed(root, [program("backlog"), "task", "list", "--plain"]),
    create: () => timed(root, [program("backlog"), "task", "create", "Another"]),
    eleventy: () => build(program("eleventy"), "--input", "pages", "--output", "built", "--quiet"),
    hugo:
      hugo && (() => build(hugo, "--source", "hugo", "--destination", "../built", "--cacheDir", join(root, "cache"))),
  };
}

function install(root, tasks, lab) {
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
  const markdownOnly = (path) => !/\.(csv|js|jsonl|yaml)$|README|\/head$/.test(path);
  for (const part of ["ideas", "threads"])
    cpSync(join(lab, "ledger", part), join(root, "pages", part), { recursive: true, filter: markdownOnly });

  // Hugo reserves the key `kind`, and makes no page without a layout.
  mkdirSync(join(root, "hugo/layouts"), { recursive: true });
  writeFileSync(
    join(root, "hugo/hugo.toml"),
    'disableKinds = ["home", "section", "taxonomy", "term", "rss", "sitemap"]\n',
  );
  writeFileSync(join(root, "hugo/layouts/single.html"), "{{ .Content }}");
  for (const path of readdirSync(join(root, "pages"), { recursive: true }).filter((name) => name.endsWith(".md"))) {
    mkdirSync(dirname(join(root, "hugo/content", path)), { recursive: true });
    const text = readFileSync(join(root, "pages", path), "utf8");
    writeFileSync(join(root, "hugo/content", path), text.replace(/^kind:/m, "record:"));
  }
}
