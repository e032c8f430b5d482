// A synthetic ledger on rules 2, made through the real rules and sandbox: for every 10,000 records, 500 ideas, 200 threads and 900 signals.
import { nextId } from "../../dist/core/state.js";
import { formatTime } from "../../dist/core/time.js";
import { apply } from "../../dist/ledger/apply.js";
import { measure } from "../../dist/ledger/measuring.js";
import { prepare } from "../../dist/ledger/prepare.js";
import { fold } from "../../dist/ledger/state.js";
import { lookUp } from "../../dist/observer/look-up.js";
import { judgeWithObservations } from "../../dist/observer/observe.js";
import { replay } from "../../dist/observer/replay.js";
import { init } from "../../dist/setup/init.js";
import { openLedger } from "../../dist/store/open.js";
import { Writer } from "../../dist/writer/writer.js";
import { doseFiles, doseTests, GATES, resultsBy } from "./doses.js";

const WORDS = "the source count rate period background exposure signal power model flux sample archive limit".split(
  " ",
);
const CODE = 'console.log({ sum: readInput("evidence/counts.csv").split(",").reduce((a, b) => a + Number(b), 0) })';
const ANCHOR = { kind: "recompute", code: "evidence/sum.js", inputs: ["evidence/counts.csv"], expect: { sum: 12 } };
const PEOPLE = ["bo", "cy", "di", "ed"];
const [WRITER, CRITIC, JUDGE] = ["ada/writer", "ada/critic", "ada/judge"];

/** About 1 KB of text that differs with `seed`. */
export function prose(seed) {
  const word = (index) => WORDS[(seed * 31 + index * index * 7 + index) % WORDS.length];
  return `${[0, 1, 2].map((part) => `${Array.from({ length: 50 }, (_, index) => word(part * 50 + index)).join(" ")} ${seed}.`).join("\n\n")}\n`;
}

export function record(fields, body) {
  return `---\n${Object.entries(fields)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
    .join("")}---\n${body}`;
}

export function shift(agent, idea, role, seed, fields = {}) {
  const handoff = { done: `Worked on ${idea}`, found: `Result ${seed}`, next: "Carry on" };
  return record({ kind: "shift", agent, idea, role, handoff, ...fields }, prose(seed));
}

/** One submission for each record, as a runner makes them. They go into git as one commit. */
export async function makeLedger(dir, records) {
  const agents = [
    ["writer", "alpha"],
    ["critic", "beta"],
    ["judge", "gamma"],
  ].map(([name, family]) => ({ name, family }));
  const start = Date.now() - records * 60_000;
  await init(dir, {
    owner: "ada",
    name: "Benchmark",
    email: "ada@example.org",
    agents,
    rules: 2,
    clock: () => formatTime(start),
  });
  const lab = new Lab(fold(openLedger(dir).entries), start);
  const people = PEOPLE.map((handle) => [`people/${handle}.md`, record({ name: handle }, "")]);
  await lab.submit({ ...Object.fromEntries(people), "evidence/counts.csv": "3,4,5", "evidence/sum.js": CODE });
  await lab.submit(doseFiles("ada"));
  for (let index = 0; index < records / 20; index++) await workIdea(lab, index);
  for (let index = 0; index < records / 50; index++) await holdThread(lab);
  for (let index = 0; lab.records < records; index++) await signal(lab, index);
  await new Writer(dir).transact(async (landing) => void landing.append(lab.entries, lab.files));
}

class Lab {
  entries = [];
  files = new Map();
  records = 0;
  #replays = {};

  constructor(state, time) {
    Object.assign(this, { state, time });
  }

  async submit(files) {
    const changes = Object.entries(files).map(([path, text]) => ({
      path,
      type: "file",
      size: text.length,
      bytes: Buffer.from(text),
    }));
    const prepared = prepare(this.state, {
      source: "benchmark",
      authority: { via: "working-tree" },
      base: this.state.size,
      changes,
      outside: [],
    });
    await measure(this.state, prepared, { read: (path) => this.files.get(path) });
    this.time += 59_000;
    const verdict = await judgeWithObservations(this.state, prepared, {
      now: () => formatTime(this.time),
      read: (paths) => paths.map((path) => this.files.get(path)),
      replay: (request, files) => (this.#replays[request.key] ??= replay(request, files)),
      lookUp,
    });
    if (verdict.result !== "landed") throw new Error(JSON.stringify(verdict.diagnostics));
    return this.#keep(verdict);
  }

  #keep({ entries, files, ids }) {
    for (const entry of entries) apply(this.state, entry);
    this.entries.push(...entries);
    for (const [path, bytes] of files) this.files.set(path, bytes);
    this.records += ids.length;
    return ids[0];
  }
}

