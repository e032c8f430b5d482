// Whether an agent CLI's own sandbox starts on this machine. No model is called.
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { listed, shortened } from "../core/wording.ts";
import { findProgram } from "../system/programs.ts";
import { workerEnvironment } from "./environment.ts";
import type { PresetName } from "./presets.ts";

export interface SandboxFault {
  message: string;
  mend: string;
}

const APPARMOR_SWITCH = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";
const MILLISECONDS = 60_000;

/** Claude Code runs a command only for a model, so this makes the namespaces and mounts that it would. */
const CLAUDES_BUBBLEWRAP = [
  ...["bwrap", "--unshare-user", "--unshare-net", "--unshare-pid"],
  ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "true"],
];

export async function tryPresetSandbox(preset: PresetName): Promise<SandboxFault | "starts" | "untried"> {
  if (process.platform === "win32") return "untried";
  if (preset === "codex") return trialOf(["codex", "sandbox", "-c", 'sandbox_mode="workspace-write"', "--", "true"]);
  if (preset !== "claude" || process.platform !== "linux") return "untried";
  const lacking = ["bwrap", "socat"].filter((program) => !findProgram(program));
  if (lacking.length === 0) return trialOf(CLAUDES_BUBBLEWRAP);
  return { message: `It needs ${listed(lacking)}.`, mend: "Install the packages bubblewrap and socat." };
}

async function trialOf([program = "", ...args]: string[]): Promise<SandboxFault | "starts"> {
  const cwd = mkdtempSync(join(tmpdir(), "gatebook-trial-"));
  const options = { cwd, env: workerEnvironment([], process.env, cwd), timeout: MILLISECONDS };
  const said = await new Promise<string | undefined>((done) => {
    execFile(program, args, options, (error, _, stderr) =>
      done(error ? stderr || error.message : undefined),
    ).stdin?.end();
  });
  rmSync(cwd, { recursive: true, force: true });
  if (said === undefined) return "starts";
  const isAppArmors = existsSync(APPARMOR_SWITCH) && readFileSync(APPARMOR_SWITCH, "utf8").trim() === "1";
  return { message: shortened(said.trim().split("\n").at(-1) ?? "", 300), mend: mendFor(said, isAppArmors) };
}

export function mendFor(said: string, isAppArmors: boolean): string {
  if (!/bwrap|bubblewrap|namespace/i.test(said)) return "Install the version of the CLI that docs/presets.md names.";
  return isAppArmors
    ? "AppArmor forbids it, as on Ubuntu 24.04. Install bubblewrap and load the profile bwrap-userns-restrict, or run " +
        "`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`."
    : "Allow user namespaces on this machine or in this container, or use an `api` engine, which needs none.";
}
