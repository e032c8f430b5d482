// What `start` says before it spends: what will be sent where, and what that may cost.
import { countsAgents } from "../../conveyor/mind.ts";
import type { Engine } from "../../core/generated/types.ts";
import { authorOf } from "../../core/people.ts";
import { policyOf, rulesOf } from "../../core/state.ts";
import { inDollars, listed } from "../../core/wording.ts";
import { addressOf, keyVariableOf } from "../../engines/apis.ts";
import { dollarsFor } from "../../engines/prices.ts";
import type { State } from "../../ledger/state.ts";
import { fundsOf } from "../../planner/money.ts";
import type { RunState } from "../../planner/run-state.ts";

/** Few enough to be priced below any tier for long contexts. */
const SOME_TOKENS = 1000;

export async function termsOf(state: State, engines: Engine[], run: RunState, now: string): Promise<string[]> {
  const { running, catalogues } = policyOf(state);
  const remote = rulesOf(state).references ? catalogues.filter(({ name }) => name !== "library") : [];
  const funds = fundsOf(state, run, now);
  const cap = running.dollars === undefined ? "No cap limits the whole cost: give --budget <dollars>." : "";
  return [
    "The question, the data and what the workers write will be sent to:",
    ...new Set(await Promise.all(engines.map(async (engine) => `  ${await receiverOf(engine)}`))),
    remote.length > 0
      ? `Search words and identifiers will be sent to ${listed(remote.map(({ name, url }) => url ?? name))}.`
      : "",
    funds ? `It may cost up to ${inDollars(Math.max(0, funds.left))}, which is what is left of ${funds.cap}.` : "",
    cap,
    wordOnFamilies(state, engines),
  ].filter(Boolean);
}

async function receiverOf(engine: Engine): Promise<string> {
  const { api, preset, model, agent } = engine;
  if (!api)
    return preset
      ? `the provider that ${preset} is signed in to${model ? `, for ${model}` : ""}`
      : `the command of ${agent}`;
  const perMillion = async (inputTokens: number, outputTokens: number): Promise<number | null> => {
    const dollars = await dollarsFor(engine, [{ inputTokens, outputTokens }]);
    return dollars && (dollars * 1e6) / SOME_TOKENS;
  };
  const [input, output] = [await perMillion(SOME_TOKENS, 0), await perMillion(0, SOME_TOKENS)];
  const price =
    input === null || output === null
      ? "at an unknown price"
      : `at ${inDollars(input)} in and ${inDollars(output)} out for a million tokens`;
  const variable = keyVariableOf(engine);
  return `${addressOf(engine)}${variable ? `, with ${variable}` : ""}, for ${model}, ${price}`;
}

function wordOnFamilies(state: State, engines: Engine[]): string {
  if (new Set(engines.map(({ agent }) => authorOf(state, agent)?.family)).size > 1) return "";
  if (countsAgents(state)) return "One model family checks its own work, and every result will say so.";
  const mend = rulesOf(state).tests
    ? "Add another with --engine, or give --minds agent."
    : "Add another with --engine.";
  return `With one model family the work will stop before its first review. ${mend}`;
}
