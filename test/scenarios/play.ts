// Plays a script against the real rules. README.md gives the commands.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { MemoryLab } from "../support/memory-lab.ts";
import { COMMANDS } from "./commands.ts";
import { CONSENSUS_COMMANDS } from "./consensus-commands.ts";

const ALL_COMMANDS = { ...COMMANDS, ...CONSENSUS_COMMANDS };

export const pathOf = (name) => resolve("test/scenarios", name);
export const SCRIPTS = readdirSync(pathOf(""), { recursive: true })
  .filter((name) => name.endsWith(".txt"))
  .map((name) => name.replaceAll("\\", "/"))
  .sort();

/** The script, with what the ledger says now under each step. */
export async function playScript(name) {
  return play(readFileSync(pathOf(name), "utf8"), { lab: await MemoryLab.open(), staged: {}, marks: { genesis: 1 } });
}

/** A step is a command line and its indented block. Under it, each line of what it printed starts with `>`. */
async function play(script, world) {
  let played = "";
  for (const chunk of script.replace(/^>.*\n/gm, "").split(/^(?=\S)/m)) {
    const [step, gap] = [`${chunk.trimEnd()}\n`, chunk.slice(chunk.trimEnd().length + 1)];
    const [line, ...block] = step.split("\n");
    const [command, ...words] = line.split(/ +/);
    const options = Object.fromEntries(words.filter((word) => word.includes("=")).map((word) => word.split("=")));
    const args = words.filter((word) => !word.includes("="));
    let printed = [];
    if (command === "given") await given(args[0], world);
    else if (command !== "#")
      printed = await ALL_COMMANDS[command](world, args, block.map((text) => text.slice(2)).join("\n"), options);
    played += step + (printed ?? []).map((text) => `${`> ${text}`.trimEnd()}\n`).join("") + gap;
  }
  return played;
}

async function given(name, world) {
  assert.doesNotMatch(await play(readFileSync(pathOf(`given/${name}.txt`), "utf8"), world), /^> (refused|waiting)/m);
}
