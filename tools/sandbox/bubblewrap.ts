// A runtime with no image: the machine's own /usr, or an environment installed on it, read-only and with no network.
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { cannotReplay, type GatebookError } from "../core/diagnostic.ts";
import type { Runtime, SandboxLimits } from "../core/generated/types.ts";
import { findProgram } from "../system/programs.ts";
import type { ContainedProgram } from "./contained.ts";
import { INSIDE, type Jail, launcher, MIB, NOBODY, VARIABLES } from "./jail.ts";
import type { Limit } from "./limits.ts";

/** Programs and libraries, and the two places in /etc through which Debian finds them. */
const SYSTEM = ["/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"];
/** The first version with `--size`, without which code could fill the machine's memory through /tmp. */
const OLDEST = "0.7";
/** bubblewrap itself, outside and as the first process inside. */
const OWN_PROCESSES = 2;
/** The unit of CPU time in /proc, which is fixed on Linux. */
const TICKS_PER_SECOND = 100;

export function bubblewrap(program: ContainedProgram, folder: string): Jail {
  const { runtime, limits, mounted } = program;
  if (process.platform !== "linux")
    throw cannotReplay(
      `The runtime ${runtime.name} needs bubblewrap, which only Linux has. Give the runtime an image, for Docker or Podman, or use JavaScript.`,
    );
  const bwrap = findProgram("bwrap");
  if (!bwrap)
    throw cannotReplay(
      `The runtime ${runtime.name} needs bubblewrap ${OLDEST} or later, and this machine has no bwrap. Install it, give the runtime an image, or use JavaScript.`,
    );
  const environment = environmentOf(runtime);
  const PATH = [...environment.map((root) => join(root, "bin")), "/usr/local/bin", "/usr/bin", "/bin"].join(":");
  const memory = limits.memoryMiB * MIB;
  const argv = [
    [
      bwrap,
      "--unshare-all",
      "--unshare-user",
      "--die-with-parent",
      "--new-session",
      "--cap-drop",
      "ALL",
      "--hostname",
      "sandbox",
    ],
    Object.entries({ ...VARIABLES, PATH }).flatMap((pair) => ["--setenv", ...pair]),
    ["--proc", "/proc", "--dev", "/dev", "--size", String(memory), "--tmpfs", "/tmp"],
    [...SYSTEM, ...environment].flatMap((path) => ["--ro-bind-try", path, path]),
    ["--ro-bind", folder, INSIDE, ...[...mounted].flatMap(([name, file]) => ["--ro-bind", file, `${INSIDE}/${name}`])],
    ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", INSIDE],
    // Backstops between two looks of the watcher. Numerical libraries reserve far more memory than they touch.
    [
      "prlimit",
      `--data=${2 * memory + 512 * MIB}`,
      `--fsize=${memory}`,
      `--nproc=${limits.processes + OWN_PROCESSES + 1}`,
      "--nofile=256",
      "--core=0",
    ],
    ["sh", ...launcher(program)],
  ].flat();
  // No limit on processes binds root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  const ticksSeen = new Map<number, number>();
  return { argv, spawning: { env: {}, cwd: "/", ...user }, overrun: (pid) => overrun(pid, limits, ticksSeen), explain };
}

function explain(lastWords: string): string | undefined {
  return lastWords.includes("Unknown option") ? `Gatebook needs bubblewrap ${OLDEST} or later.` : undefined;
}

/** `ledger.yaml` may be anyone's, so it cannot have a reader's home folder or keys shown to its code. */
function environmentOf({ name, environment }: Runtime): string[] {
  const variable = `GATEBOOK_RUNTIME_${name.toUpperCase().replaceAll("-", "_")}`;
  const given = process.env[variable] || environment;
  if (!given) return [];
  const fault = (what: string): GatebookError =>
    cannotReplay(
      `The environment of the runtime ${name}, ${given}, ${what}. Install it, and set ${variable} to its folder.`,
    );
  if (!["pyvenv.cfg", "conda-meta"].some((mark) => existsSync(join(given, mark))))
    throw fault("is not a virtualenv or a conda environment here");
  const root = realpathSync(given);
  const holds = (path: string | undefined): boolean => `${path}/`.startsWith(join(root, "/"));
  if (holds(homedir()) || holds(process.env.XDG_CONFIG_HOME)) throw fault("holds your own files");
  return [root];
}

function overrun(pid: number, limits: SandboxLimits, ticksSeen: Map<number, number>): Limit | undefined {
  const all = readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) ? statusOf(name) : []));
  const family = all.filter((each) => each.pid === pid);
  for (const parent of family) family.push(...all.filter(({ ppid }) => ppid === parent.pid));
  if (family.reduce((sum, { threads }) => sum + threads, 0) > limits.processes + OWN_PROCESSES) return "processes";
  if (family.reduce((sum, { kib }) => sum + kib, 0) > limits.memoryMiB * 1024) return "memory";
  return cpuSeconds(family, ticksSeen) > limits.seconds ? "cpu" : undefined;
}

/**
 * A process that has ended is counted in its parent's figures, but only if the parent waited for it. So `ticksSeen`
 * also keeps the last figure of each. Parents are read first, so that none is counted twice.
 */
function cpuSeconds(family: { pid: number }[], ticksSeen: Map<number, number>): number {
  let withChildren = 0;
  for (const { pid } of family) {
    const [user = 0, system = 0, childrenUser = 0, childrenSystem = 0] = ticksOf(pid);
    ticksSeen.set(pid, Math.max(user + system, ticksSeen.get(pid) ?? 0));
    withChildren += user + system + childrenUser + childrenSystem;
  }
  const seen = [...ticksSeen.values()].reduce((sum, ticks) => sum + ticks, 0);
  return Math.max(withChildren, seen) / TICKS_PER_SECOND;
}

/** Fields 14 to 17 of proc_pid_stat(5). The second field is a name, which may hold anything. */
function ticksOf(pid: number): number[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    return stat
      .slice(stat.lastIndexOf(")") + 2)
      .split(" ")
      .slice(11, 15)
      .map(Number);
  } catch {
    return []; // It has just ended.
  }
}

function statusOf(pid: string): { pid: number; ppid: number; threads: number; kib: number }[] {
  try {
    const status = readFileSync(`/proc/${pid}/status`, "latin1");
    const field = (name: string): number => Number(new RegExp(`^${name}:\\s+(\\d+)`, "m").exec(status)?.[1] ?? 0);
    return [
      {
        pid: Number(pid),
        ppid: field("PPid"),
        threads: field("Threads"),
        kib: field("RssAnon") + field("RssShmem") + field("VmSwap"),
      },
    ];
  } catch {
    return []; // It has just ended.
  }
}
