import { spawnSync } from "node:child_process";

/** One run of a whole command: its seconds on the clock and of CPU, and the peak megabytes of its largest process. */
export function timed(cwd, argv) {
  const { status, stderr } = spawnSync("/usr/bin/time", ["-f", "%e %M %U %S", ...argv], {
    cwd,
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`${argv.join(" ")} failed (GNU time must be at /usr/bin/time):\n${stderr}`);
  const [seconds, kibibytes, user, system] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return { seconds, cpu: user + system, mb: (kibibytes * 1024) / 1e6 };
}
