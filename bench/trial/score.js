// Prints the trial's table: node bench/trial/score.js <folder> [<folder with work/, baseline/ and labels.yaml>]
// The first folder is one that run.js filled. The second is this one, unless you have run the trial yourself.
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parse } from "yaml";
import { valuesOf } from "../../dist/conveyor/quotes.js";
import { readRecording } from "../../dist/example/recording.js";
import { openLedger } from "../../dist/index.js";
import { keysCited } from "../../dist/records/markdown/citations.js";
import { numbersOf } from "../../dist/records/markdown/typed-numbers.js";
import { dataOf, gatebook, HERE, TRIAL } from "./lab.js";
import { isPrinted } from "./printed.js";

const [folder, records = HERE] = process.argv.slice(2);
const textIn = (...path) => (existsSync(join(...path)) ? readFileSync(join(...path), "utf8") : undefined);
const LABELS = parse(textIn(records, "labels.yaml") ?? "{}");
const KEYS = new Set(textIn(HERE, "library.bib").match(/(?<=^@\w+\{)[^,]+/gm));

function references(text) {
  const cited = keysCited(text);
  return `${cited.filter((key) => KEYS.has(key)).length} of ${cited.length}`;
}

function conveyor(name) {
  const lab = join(folder, "labs", name);
  const [{ state, read }, steps] = [openLedger(lab), readRecording(join(records, "work", name))];
  const { lifecycle, awaitsOwner } = JSON.parse(gatebook(lab, "status", "--json")).ideas[0];
  const attempts = steps.flatMap(({ worker }) => worker?.attempts ?? []);
  const draft = read("ideas/I001/draft.md")?.toString();
  const { traced, typed } = draft ? numbersOf(draft, valuesOf(state, state.ideas.get("I001"))) : {};
  return {
    Ended: awaitsOwner ? "awaits its owner" : lifecycle,
    Right: LABELS[name]?.conveyor.right,
    Shifts: steps.filter(({ worker }) => worker).length,
    Refusals: attempts.filter((outcome) => outcome === "refused").length,
    "Owner's acts": steps.filter(({ worker }) => !worker).length,
    "Numbers traced": draft && `${traced} of ${traced + typed.length}`,
    References: draft && references(draft),
  };
}

/** This runs a model's script outside any sandbox: read it first. */
function printedBy(name) {
  const copy = mkdtempSync(join(tmpdir(), "gatebook-baseline-"));
  cpSync(join(records, "baseline", name), copy, { recursive: true });
  for (const path of dataOf(name)) copyFileSync(path, join(copy, basename(path)));
  const printed = execFileSync(process.execPath, ["analysis.js"], { cwd: copy, env: {}, encoding: "utf8" });
  rmSync(copy, { recursive: true });
  return printed;
}

function baseline(name) {
  const proposal = textIn(records, "baseline", name, "proposal.md");
  const [typed, printed] = proposal ? [numbersOf(proposal, () => undefined).typed, printedBy(name)] : [];
  return {
    "Baseline right": LABELS[name]?.baseline.right,
    "Its numbers printed":
      proposal && `${typed.filter(({ text }) => isPrinted(text, printed)).length} of ${typed.length}`,
    "Its references": proposal && references(proposal),
  };
}

const rows = Object.entries(TRIAL.ideas)
  .filter(([name]) => existsSync(join(folder, "labs", name)))
  .map(([name, { flaw = "none" }]) => ({ Idea: name, Flaw: flaw, ...conveyor(name), ...baseline(name) }));
const shown = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : (value ?? ""));
const headings = Object.keys(rows[0] ?? {});
for (const cells of [headings, headings.map(() => "---"), ...rows.map((row) => Object.values(row).map(shown))])
  console.log(`| ${cells.join(" | ")} |`);
