import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { verify, Writer } from "../../tools/index.ts";
import { CLI, idea, Lab } from "../support/lab.ts";

const KILLER = new URL("kill-before-write.js", import.meta.url).href;
const LONG = 1_200_000;

afterEach(() => vi.unstubAllEnvs());

/** Hands in one more submission a round, and after each kill expects the next reduce to put everything right. */
function roundsIn(withUpstream: boolean) {
  const lab = Lab.init();
  if (withUpstream) lab.publish();
  for (const [name, value] of Object.entries(lab.env)) vi.stubEnv(name, value);
  const titles: string[] = [];
  const handIn = () => {
    const title = `Idea ${titles.length}`;
    titles.push(title);
    lab.write({
      "inbox/a.md": idea(title),
      [`evidence/${titles.length}.csv`]: `${title}\n`,
      "coverage.md": `${title}\r\n`,
    });
  };
  const expectHealed = async () => {
    await new Writer(lab.dir).reduce();
    expect(lab.titles()).toEqual(titles);
    expect(await verify(lab.dir)).toMatchObject({ ok: true, diagnostics: [] });
    expect(lab.git("status", "--short", "--branch")).toBe(withUpstream ? "## main...origin/main" : "## main");
  };
  return { lab, handIn, expectHealed };
}

test.each([false, true])(
  "a reducer is killed before each step that writes (upstream: %s)",
  async (withUpstream) => {
    const { lab, handIn, expectHealed } = roundsIn(withUpstream);
    let kills = 0;
    for (let status = null; status === null; kills++) {
      handIn();
      Object.assign(lab.env, { NODE_OPTIONS: `--import=${KILLER}`, KILL_AT_STEP: String(kills + 1) });
      status = lab.run("reduce").status;
      await expectHealed();
    }
    expect(kills).toBeGreaterThan(12);
  },
  LONG,
);

/** Starts a reducer, and resolves once it has the lock: before that it has written nothing. */
async function startHoldingLock(lab: Lab) {
  const child = spawn(process.execPath, [CLI, "reduce"], {
    cwd: lab.dir,
    env: lab.env,
    stdio: "ignore",
    detached: true,
  });
  const exited = once(child, "exit");
  const lock = join(lab.dir, ".git/gatebook/lock");
  while (child.exitCode === null && !existsSync(lock)) await sleep(1);
  return { child, exited, since: performance.now() };
}

test.each([
  [false, 1],
  [true, 2],
])(
  "a reducer is killed at 100 random moments, alone or with its git (upstream: %s)",
  async (withUpstream, seed) => {
    const { lab, handIn, expectHealed } = roundsIn(withUpstream);
    handIn();
    const undisturbed = await startHoldingLock(lab);
    await undisturbed.exited;
    let span = performance.now() - undisturbed.since;

    const moments = fc.sample(fc.noBias(fc.tuple(fc.nat(1000), fc.boolean())), { seed, numRuns: 1000 });
    let kills = 0;
    for (const [thousandths, withGit] of moments) {
      handIn();
      const { child, exited, since } = await startHoldingLock(lab);
      await Promise.race([sleep((span * thousandths) / 1000), exited]);
      if (child.exitCode === null) process.kill(withGit ? -child.pid : child.pid, "SIGKILL");
      const [, signal] = await exited;
      // The span follows the machine's speed, so that the moments keep reaching to the last write.
      span = signal ? span * 1.01 : performance.now() - since;
      await expectHealed();
      if (signal && ++kills === 100) break;
    }
    expect(kills).toBe(100);
    expect(readdirSync(join(lab.dir, ".git/gatebook"))).toEqual(["confirmed", "intact", "signed"]);
  },
  LONG,
);
