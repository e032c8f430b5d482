// Makes a lab for each idea in <folder>/labs, and fills it: with the recorded work, with your engines' work, or with one and then the other.
// node bench/trial/run.js <folder> [--replay] [--engine anthropic]… [--model name] [--budget dollars] [idea…]

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { offerOf, readRecording, withSeedsOf } from "../../dist/example/recording.js";
import { choiceIn, seatsFor } from "../../dist/setup/engines.js";
import { Writer } from "../../dist/writer/writer.js";
import { CHANGES, withChanges } from "./changed-cells.js";
import { CLI, dataOf, HERE, makeLab, outsideData, TRIAL } from "./lab.js";
import { record } from "./record.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    replay: { type: "boolean" },
    engine: { type: "string", multiple: true, default: [] },
    model: { type: "string", multiple: true },
    budget: { type: "string", default: "20" },
  },
});
const [folder, ...named] = positionals;
const unknown = named.find((name) => !TRIAL.ideas[name]);
if (!folder || unknown || !(values.replay || values.engine.length)) {
  console.error(`Give a folder, --replay or --engine, and any of: ${Object.keys(TRIAL.ideas).join(" ")}.`);
  process.exit(2);
}

/** The recorded work is by agents of these names. */
const AGENTS = ["a", "b", "c"];

function seats() {
  const chosen = values.engine.flatMap((flag) => seatsFor("owner", { ...choiceIn(flag), models: values.model }));
  if (chosen.length === 0) return { agents: AGENTS.map((name) => ({ name, family: "anthropic", replayed: true })) };
  const seatAt = (index) => chosen[index % chosen.length];
  return {
    agents: AGENTS.map((name, index) => ({ ...seatAt(index).agent, name })),
    engines: AGENTS.map((name, index) => ({ ...seatAt(index).engine, agent: `owner/${name}` })),
    running: { dollars: Number(values.budget) },
  };
}

async function replay(lab, name) {
  let onOffer;
  const writer = new Writer(
    lab,
    undefined,
    withSeedsOf(() => onOffer),
  );
  for (const [index, step] of readRecording(join(HERE, "work", name)).entries()) {
    onOffer = step;
    const files = Object.entries(step.files).map(([path, text]) =>
      path.endsWith(CHANGES)
        ? [path.replace(CHANGES, ""), withChanges(outsideData(name), JSON.parse(text))]
        : [path, text],
    );
    const { submission } = await writer.land(
      offerOf({ ...step, files: Object.fromEntries(files) }, await writer.refresh()),
    );
    if (submission.result !== "landed")
      throw new Error(`Step ${index + 1} of ${name} did not land: ${submission.diagnostics[0]?.message}`);
  }
}

for (const name of named.length ? named : Object.keys(TRIAL.ideas)) {
  const lab = resolve(folder, "labs", name);
  if (!dataOf(name)) {
    console.log(`${name} is left out: set ASTRONOMY to the folder that holds ${TRIAL.ideas[name].data.join(" and ")}.`);
    continue;
  }
  if (!existsSync(lab)) {
    makeLab(lab, name, seats());
    if (values.replay) await replay(lab, name);
  }
  if (values.engine.length)
    spawnSync(process.execPath, [CLI, "-C", lab, "run", "--only", "I001"], { stdio: "inherit" });
  if (values.engine.length) record(lab, resolve(folder, "work", name), outsideData(name));
  console.log(`${name} is in ${lab}.`);
}
