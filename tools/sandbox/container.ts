// A runtime with an image, under Podman or Docker. The engine enforces memory and processes itself.
import { execFile, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { cannotReplay } from "../core/diagnostic.ts";
import { findProgram } from "../system/programs.ts";
import type { ContainedProgram } from "./contained.ts";
import { INSIDE, type Jail, launcher, NOBODY, VARIABLES } from "./jail.ts";

const ASK_EVERY_MS = 1000;

export function findContainerEngine(): string | undefined {
  return findProgram("podman") ?? findProgram("docker");
}

/** A container can then read only what is labelled for it. */
export function hasSELinux(): boolean {
  return existsSync("/sys/fs/selinux/enforce");
}

export function containerEngine(program: ContainedProgram, folder: string): Jail {
  const { runtime, limits, mounted } = program;
  const engine = findContainerEngine();
  if (!engine)
    throw cannotReplay(`The runtime ${runtime.name} is an image, and this machine has neither Podman nor Docker.`);
  const name = basename(folder).toLowerCase();
  const memory = `${limits.memoryMiB}m`;
  const mounts = [[folder, INSIDE], ...[...mounted].map(([inside, file]) => [file, `${INSIDE}/${inside}`])];
  // `Z` labels a mount for this container alone. Podman on macOS fails if it is asked to.
  const access = hasSELinux() ? "ro,Z" : "ro";
  const argv = [
    [engine, "run", "--rm", "--name", name, "--network", "none", "--read-only", "--user", `${NOBODY}:${NOBODY}`],
    ["--cap-drop", "ALL", "--security-opt", "no-new-privileges", "--log-driver", "none"],
    [
      "--memory",
      memory,
      "--memory-swap",
      memory,
      "--pids-limit",
      String(limits.processes),
      "--tmpfs",
      `/tmp:size=${memory}`,
    ],
    Object.entries(VARIABLES).flatMap(([variable, value]) => ["--env", `${variable}=${value}`]),
    mounts.flatMap(([outside, inside]) => ["--volume", `${outside}:${inside}:${access}`]),
    ["--workdir", INSIDE, "--entrypoint", "sh", runtime.image ?? "", ...launcher(program)],
  ].flat();
  const cpuSeconds = cpuMeter(engine, name);
  // The engine's client needs the user's environment to find its daemon. The container gets only `VARIABLES`.
  return {
    argv,
    spawning: {},
    overrun: () => (cpuSeconds() > limits.seconds ? "cpu" : undefined),
    end: () => void spawnSync(engine, ["kill", name], { stdio: "ignore", timeout: 30_000 }),
  };
}

/** The container's CPU time when last asked. It is read from inside, since the engine may be in a virtual machine. */
function cpuMeter(engine: string, name: string): () => number {
  let [seconds, askAt] = [0, performance.now() + ASK_EVERY_MS];
  return () => {
    if (performance.now() < askAt) return seconds;
    askAt = Number.POSITIVE_INFINITY;
    execFile(engine, ["exec", name, "cat", "/sys/fs/cgroup/cpu.stat"], { timeout: 30_000 }, (_, stat) => {
      seconds = Math.max(seconds, Number(/^usage_usec (\d+)/m.exec(stat)?.[1] ?? 0) / 1e6);
      askAt = performance.now() + ASK_EVERY_MS;
    });
    return seconds;
  };
}