/** Nine records, with three tests that two families run. A tenth of the ideas are killed, and a fifth promoted. */
async function workIdea(lab, index) {
  const id = await lab.submit({
    "inbox/a.md": record(
      { kind: "idea", agent: "ada", title: `Idea ${index} on the ${WORDS[index % 14]}` },
      prose(index),
    ),
  });
  const work = (agent, role, fields, files) =>
    lab.submit({ "inbox/a.md": shift(agent, id, role, lab.records, fields), ...files });
  const design = (heading) => ({
    [`ideas/${id}/idea.md`]: `${Buffer.from(lab.files.get(`ideas/${id}/idea.md`))}\n## ${heading}\n\nText.\n`,
  });
  await work(WRITER, "M0", {}, { [`evidence/${id}/data.csv`]: `${index},1,2\n` });
  await work(WRITER, "R2", {}, design("Hypothesis"));
  const isFlawed = index % 10 === 1;
  await work(WRITER, "R3", { tests: doseTests(isFlawed), results: resultsBy("first") }, design("Design"));
  await work(CRITIC, "L");
  await work(WRITER, "R6-lite");
  const finding = nextId(lab.state, "F");
  const fatal = { severity: "FATAL", summary: "The doses are too low", anchor: { kind: "missed", test: "soundness" } };
  const findings = [isFlawed ? fatal : { severity: "REFRAME", summary: "A hunch" }];
  await work(CRITIC, "R4", { results: resultsBy("second"), findings });
  if (isFlawed) return work(JUDGE, "R5", { rulings: [{ finding, verdict: "upheld" }], exit: "kill" });
  const gates = GATES.slice(0, index % 5 ? 1 : 3).map((gate) => ({ gate, to: "passed" }));
  await work(JUDGE, "R5", { gates, exit: index % 5 ? "hold" : "promote" });
}

/** Twenty-five records: a claim that is verified, one that is refuted, and talk. */
async function holdThread(lab) {
  const thread = await lab.submit({
    "inbox/a.md": record({ kind: "thread", agent: "ada", title: `Question ${lab.records}` }, prose(lab.records)),
  });
  const post = (agent, kind, fields) =>
    lab.submit({
      "inbox/a.md": record(
        { kind, agent, thread, replyTo: lab.state.posts.get(thread) ?? thread, ...fields },
        prose(lab.records),
      ),
    });
  const sound = await post("ada", "hypothesis", {
    title: "The sum is 12",
    scope: "partial",
    type: "computation",
    anchor: ANCHOR,
  });
  const rash = await post("ada", "hypothesis", { title: "All sums are 12", scope: "full", type: "conjecture" });
  for (const agent of ["bo", "cy"]) await post(agent, "verification", { claim: sound, result: "confirmed" });
  const about = await post("bo", "refutation", { claim: rash, counterexample: "1 + 1" });
  for (const agent of ["cy", "di"]) await post(agent, "ruling", { about, verdict: "valid" });
  for (let index = 0; index < 17; index++) await post(PEOPLE[index % 4], "meta");
}

/** Three sources to a subject, in two units. On every fifth subject the second misreads, and the third settles it. */
function signal(lab, index) {
  const [subject, source] = [Math.floor(index / 3), index % 3];
  const size = source === 1 && subject % 5 === 0 ? 2 * (subject + 1) : subject + 1;
  const fields = {
    kind: "signal",
    agent: [WRITER, CRITIC, JUDGE][source],
    source: "reader/1",
    schema: "quantity@1",
    subject: `Galaxy ${subject} distance`,
    facts: { value: source ? `${size} Mpc` : `${size * 1000} kpc` },
    evidence: [{ kind: "row", id: "evidence/counts.csv", locator: { from: 1, to: 1 } }],
    confidence: 0.9,
  };
  return lab.submit({ "inbox/a.md": record(fields, prose(index)) });
}
