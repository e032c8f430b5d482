// Runs each script in this folder against the real rules. README.md gives the commands.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MemoryLab } from "../support/memory-lab.ts";
import { COMMANDS } from "./commands.ts";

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
      printed = await COMMANDS[command](world, args, block.map((text) => text.slice(2)).join("\n"), options);
    played += step + (printed ?? []).map((text) => `${`> ${text}`.trimEnd()}\n`).join("") + gap;
  }
  return played;
}

async function given(name, world) {
  const script = readFileSync(join(import.meta.dirname, "given", `${name}.txt`), "utf8");
  expect(await play(script, world)).not.toMatch(/^> (refused|waiting)/m);
}

const scripts = readdirSync(import.meta.dirname, { recursive: true }).filter((name) => name.endsWith(".txt"));

test.each(scripts.sort())("%s", async (name) => {
  const path = join(import.meta.dirname, name);
  const world = { lab: await MemoryLab.open(), staged: {}, marks: {} };
  await expect(await play(readFileSync(path, "utf8"), world)).toMatchFileSnapshot(path);
});
