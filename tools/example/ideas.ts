// Three ideas of the trial, as a model worked them. Each recorded submission is decided again, and its code is run again.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";
import { libraryText } from "../core/library.ts";
import { readBibliography } from "../importer/bibliography.ts";
import { type Lab, OWNER } from "./lab.ts";
import { offerOf, readRecording, renumbering } from "./recording.ts";

/** One is ready, one is killed, and one is parked until its owner answers. */
const IDEAS = ["dry-days", "island-flippers", "calm-season"];

/** What the example reads of `trial.yaml`. */
interface Trial {
  data: Record<string, { from: string }>;
  ideas: Record<string, { data: string[] }>;
}

const inTrial = (path: string): string => fileURLToPath(new URL(`../../bench/trial/${path}`, import.meta.url));
const textOf = (path: string): string => readFileSync(inTrial(path), "utf8");

export function dataSet(name: string): Buffer {
  return readFileSync(createRequire(import.meta.url).resolve(`@observablehq/sample-datasets/${name}`));
}

export async function replayIdeas(lab: Lab): Promise<void> {
  const { data, ideas }: Trial = parse(textOf("trial.yaml"));
  const { library } = readBibliography("library.bib", textOf("library.bib"), "bibtex");
  await lab.land([], { "library/library.json": libraryText(library) });
  for (const name of IDEAS) {
    const renumber = renumbering(lab.state);
    const [idea] = await lab.land([], { "inbox/idea.md": textOf(`ideas/${name}.md`) });
    for (const table of ideas[name]?.data ?? []) {
      const file = `evidence/${idea}/${table}`;
      await lab.land([{ kind: "source", agent: OWNER, file, from: data[table]?.from }], { [file]: dataSet(table) });
    }
    for (const step of readRecording(inTrial(`work/${name}`))) {
      lab.step = step;
      await lab.offer(offerOf(step, lab.state, renumber));
    }
  }
}
