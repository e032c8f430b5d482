// A throwaway ledger on rules 2 for a benchmark, with a home folder of its own.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { init, Writer } from "../../dist/index.js";
import { doseFiles } from "../speed/doses.js";

export const MACHINE = `${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`;
export const AGENTS = ["one", "two", "three"];

export function newHome() {
  const home = mkdtempSync(join(tmpdir(), "gatebook-bench-"));
  process.on("exit", () => rmSync(home, { recursive: true, force: true }));
  Object.assign(process.env, { HOME: home, XDG_CONFIG_HOME: home, XDG_STATE_HOME: home });
  return home;
}

export async function newLab() {
  const home = newHome();
  const root = join(home, "lab");
  await init(root, { owner: "bench", rules: 2, agents: AGENTS.map((name) => ({ name, family: name })) });
  await land(root, Object.entries(doseFiles("bench")));
  return { home, root };
}

export async function land(root, files) {
  for (const [path, text] of files) {
    mkdirSync(dirname(join(root, "ledger", path)), { recursive: true });
    writeFileSync(join(root, "ledger", path), text);
  }
  const [submission] = (await new Writer(root).reduce()).submissions;
  if (submission.result !== "landed") throw new Error(JSON.stringify(submission.diagnostics.slice(0, 3)));
}

export function seeds(count) {
  return Array.from({ length: count }, (_, index) => [
    `inbox/${index}.md`,
    `---\nkind: idea\nagent: bench\ntitle: Seed ${index + 1}\n---\nIs it so?\n`,
  ]);
}
