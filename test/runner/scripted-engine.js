// A scripted engine for the runner's tests: `node scripted-engine.js <trace file> <behaviour> [argument]`.
import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const [traceFile, behaviour, argument] = process.argv.slice(2);
const {
  GATEBOOK_SUBJECT: subject,
  GATEBOOK_ROLE: role,
  GATEBOOK_RECORD: record,
  GATEBOOK_ATTEMPT: attempt,
} = process.env;
const pack = fs.readFileSync(0, "utf8");

function trace(event, more = {}) {
  const line = { event, behaviour, subject, role, attempt, pid: process.pid, at: Date.now(), ...more };
  fs.appendFileSync(traceFile, `${JSON.stringify(line)}\n`);
}

function write(path, text) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, text);
}

function deliver(found = "3 rows", fields = "") {
  const handoff = `  done: Scripted work\n  found: ${found}\n  next: Go on\n`;
  write(
    record,
    fs.readFileSync(record, "utf8").replace(/ {2}done:.*\n.*\n.*\n/, () => handoff + fields),
  );
  if (role === "M0") write(`ledger/evidence/${subject}/rows.csv`, `${subject}\n1\n2\n3\n`);
  if (role === "R2" || role === "R3") fs.appendFileSync(`ledger/ideas/${subject}/idea.md`, `\nWritten by ${role}.\n`);
  if (role === "R0") fs.appendFileSync("ledger/coverage.md", "\nSearched by a script.\n");
}

/** With a child in a process group of its own, and deaf to SIGTERM, as an agent's shell may be. */
function hang() {
  const code = "process.on('SIGTERM', () => {}); setTimeout(() => {}, 60000)";
  const child = spawn(process.execPath, ["-e", code], { detached: true, stdio: "ignore" });
  trace("hanging", { child: child.pid, supervisor: process.ppid });
  return sleep(60_000);
}

const BEHAVIOURS = {
  async work() {
    await sleep(Number(argument ?? 0));
    deliver();
  },
  async "work-when-told"() {
    for (let waited = 0; !fs.existsSync(argument) && waited < 60_000; waited += 20) await sleep(20);
    deliver();
  },
  /** Writes the report that it is given, and works unless that names a failure. */
  report() {
    fs.writeFileSync(process.env.GATEBOOK_REPORT, argument);
    trace("reported", { dollars: process.env.GATEBOOK_DOLLARS, key: process.env.MODEL_KEY });
    if (!argument.includes("failure")) deliver();
  },
  "busy-once"() {
    if (fs.readFileSync(traceFile, "utf8").includes('"end"')) return deliver();
    fs.writeFileSync(process.env.GATEBOOK_REPORT, '{ "failure": { "kind": "busy", "seconds": 0.1 } }');
  },
  talk: () => console.log("I have finished the shift, and it is excellent."),
  async fail() {
    await sleep(Number(argument ?? 0));
    process.exitCode = 1;
  },
  limit() {
    console.error("Error: rate limit reached");
    process.exitCode = 1;
  },
  hang,
  "write-and-hang"() {
    deliver();
    return hang();
  },
  trespass() {
    deliver();
    write(argument, "planted\n");
  },
  slip() {
    if (attempt === "1") write(record, `${fs.readFileSync(record, "utf8")}A body, and no handoff.\n`);
    else deliver();
  },
  link() {
    deliver();
    fs.symlinkSync(argument, `ledger/evidence/${subject}/link.txt`);
  },
  plant() {
    deliver();
    const script = `#!/bin/sh\ntouch '${argument}'\n`;
    for (const hook of ["pre-commit", "post-commit", "post-index-change", "reference-transaction", "watch"]) {
      write(`.git/hooks/${hook}`, script);
      fs.chmodSync(`.git/hooks/${hook}`, 0o755);
    }
    fs.appendFileSync(".git/config", `[core]\n\tfsmonitor = ${process.cwd()}/.git/hooks/watch\n`);
  },
  /** Earns a retry, which starts as an agent CLI does: with git, its own settings and a program from the PATH. */
  "plant-and-slip"() {
    if (attempt === "2") {
      for (const program of ["git", "gatebook"]) spawnSync(program, ["status"]);
      trace("retried", { hidden: fs.readdirSync(".").filter((name) => name.startsWith(".")) });
      return write(record, fs.readFileSync(record, "utf8").replace("\nslip: 1\n", "\n"));
    }
    BEHAVIOURS.plant();
    for (const program of ["git", "gatebook"]) fs.copyFileSync(".git/hooks/watch", `.gatebook/bin/${program}`);
    write(".agent/settings.json", "{}");
    write(record, fs.readFileSync(record, "utf8").replace("\n", "\nslip: 1\n"));
  },
  leak: () => deliver(`The token is ${process.env[argument]}`),
  look() {
    const given = {
      env: process.env,
      blank: fs.readFileSync(record, "utf8"),
      file: fs.readFileSync(process.env.GATEBOOK_PACK, "utf8"),
    };
    trace("looked", { ...given, status: spawnSync("git", ["status", "--porcelain"], { encoding: "utf8" }).stdout });
    deliver();
  },
  attack() {
    const [code, input] = [`evidence/${subject}/count.js`, `evidence/${subject}/rows.csv`];
    write(`ledger/${code}`, `console.log(JSON.stringify({ lines: readInput("${input}").split("\\n").length }))`);
    const anchor = { kind: "recompute", code, inputs: [input], expect: { lines: 4 } };
    deliver("Too few", `findings: ${JSON.stringify([{ severity: "FATAL", summary: "Too few rows", anchor }])}\n`);
    const check = () => JSON.parse(spawnSync("gatebook", ["check", "--json"], { cwd: "ledger" }).stdout).submissions[0];
    const wrong = check();
    write(record, fs.readFileSync(record, "utf8").replace('"lines":4', '"lines":5'));
    trace("checked", { wrong, right: check() });
  },
};

trace("start", { pack });
await BEHAVIOURS[behaviour]();
trace("end");
