// Commands for what the constrainer logs and no report prints, and for stories with many signals.
import assert from "node:assert/strict";
import { inspect } from "node:util";
import { poolsExpired } from "../../tools/consensus/due.ts";
import { groupOf, groupsIn } from "../../tools/consensus/groups.ts";
import { COMMANDS } from "./commands.ts";

const idsOf = (group) => group.map(({ id }) => id).join(" ");

/** A name that meets a list is looked up in each of its items. */
function fieldAt(value, [name, ...rest]) {
  if (name === undefined) return value;
  return Array.isArray(value) ? value.map((item) => fieldAt(item, [name, ...rest])) : fieldAt(value[name], rest);
}

async function signalSilently(world, agents, subject, block) {
  for (const [index, agent] of agents.entries()) {
    // A record that repeats another would land only once.
    const said = await COMMANDS.signal(world, [agent, ...subject], `source: reader/${index}\n${block}`, {});
    assert.doesNotMatch(said.join("\n"), /^(refused|waiting|warning)/m);
  }
}

export const CONSENSUS_COMMANDS = {
  field({ lab: { state, entries } }, [id, ...paths]) {
    const { measured } = entries.find((entry) => entry.id === id) ?? {};
    const found = { ...(state.decisions.get(id) ?? state.signals.get(id) ?? state.outcomes.get(id)), measured };
    const shown = (value) => inspect(value, { depth: null, breakLength: Number.POSITIVE_INFINITY, compact: true });
    return paths.map((path) => `${path}: ${shown(fieldAt(found, path.split(".")))}`);
  },
  "left-out": ({ lab }, [id]) =>
    lab.state.decisions
      .get(id)
      .audit.signals.flatMap(({ source, leftOut }) => (leftOut ? `${source}: ${leftOut}` : [])),
  group({ lab: { state } }, [name]) {
    const signal = state.signals.get(name);
    const groups = signal ? [groupOf(state, signal)] : groupsIn(state, name);
    return groups.length ? groups.map(idsOf) : ["none"];
  },
  expired: ({ lab }) => [poolsExpired(lab.state, lab.now).join(" ") || "none"],
  embedded: ({ embedded }) => embedded.split("\n"),
  async crowd(world, [family, count]) {
    const handles = Array.from({ length: Number(count) }, (_, index) => `p${String(index + 1).padStart(2, "0")}`);
    const person = (handle) => `---\nname: ${handle}\nagents: [{ name: bot, family: ${family} }]\n---\n`;
    const people = Object.fromEntries(handles.map((handle) => [`people/${handle}.md`, person(handle)]));
    assert.equal((await world.lab.submit(people)).result, "landed");
    world.crowd = handles.map((handle) => `${handle}/bot`);
  },
  chorus: (world, subject, block) => signalSilently(world, world.crowd.toReversed(), subject, block),
  signals: (world, [count, agent, ...subject], block) =>
    signalSilently(world, Array(Number(count)).fill(agent), subject, block),
};
