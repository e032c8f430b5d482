import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { vi } from "vitest";
import { CLI, idea, Lab, scratch } from "../support/lab.ts";

const ENGINE = fileURLToPath(new URL("scripted-engine.js", import.meta.url));

/** An engine of ada's, as its agent's name and then the behaviour of `scripted-engine.js` with its argument. */
type Scripted = { does: string[]; [field: string]: unknown };

/** A lab with some seeds and scripted engines, which leave a trace of what they did. */
export function runnerLab(
  engines: Record<string, string[] | Scripted>,
  { ideas = 1, running = {}, more = {}, workflows = false } = {},
) {
  const lab = Lab.init(undefined, { workflows });
  const traceFile = join(scratch(), "trace.jsonl");
  const listed = Object.entries(engines).map(([name, given]) => {
    const { does, ...fields } = Array.isArray(given) ? { does: given } : given;
    return { name, agent: `ada/${name}`, command: [process.execPath, ENGINE, traceFile, ...does], ...fields };
  });
  const policy = { name: "Lab", owners: ["ada"], conveyor: { seedCap: ideas }, running, engines: listed, ...more };
  const seeds = Array.from({ length: ideas }, (_, index) => [`inbox/${index}.md`, idea(`Seed ${index + 1}`)]);
  lab.land({ "ledger.yaml": JSON.stringify(policy), ...Object.fromEntries(seeds) });

  const trace = (event: string) =>
    (existsSync(traceFile) ? readFileSync(traceFile, "utf8").split("\n").slice(0, -1) : [])
      .map((line) => JSON.parse(line))
      .filter((line) => line.event === event);
  return {
    lab,
    trace,
    until: (event: string, count = 1) => vi.waitUntil(() => trace(event).length >= count, { timeout: 60_000 }),
    runState: () => JSON.parse(lab.git("show", "refs/gatebook/run:run.json")),
    logged: (kind: string) => lab.entries().filter((entry) => entry.kind === kind),
  };
}

/** A runner to send signals to. */
export function startRunner(lab: Lab, ...args: string[]) {
  const child = spawn(process.execPath, [CLI, "run", ...args], { cwd: lab.dir, env: lab.env, stdio: "ignore" });
  return { child, ended: new Promise((done) => child.on("exit", done)) };
}

export const outcomesOf = (cell: { attempts: { engine: string; outcome: string }[] }) =>
  cell.attempts.map(({ engine, outcome }) => `${engine} ${outcome}`);
