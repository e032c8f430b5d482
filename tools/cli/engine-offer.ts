// How `init` and `start` offer the engines that they find. Neither makes one unasked, since an engine spends money.
import type { Engine } from "../core/generated/types.ts";
import { listed } from "../core/wording.ts";
import type { PresetName } from "../engines/presets.ts";
import { choiceIn, enginesInSight, familyOfName, seatsFor } from "../setup/engines.ts";
import { agrees, ask } from "./ask.ts";

type Agent = { name: string; family: string };

/** Each `--engine` is tied to the owner's agent of the same name, or of its model's. */
export function withEngines(owner: string, given: Agent[], flags: string[]): { agents: Agent[]; engines: Engine[] } {
  const agents = new Map(given.map((agent) => [agent.name.toLowerCase(), agent]));
  const seats = [...new Set(flags.map((flag) => flag.toLowerCase()))]
    .map(choiceIn)
    .flatMap(({ name, family }) => seatsFor(owner, { name, family: agents.get(name)?.family ?? family }));
  for (const { agent } of seats) agents.set(agent.name, agent);
  return {
    agents: [...(given.length > agents.size ? given : agents.values())],
    engines: seats.map(({ engine }) => engine),
  };
}

/** For a person at a terminal. Gives their choices as `--engine` takes them. */
export async function askEngines(): Promise<string[]> {
  const chosen: string[] = [];
  for (const { name, seen } of enginesInSight()) {
    if (!(await agrees(`${seen}. Run shifts with it?`))) continue;
    const isKnown = familyOfName(name) || name === "openrouter";
    chosen.push(isKnown ? name : `${name}:${await ask("Its model's family, such as openai:")}`);
  }
  return chosen;
}

/** For a person at a terminal who gave no `--owner`. */
export async function askOwner(engine: string[] = []): Promise<{ owner: string; engine: string[] }> {
  const owner = await ask("Your handle, such as ada:");
  return { owner, engine: owner && engine.length === 0 ? await askEngines() : engine };
}

export function offerOf(owner: string, found: PresetName[]): string {
  if (found.length === 0) return "";
  const handle = owner.toLowerCase();
  return [
    `\n\nOn your PATH: ${listed(found)}. For \`gatebook run\` to use them, add these lines and reduce.`,
    `  ledger/people/${handle}.md, under \`agents:\``,
    ...found.map((name) => `    - { name: ${name}, family: ${familyOfName(name) ?? "<its model's family>"} }`),
    "  ledger/ledger.yaml, under `engines:`",
    ...found.map((name) => `    - { agent: ${handle}/${name}, preset: ${name} }`),
  ].join("\n");
}
