import type { Engine, Runtime } from "../../core/generated/types.ts";
import type { Program, RunResult } from "../../core/run.ts";
import { policyOf } from "../../core/state.ts";
import { engineName } from "../../core/work.ts";
import { tryPresetSandbox } from "../../engines/preset-sandbox.ts";
import { PRESETS } from "../../engines/presets.ts";
import type { State } from "../../ledger/state.ts";
import { runJavaScript } from "../../sandbox/javascript.ts";
import { runEmptyFile } from "../../sandbox/trial.ts";
import { missing, ok, type Verdict, warning } from "./verdict.ts";

export async function trySandboxes(state: State, engines: Engine[]): Promise<Verdict[]> {
  const { sandbox: limits, runtimes } = policyOf(state);
  return [
    await tryJavaScript(limits),
    ...(await Promise.all(runtimes.map((runtime) => tryRuntime(runtime, limits)))),
    ...(await Promise.all(engines.map(tryEnginesSandbox))).flat(),
  ];
}

async function tryJavaScript(limits: Program["limits"]): Promise<Verdict> {
  const fault = await faultOf(() =>
    runJavaScript({ path: "doctor.js", code: Buffer.from("console.log(6 * 7)"), inputs: new Map(), limits }),
  );
  return fault
    ? missing(
        `The embedded sandbox could not run a line of JavaScript: ${fault}`,
        "Raise `sandbox` in ledger.yaml, or install Gatebook again.",
      )
    : ok("JavaScript anchors replay in the embedded sandbox.");
}

async function tryRuntime(runtime: Runtime, limits: Program["limits"]): Promise<Verdict> {
  const fault = await faultOf(() => runEmptyFile(runtime, limits));
  const mend =
    "Use JavaScript, which needs nothing installed. Where a runtime has no sandbox, workers' packs tell them so. " +
    "docs/anchors.md says how to set one up.";
  return fault
    ? warning(`Code in ${runtime.name} cannot run here: ${fault}`, mend)
    : ok(`The runtime ${runtime.name} starts in its sandbox.`);
}

async function faultOf(run: () => Promise<RunResult>): Promise<string | undefined> {
  try {
    const result = await run();
    return result.ended === "printed" ? undefined : result.message;
  } catch (error) {
    return (error as Error).message;
  }
}

async function tryEnginesSandbox(engine: Engine): Promise<Verdict[]> {
  if (!engine.preset) return [];
  const name = engineName(engine);
  if (!PRESETS[engine.preset].sandboxed)
    return [warning(`${name} has no sandbox, and runs with your rights.`, "Run it in a container.")];
  const trial = await tryPresetSandbox(engine.preset);
  if (trial === "untried") return [];
  if (trial === "starts") return [ok(`The sandbox of ${name} starts.`)];
  return [missing(`The sandbox of ${name} does not start. ${trial.message}`, trial.mend)];
}
