import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeLedger, prose, record, shift } from "./ledger.js";
import { timed } from "./timed.js";

export const BRANCHES = 200;
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Makes a ledger in `lab`. Each function of the result sets up one command there, untimed, and times it. */
export async function commandsOn(lab, records) {
  await makeLedger(lab, records);
  const out = `${lab}-site`;
  let serial = 0;
  const time = (...args) => timed(lab, [process.execPath, here("../../dist/bin/gatebook.js"), ...args]);
  const onNewShift = (command) => {
    serial += 1;
    writeFileSync(join(lab, "ledger/inbox/a.md"), shift("ada/critic", `I${103 + 10 * serial}`, "R4", serial));
    return time(command);
  };
  return {
    status: () => time("status"),
    plan: () => time("plan"),
    show: () => time("show", "I007"),
    turn: () => time("turn", "T003", "--as", "ada/critic"),
    check: () => onNewShift("check"),
    reduce: () => onNewShift("reduce"),
    verify: () => time("verify"),
    floor: () => timed(lab, [process.execPath, here("floor.js")]),
    site: () => {
      rmSync(out, { recursive: true, force: true });
      return time("site", "--out", out);
    },
    "site again": () => {
      onNewShift("reduce");
      return time("site", "--out", out);
    },
    branches: () => time("reduce", ...newBranches(lab, `waiting-${serial++}`)),
  };
}

function newBranches(lab, prefix) {
  const names = Array.from({ length: BRANCHES }, (_, index) => `${prefix}-${index}`);
  const commits = names.map((name, index) => {
    const text = record({ kind: "idea", agent: "bo", title: name }, prose(index));
    return `commit refs/heads/${name}\ncommitter Bo <bo@example.org> 0 +0000\ndata 0\nfrom refs/heads/main^0\nM 644 inline ledger/inbox/${name}.md\ndata ${text.length}\n${text}\n`;
  });
  execFileSync("git", ["fast-import", "--quiet"], { cwd: lab, input: commits.join("") });
  return names;
}
