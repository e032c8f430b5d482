import { existsSync } from "node:fs";
import type { Engine } from "../../core/generated/types.ts";
import { own } from "../../core/json.ts";
import { policyOf } from "../../core/state.ts";
import { listed } from "../../core/wording.ts";
import { type Attempt, engineName, stopsEngine } from "../../core/work.ts";
import { addressOf } from "../../engines/apis.ts";
import { isWithheld } from "../../engines/environment.ts";
import { launchOf, presetOf, presetsOnPath } from "../../engines/launch.ts";
import { hasPrice } from "../../engines/prices.ts";
import type { State } from "../../ledger/state.ts";
import { fundsOf, hasDollarCap } from "../../planner/money.ts";
import { FAILURES_IN_WORDS, mendOfRest, restInWords } from "../../planner/rest-words.ts";
import { expire } from "../../planner/run-state.ts";
import { costInWords, spendOf } from "../../report/spend.ts";
import { now } from "../../store/clock.ts";
import { namedBranch } from "../../store/named-branch.ts";
import { RunRef } from "../../store/run-ref.ts";
import { type Machine, whyLeftOut } from "../left-out.ts";
import { probe } from "./probe.ts";
import { missing, ok, type Verdict, warning } from "./verdict.ts";

/** With `announce`, each engine that Gatebook knows how to call makes its smallest call. */
export async function checkEngines(
  state: State,
  machine: Required<Machine>,
  announce?: (message: string) => void,
): Promise<Verdict[]> {
  const { engines } = policyOf(state);
  if (engines.length === 0) return [noEngine()];
  const runRef = new RunRef(machine.host, namedBranch(machine.host).branch);
  const dollarsLeft = (): number | undefined => fundsOf(state, runRef.lastSeen(), now())?.left;
  const verdicts: Verdict[] = [];
  for (const engine of engines) {
    const name = engineName(engine);
    const bar = await barOf(engine, machine, state);
    if (bar) {
      verdicts.push(bar);
      continue;
    }
    const isCalled = announce && (engine.api || engine.preset) && (dollarsLeft() ?? 1) > 0;
    if (isCalled)
      announce(
        `Making the smallest call of ${name}, to ${addressOf(engine) ?? `the provider of ${engine.preset}`}. It is paid for, and holds nothing of the ledger.`,
      );
    const called = isCalled ? [answerOf(name, await probe(engine, machine.root, runRef, dollarsLeft()))] : [];
    const rest = own(expire(runRef.lastSeen(), now()).rests, name);
    const found = [
      ...called,
      ...warningsOf(engine),
      ...(rest ? [warning(`${name} ${restInWords(rest)}.`, mendOfRest(rest))] : []),
    ];
    const untried = typeof engine.command === "string" ? "is a line for the shell" : "has its program";
    verdicts.push(...(found.length > 0 ? found : [ok(`${name} ${untried}. It was not started.`)]));
  }
  return verdicts;
}

function noEngine(): Verdict {
  const found = presetsOnPath();
  const offer = found.length > 0 ? ` On your PATH: ${listed(found)}.` : "";
  return missing(
    `The ledger has no engine.${offer}`,
    `Add one with \`gatebook start --engine ${found[0] ?? "anthropic"}\`.`,
  );
}

async function barOf(engine: Engine, machine: Machine, state: State): Promise<Verdict | undefined> {
  const name = engineName(engine);
  const why = whyLeftOut(engine, machine);
  if (why) return missing(`${name} cannot run: ${why.message}.`, why.mend);
  const script = engine.command && launchOf(engine, machine.root).argv[1];
  if (script?.startsWith(machine.root) && !existsSync(script))
    return missing(`${name} needs ${script}, which is not here.`, "Install it, or mend the engine.");
  if (!engine.api || !hasDollarCap(policyOf(state)) || (await hasPrice(engine))) return undefined;
  return missing(
    `The price of ${engine.model} is unknown, so ${name} cannot be held to a cap.`,
    "Give the engine a `price`.",
  );
}

function warningsOf(engine: Engine): Verdict[] {
  const name = engineName(engine);
  const variables = (engine.env ?? []).flatMap((variable) => {
    if (isWithheld(variable, process.env))
      return warning(`${name} declares ${variable}, which no worker is ever given.`, "Take it out of `env`.");
    return process.env[variable]
      ? []
      : warning(`${name} declares ${variable}, which is not set.`, "Set it before `run`.");
  });
  const unchecked = warning(
    `The flags of the preset ${engine.preset} are unchecked.`,
    "Compare `run --dry-run` with its help.",
  );
  return presetOf(engine)?.checked === null ? [...variables, unchecked] : variables;
}

function answerOf(name: string, { attempt, said }: { attempt: Attempt; said?: string }): Verdict {
  const { outcome, failure } = attempt;
  if (outcome === "noop") return ok(`${name} answers. The call's cost: ${costInWords(spendOf([attempt]))}.`);
  const message = `${name} gave no answer${failure ? `: ${FAILURES_IN_WORDS[failure.kind]}` : ""}.${said ? ` It says: ${said}` : ""}`;
  return failure && !stopsEngine(failure.kind)
    ? warning(message, "Try again later.")
    : missing(message, "See to its key, its balance, its sign-in or its `model`, and try again.");
}
