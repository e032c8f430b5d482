// From the name of a provider or an agent CLI to the engines and agents that a ledger needs for it.
import { isDeepStrictEqual } from "node:util";
import { wrongCall } from "../core/diagnostic.ts";
import type { Api, Engine } from "../core/generated/types.ts";
import { own } from "../core/json.ts";
import { listed } from "../core/wording.ts";
import { APIS, familyOf } from "../engines/apis.ts";
import { presetsOnPath } from "../engines/launch.ts";
import { PRESETS, type Preset, type PresetName } from "../engines/presets.ts";
import { slugOf } from "../store/blank.ts";

export interface EngineChoice extends Pick<Engine, "url" | "env" | "price"> {
  /** An api or a preset. */
  name: string;
  /** Where neither the name nor the model tells it. */
  family?: string;
  /** An engine is made for each. With none, the provider's usual ones are taken. */
  models?: string[];
}

/** An engine, and the agent that its work lands as. */
export interface Seat {
  agent: { name: string; family: string; model?: string };
  engine: Engine;
}

/** One to write, one to attack and one to rule. */
const MINDS_NEEDED = 3;
const FURTHER_NUMBERS = [2, 3, 4];
const LONGEST_NAME = 36;

/** `--engine name[:family]`. */
export function choiceIn(flag: string): EngineChoice {
  const [name = "", family] = flag.toLowerCase().split(":");
  return { name, family: family || undefined };
}

/** The providers whose key is set, and the agent CLIs on the PATH. */
export function enginesInSight(): { name: Api | PresetName; seen: string }[] {
  const keyed = Object.entries(APIS).flatMap(([name, { keyVariable }]) =>
    keyVariable && process.env[keyVariable]?.trim() ? { name: name as Api, seen: `${keyVariable} is set` } : [],
  );
  return [...keyed, ...presetsOnPath().map((name) => ({ name, seen: `${name} is on your PATH` }))];
}

export function familyOfName(name: string): string | undefined {
  return (own(PRESETS, name) as Preset | undefined)?.family ?? own(APIS, name)?.family;
}

export function seatsFor(owner: string, choice: EngineChoice): Seat[] {
  const { name, models = [], url, env, price } = choice;
  const [api, preset] = [own(APIS, name) && (name as Api), own(PRESETS, name) && (name as PresetName)];
  if (!api && !preset)
    throw wrongCall(
      `There is no preset or provider "${name}".`,
      `Choose from ${listed([...Object.keys(APIS), ...Object.keys(PRESETS)])}.`,
    );
  if (api === "openai-compatible" && !url)
    throw wrongCall(`${name} needs an address.`, "Give --url, such as http://127.0.0.1:8080/v1.");
  if (preset && url)
    throw wrongCall(`${name} finds its provider by itself.`, "Leave --url out, or choose openai-compatible.");
  const asked = models.length > 0 ? models : api ? APIS[api].models : [undefined];
  if (asked.length === 0)
    throw wrongCall(`${name} has no usual model.`, "Name yours with `gatebook start --model <name>`.");
  return asked.map((model) => {
    const family = choice.family ?? (api ? familyOf({ api, model, url }) : (familyOfName(name) ?? familyOf({ model })));
    if (!family) throw wrongCall(`${name} serves many model families.`, `Name yours: --engine ${name}:<family>.`);
    const agentName = model ? slugOf(model.split("/").at(-1) ?? model).slice(0, LONGEST_NAME) : name;
    const engine = { agent: `${owner.toLowerCase()}/${agentName}`, api, preset, model, url, env, price };
    return { agent: { name: agentName, family, ...(model && { model }) }, engine: JSON.parse(JSON.stringify(engine)) };
  });
}

/** The further agents that `minds: agent` takes, each a fresh context of the first engine's model. */
export function furtherSeats(seats: readonly Seat[]): Seat[] {
  const [first] = seats;
  if (!first) return [];
  const taken = new Set(seats.map(({ engine }) => engine.agent));
  const { name: _name, ...engine } = first.engine;
  const candidates = FURTHER_NUMBERS.map((number) => ({
    agent: { ...first.agent, name: `${first.agent.name}-${number}` },
    engine: { ...engine, agent: `${engine.agent}-${number}` },
  }));
  return candidates.filter((seat) => !taken.has(seat.engine.agent)).slice(0, Math.max(0, MINDS_NEEDED - taken.size));
}

/** The further agents of each engine that is named again. They follow it, unless an owner has set them apart by hand. */
export function renewedSeats(named: readonly Seat[], old: readonly Seat[]): Seat[] {
  const settingsOf = ({ agent: _agent, name: _name, ...settings }: Engine): object => settings;
  return named.flatMap(({ engine }) => {
    const before = old.find((seat) => seat.engine.agent === engine.agent)?.engine;
    const isCopy = ({ engine: other }: Seat): boolean =>
      before !== undefined &&
      FURTHER_NUMBERS.some((number) => other.agent === `${engine.agent}-${number}`) &&
      isDeepStrictEqual(settingsOf(other), settingsOf(before));
    return old.filter(isCopy).map((seat) => ({ ...seat, engine: { ...engine, agent: seat.engine.agent } }));
  });
}
