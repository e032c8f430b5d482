import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

interface Process {
  pid: number;
  parent: number;
  group: number;
}

const HAS_PROC = existsSync("/proc/self/stat");
const GRACE = 2000;

/**
 * Ends a group's leader and all that it started: its group, and descendants that made groups of their own, as an agent
 * CLI's shells do. They are asked first, so that they can finish a write.
 */
export async function endTree(leader: number, ask: NodeJS.Signals = "SIGTERM"): Promise<void> {
  if (process.platform === "win32")
    return void spawnSync("taskkill", ["/pid", String(leader), "/t", "/f"], { windowsHide: true });
  const groups = new Set([leader]);
  if (!signalTree(groups, ask)) return;
  for (let waited = 0; waited < GRACE && membersOf(groups).length > 0; waited += 50) await sleep(50);
  for (let round = 0; round < 20 && signalTree(groups, "SIGKILL"); round++) await sleep(25);
}

export function isAlive(pid: number): boolean {
  if (HAS_PROC) return fromProc(String(pid)).length > 0;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function signalTree(groups: Set<number>, signal: NodeJS.Signals): boolean {
  const members = membersOf(groups);
  for (const { pid } of members) {
    try {
      process.kill(pid, signal);
    } catch {
      // It ended by itself in the meantime.
    }
  }
  return members.length > 0;
}

/** Adds to `groups` those of its members' children, so that they are still found once their parent has gone. */
function membersOf(groups: Set<number>): Process[] {
  const all = HAS_PROC ? readdirSync("/proc").flatMap(fromProc) : fromPs();
  for (;;) {
    const members = all.filter(({ group }) => groups.has(group));
    const pids = new Set(members.map(({ pid }) => pid));
    const strays = all.filter(({ parent, group }) => pids.has(parent) && !groups.has(group));
    if (strays.length === 0) return members;
    for (const { group } of strays) groups.add(group);
  }
}

/** A zombie has ended, though nothing may ever collect it in a container with no init. */
function fromProc(name: string): Process[] {
  if (!/^\d+$/.test(name)) return [];
  try {
    const stat = readFileSync(`/proc/${name}/stat`, "latin1");
    const [state, parent, group] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return state === "Z" ? [] : [{ pid: Number(name), parent: Number(parent), group: Number(group) }];
  } catch {
    return [];
  }
}

function fromPs(): Process[] {
  // In POSIX, all that follows "=" in one argument is a heading.
  const columns = ["pid=", "ppid=", "pgid=", "stat="].flatMap((column) => ["-o", column]);
  const { stdout } = spawnSync("ps", ["-A", ...columns], { encoding: "utf8" });
  return [...(stdout ?? "").matchAll(/(\d+) +(\d+) +(\d+) +[^Z\s]/g)].map(([, pid, parent, group]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
  }));
}
