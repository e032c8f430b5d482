import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeLedger, prose, record, shift } from "./ledger.js";
import { timed } from "./timed.js";

export const BRANCHES = 200;
const [ANCHORS, FINDINGS_A_SHIFT] = [100, 20];
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const GATEBOOK = [process.execPath, here("../../dist/bin/gatebook.js")];

/** Makes a ledger in `lab`, unless one is there. Each function of the result sets up one command, untimed, and times it. */
export async function commandsOn(lab, records) {
  if (!existsSync(lab)) await makeLedger(lab, records);
  const [out, copy] = [`${lab}-site`, `${lab}-copy`];
  const time = (...args) => timed(lab, [...GATEBOOK, ...args]);
  const run = (...args) => execFileSync(GATEBOOK[0], [GATEBOOK[1], ...args], { cwd: lab, encoding: "utf8" });
  const write = (path, text) => writeFileSync(join(lab, "ledger", path), text);
  const serial = () => Number(readFileSync(join(lab, "ledger/log/checkpoint"), "utf8").split("\n")[1]);
  /** The seeds that have had no shift since the ledger was made, and so are open to attack. */
  const openIdeas = () =>
    Array.from({ length: records / 20 }, (_, index) => `I${String(index + 1).padStart(3, "0")}`).filter(
      (id, index) => index % 5 > 1 && readdirSync(join(lab, "ledger/ideas", id, "shifts")).length === 7,
    );
  const onNewShift = (command) => {
    write("inbox/a.md", shift("ada/critic", openIdeas()[0], "R4", serial()));
    const result = time(command);
    rmSync(join(lab, "ledger/inbox/a.md"), { force: true });
    return result;
  };
  // The first command after a new build makes the snapshot, which has a row of its own.
  run("show", "I007");
  // `check` saves nothing, so it relies on a reducer to have noted the digests of the branch's log files.
  run("reduce");
  return {
    status: () => time("status"),
    plan: () => time("plan"),
    show: () => time("show", "I007"),
    turn: () => time("turn", "T003", "--as", "ada/critic"),
    check: () => onNewShift("check"),
    reduce: () => onNewShift("reduce"),
    copy: () => {
      const [idea] = openIdeas();
      rmSync(copy, { recursive: true, force: true });
      run("pack", idea, "R4", "--as", "ada/critic", "--out", copy);
      const [name] = readdirSync(join(copy, "ledger/inbox"));
      writeFileSync(join(copy, "ledger/inbox", name), shift("ada/critic", idea, "R4", serial()));
      // An agent works for longer than a file's times take to settle, and checks more than once.
      execFileSync("sleep", ["2"]);
      run("-C", copy, "check");
      return time("-C", copy, "check");
    },
    cold: () => {
      rmSync(join(lab, ".git/gatebook-snapshot"), { recursive: true, force: true });
      return time("show", "I007");
    },
    anchors: () => {
      const folder = `evidence/anchors-${serial()}`;
      mkdirSync(join(lab, "ledger", folder));
      const findings = Array.from({ length: ANCHORS }, (_, index) => {
        const code = `${folder}/${index}.js`;
        write(
          code,
          `console.log({ top: ${index} + Number(readInput("evidence/doses.csv").split("\\n")[3]) }) // ${folder}`,
        );
        const test = { says: "The doses are high", how: "The last dose", inputs: ["evidence/doses.csv"], fact: "top" };
        const anchor = { kind: "test", ...test, atLeast: 20 + index, control: { column: "dose", times: 0.1 }, code };
        return { severity: "CORRECTION", summary: `Point ${index}`, anchor };
      });
      for (const idea of openIdeas().slice(0, ANCHORS / FINDINGS_A_SHIFT))
        write(
          `inbox/${idea}.md`,
          shift("ada/critic", idea, "R4", serial(), { findings: findings.splice(0, FINDINGS_A_SHIFT) }),
        );
      return time("reduce");
    },
    verify: () => time("verify"),
    floor: () => timed(lab, [process.execPath, here("floor.js")]),
    site: () => {
      rmSync(out, { recursive: true, force: true });
      return time("site", "--out", out);
    },
    rebuild: () => {
      if (!existsSync(out)) run("site", "--out", out);
      onNewShift("reduce");
      return time("site", "--out", out);
    },
    branches: () => time("reduce", ...newBranches(lab, `waiting-${serial()}`)),
    /** How many times a command on one more shift starts git. */
    gitProcesses(command) {
      const trace = `${lab}-trace`;
      rmSync(trace, { force: true });
      process.env.GIT_TRACE2_EVENT = trace;
      onNewShift(command);
      delete process.env.GIT_TRACE2_EVENT;
      const events = readFileSync(trace, "utf8")
        .trimEnd()
        .split("\n")
        .map((line) => JSON.parse(line));
      return events.filter(({ event, sid }) => event === "start" && !sid.includes("/")).length;
    },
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
