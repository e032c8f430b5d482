// A test's runs: one on its inputs and, if that gives a number, those of its control, side by side.
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { codeFingerprint } from "../core/code-fingerprint.ts";
import { controlledVersions } from "../core/control.ts";
import type { TestAnchor } from "../core/generated/types.ts";
import { controlledInput } from "../core/inputs.ts";
import { type LoggedRun, loggedRunOf, type Replay, type ReplayRequest } from "../core/replay.ts";
import { testedValue } from "../core/test.ts";
import { execute } from "./execute.ts";
import { bytesOf, type Inputs } from "./inputs.ts";

export async function replayTest(
  request: ReplayRequest & { anchor: TestAnchor },
  files: ReadonlyMap<string, Uint8Array>,
  inputs: Inputs,
  seed = randomBytes(16).toString("hex"),
): Promise<Replay> {
  const { anchor } = request;
  const { control, code, uses = [] } = anchor;
  const isJavaScript = request.runtime === "javascript";
  const fingerprints = [code, ...uses].map((path) => codeFingerprint(bytesOf(path, files), isJavaScript));
  const name = (control && controlledInput(anchor)?.name) ?? "";
  const given = inputs.get(name);
  const original = typeof given === "string" ? readFileSync(given) : given;
  const runOn = async (bytes: Uint8Array | undefined, isControl: boolean): Promise<LoggedRun> =>
    loggedRunOf(anchor, await execute(request, files, bytes ? new Map(inputs).set(name, bytes) : inputs), {
      isControl,
    });

  const run = await runOn(undefined, false);
  if (run.ended !== "printed" || testedValue(anchor, { got: run.facts }) === null) return { run, fingerprints };
  const standIn = control?.with ? bytesOf(control.with, files) : undefined;
  const versions = control && original ? controlledVersions(control, original, standIn, seed) : [];
  const [again, ...controls] = await Promise.all([
    isJavaScript ? undefined : runOn(undefined, false),
    ...versions.map((version) => runOn(version(), true)),
  ]);
  const repeated = again && { isRepeatable: again.ended === "printed" && again.sha256 === run.sha256 };
  return { run, fingerprints, controls, ...(control?.shuffle && { seed }), ...repeated };
}
