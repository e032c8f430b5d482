// How `init` offers the agent CLIs that it finds. It never makes one an engine unasked, since an engine spends money.
import { createInterface } from "node:readline/promises";
import { wrongCall } from "../core/diagnostic.ts";
import type { Engine } from "../core/generated/types.ts";
import { listed } from "../core/wording.ts";
import { presetsOnPath } from "../engines/launch.ts";
import { PRESETS, type Preset, type PresetName } from "../engines/presets.ts";

type Agent = { name: string; family: string };

const familyOf = (name: PresetName): string | undefined => (PRESETS[name] as Preset).family;

/** Each `--engine` is a preset, tied to the owner's agent of the same name. */
export function withEngines(owner: string, given: Agent[], flags: string[]): { agents: Agent[]; engines: Engine[] } {
  const agents = new Map(given.map((agent) => [agent.name.toLowerCase(), agent]));
  const engines = [...new Set(flags.map((flag) => flag.toLowerCase()))].map((flag) => {
    const [preset, stated] = flag.split(":") as [PresetName, string?];
    if (!Object.hasOwn(PRESETS, preset)) {
      throw wrongCall(`There is no preset "${preset}".`, `Choose from ${listed(Object.keys(PRESETS))}.`);
    }
    const family = agents.get(preset)?.family ?? (stated || familyOf(preset));
    if (!family) throw wrongCall(`${preset} serves many model families.`, `Name yours: --engine ${preset}:<family>.`);
    agents.set(preset, { name: preset, family });
    return { agent: `${owner.toLowerCase()}/${preset}`, preset };
  });
  return { agents: [...(given.length > agents.size ? given : agents.values())], engines };
}

/** For a person at a terminal who gave no `--owner`. */
export async function askOwner(engine: string[] = []): Promise<{ owner: string; engine: string[] }> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const ask = async (question: string): Promise<string> => (await terminal.question(question)).trim();
  try {
    const owner = await ask("Your handle, such as ada: ");
    const chosen = [...engine];
    for (const name of owner && engine.length === 0 ? presetsOnPath() : []) {
      if (!/^y/i.test(await ask(`${name} is on your PATH. Run shifts with it? [y/N] `))) continue;
      chosen.push(`${name}:${familyOf(name) ?? (await ask("Its model's family, such as openai: "))}`);
    }
    return { owner, engine: chosen };
  } finally {
    terminal.close();
  }
}

export function offerOf(owner: string, found: PresetName[]): string {
  if (found.length === 0) return "";
  const handle = owner.toLowerCase();
  return [
    `\n\nOn your PATH: ${listed(found)}. For \`gatebook run\` to use them, add these lines and reduce.`,
    `  ledger/people/${handle}.md, under \`agents:\``,
    ...found.map((name) => `    - { name: ${name}, family: ${familyOf(name) ?? "<its model's family>"} }`),
    "  ledger/ledger.yaml, under `engines:`",
    ...found.map((name) => `    - { agent: ${handle}/${name}, preset: ${name} }`),
  ].join("\n");
}
