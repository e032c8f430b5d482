// What this machine lacks to run a ledger. It starts no engine, and so spends nothing.

import { existsSync } from "node:fs";
import { rolesUnder } from "../conveyor/roles.ts";
import { GatebookError } from "../core/diagnostic.ts";
import type { Engine } from "../core/generated/types.ts";
import { own } from "../core/json.ts";
import { authorOf } from "../core/people.ts";
import { keysOf, policyOf, rulesOf } from "../core/state.ts";
import { counted, listed } from "../core/wording.ts";
import { engineName } from "../core/work.ts";
import { isWithheld } from "../engines/environment.ts";
import { findProgram, launchOf, missingProgram, presetOf, presetsOnPath } from "../engines/launch.ts";
import type { State } from "../ledger/state.ts";
import { expire, type RunState } from "../planner/run-state.ts";
import { runJavaScript } from "../sandbox/javascript.ts";
import { openRepository } from "../store/branch.ts";
import { now } from "../store/clock.ts";
import { requireKeys } from "../store/keys.ts";
import { openLedger } from "../store/open.ts";
import { lastSeenRun } from "../store/run-ref.ts";

export interface MachineCheck {
  topic: "key" | "engines" | "families" | "sandbox";
  level: "ok" | "warning" | "missing";
  message: string;
  mend?: string;
}

type CheckResult = Omit<MachineCheck, "topic">;

const ok = (message: string): CheckResult => ({ level: "ok", message });
const warning = (message: string, mend: string): CheckResult => ({ level: "warning", message, mend });
const missing = (message: string, mend: string): CheckResult => ({ level: "missing", message, mend });

export async function checkMachine(dir = "."): Promise<MachineCheck[]> {
  const { root, state } = openLedger(dir);
  const run = expire(lastSeenRun(openRepository(root)), now());
  const { engines } = policyOf(state);
  const atHand = engines.filter((engine) => missingProgram(engine, root) === undefined);
  const results: Record<MachineCheck["topic"], CheckResult[]> = {
    key: [checkKey(state)],
    engines: engines.length > 0 ? engines.flatMap((engine) => checkEngine(engine, root, run)) : [noEngine()],
    families: checkFamilies(state, atHand),
    sandbox: [await checkSandbox(state), ...atHand.flatMap(checkEngineSandbox)],
  };
  return Object.entries(results).flatMap(([topic, found]) =>
    found.map((result) => ({ topic, ...result }) as MachineCheck),
  );
}

function checkKey(state: State): CheckResult {
  try {
    requireKeys(keysOf(state).key);
    return ok("This machine holds the ledger key.");
  } catch (error) {
    if (!(error instanceof GatebookError)) throw error;
    return missing(error.problem.message, error.problem.mend);
  }
}

function noEngine(): CheckResult {
  const found = presetsOnPath();
  const offer = found.length > 0 ? ` On your PATH: ${listed(found)}.` : "";
  const example = `{ agent: <handle>/<name>, preset: ${found[0] ?? "claude"} }`;
  return missing(
    `The ledger has no engine.${offer}`,
    `Add \`engines: [${example}]\` to ledger/ledger.yaml, and reduce.`,
  );
}

function checkEngine(engine: Engine, root: string, { rests }: RunState): CheckResult[] {
  const name = engineName(engine);
  const script = launchOf(engine, root).argv.find((word, at) => at === 1 && word.startsWith(root) && !existsSync(word));
  const lacking = missingProgram(engine, root) ?? script;
  if (lacking !== undefined)
    return [missing(`${name} needs ${lacking}, which is not here.`, "Install it, or mend the engine.")];
  const rest = own(rests, name);
  const results = (engine.env ?? []).flatMap((variable) => {
    if (isWithheld(variable, process.env)) {
      return warning(`${name} declares ${variable}, which no worker is ever given.`, "Take it out of `env`.");
    }
    return process.env[variable]
      ? []
      : warning(`${name} declares ${variable}, which is not set.`, "Set it before `run`.");
  });
  if (rest)
    results.push(warning(`${name} rests until ${rest.until} (${rest.after}).`, "`gatebook run --wake` ends that."));
  if (presetOf(engine)?.checked === null) {
    results.push(
      warning(`The flags of the preset ${engine.preset} are unchecked.`, "Compare `run --dry-run` with its help."),
    );
  }
  const untried = typeof engine.command === "string" ? "is a line for the shell" : "has its program";
  return results.length > 0 ? results : [ok(`${name} ${untried}. It was not started.`)];
}

/** An attack needs another family than the author's, and a ruling is best by a third. */
function checkFamilies(state: State, engines: Engine[]): CheckResult[] {
  const families = [...new Set(engines.flatMap(({ agent }) => authorOf(state, agent)?.family ?? []))];
  const have = `The engines are of ${counted(families.length, "family", "families")}`;
  const mend = "Add an engine of another model family, or leave those cells to people.";
  const untaken = rolesUnder(rulesOf(state)).filter(
    (role) => !engines.some(({ roles }) => roles?.includes(role) ?? true),
  );
  const roles =
    engines.length > 0 && untaken.length > 0
      ? [
          warning(
            `No engine takes ${listed(untaken, "or")}.`,
            "Widen an engine's `roles`, or leave those cells to people.",
          ),
        ]
      : [];
  if (families.length >= 3) return [ok(`${have}: ${listed(families)}.`), ...roles];
  if (families.length === 2)
    return [warning(`${have}, so an author's own family will rule on attacks.`, mend), ...roles];
  return [missing(`${have}, so none can attack an engine's design or draft.`, mend), ...roles];
}

async function checkSandbox(state: State): Promise<CheckResult> {
  const code = Buffer.from("console.log(6 * 7)");
  try {
    const run = await runJavaScript({ path: "doctor.js", code, inputs: new Map(), limits: policyOf(state).sandbox });
    if (run.ended === "printed") return ok("JavaScript anchors replay in the embedded sandbox.");
    return missing(`The sandbox could not run a line of code: ${run.message}`, "Raise `sandbox` in ledger.yaml.");
  } catch (error) {
    return missing(`The sandbox does not start: ${(error as Error).message}`, "Install Gatebook again.");
  }
}

function checkEngineSandbox(engine: Engine): CheckResult[] {
  const preset = presetOf(engine);
  if (!preset) return [];
  const name = engineName(engine);
  if (!preset.sandboxed)
    return [warning(`${name} has no sandbox, and runs with your rights.`, "Run it in a container.")];
  const needs = process.platform === "linux" ? (preset.needsOnLinux ?? []) : [];
  return needs
    .filter((choices) => !choices.some((program) => findProgram(program)))
    .map((choices) => missing(`The sandbox of ${name} needs ${listed(choices, "or")}.`, "Install it."));
}
