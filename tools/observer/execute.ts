// One run of an anchor's code, in the sandbox of its runtime.
import { readFileSync, statSync } from "node:fs";
import type { ReplayRequest } from "../core/replay.ts";
import type { RunResult } from "../core/run.ts";
import { pastLimit } from "../sandbox/limits.ts";
import { bytesOf, type Inputs } from "./inputs.ts";

const MIB = 2 ** 20;

export async function execute(
  request: ReplayRequest,
  files: ReadonlyMap<string, Uint8Array>,
  inputs: Inputs,
): Promise<RunResult> {
  const { anchor, runtime, limits } = request;
  const path = anchor.code ?? "";
  const uses = anchor.kind === "test" ? (anchor.uses ?? []) : undefined;
  const modules = uses && new Map(uses.map((name) => [name, bytesOf(name, files)]));
  const program = { path, code: bytesOf(path, files), modules, limits, inputs: new Map<string, Uint8Array>() };
  if (runtime === "javascript" || runtime === null) {
    for (const [name, input] of inputs) {
      if (typeof input === "string" && statSync(input).size > limits.memoryMiB * MIB)
        return pastLimit("memory", program);
      program.inputs.set(name, typeof input === "string" ? readFileSync(input) : input);
    }
    return (await import("../sandbox/javascript.ts")).runJavaScript(program);
  }
  const mounted = new Map<string, string>();
  const args = [...inputs].map(([name, input], index) => {
    const inside = name.startsWith("evidence/") ? name : `inputs/${index + 1}`;
    if (typeof input === "string") mounted.set(inside, input);
    else program.inputs.set(inside, input);
    return inside;
  });
  return (await import("../sandbox/contained.ts")).runContained({
    ...program,
    runtime,
    mounted,
    args,
    controlled: anchor.kind === "test",
  });
}
