// Whether a runtime works on this machine, found by running an empty file in it.
import { hasCode } from "../core/diagnostic.ts";
import type { Policy, Runtime, SandboxLimits } from "../core/generated/types.ts";
import type { RunResult } from "../core/run.ts";
import { runContained } from "./contained.ts";
import { findContainerEngine } from "./container.ts";

/** A runner makes many packs, and tries each runtime once. */
const tried = new Map<string, Promise<boolean>>();

/** An empty file is a program in Python, R, Julia and the shell alike. */
export function runEmptyFile(runtime: Runtime, limits: SandboxLimits): Promise<RunResult> {
  const [path, code] = [`doctor.${runtime.extensions?.[0] ?? "txt"}`, Buffer.from("\n")];
  return runContained({ path, code, inputs: new Map(), mounted: new Map(), args: [], limits, runtime });
}

/** The names of those that have no sandbox here. An image is not tried, since that could download it. */
export async function unavailableRuntimes({
  runtimes,
  sandbox,
}: Pick<Policy, "runtimes" | "sandbox">): Promise<string[]> {
  const works = await Promise.all(runtimes.map((each) => (each.image ? findContainerEngine() : starts(each, sandbox))));
  return runtimes.filter((_, index) => !works[index]).map(({ name }) => name);
}

function starts(runtime: Runtime, limits: SandboxLimits): Promise<boolean> {
  const key = JSON.stringify([runtime, process.env.PATH]);
  const answer =
    tried.get(key) ??
    runEmptyFile(runtime, limits).then(
      () => true,
      (error) => !hasCode(error, "no-sandbox"),
    );
  tried.set(key, answer);
  return answer;
}
