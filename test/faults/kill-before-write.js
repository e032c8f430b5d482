// Loaded with --import: kills its own process just before its Nth write or call of git, where N is KILL_AT_STEP.
import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const READ_ONLY = /\b(rev-parse|cat-file|log|diff-tree|diff-index|merge-base|symbolic-ref|status|config|ls-tree)\b/;
let steps = 0;

function watch(module, name, writes = () => true) {
  const original = module[name];
  module[name] = (...args) => {
    if (writes(...args) && ++steps === Number(process.env.KILL_AT_STEP)) process.kill(process.pid, "SIGKILL");
    return original(...args);
  };
}

for (const name of ["writeFileSync", "renameSync", "rmSync", "rmdirSync", "mkdirSync"]) watch(fs, name);
watch(childProcess, "spawnSync", (_, args) => !READ_ONLY.test(args.join(" ")));
syncBuiltinESMExports();
