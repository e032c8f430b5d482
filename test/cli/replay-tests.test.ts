// `replay` under rules 2, on the command line and over MCP.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { ledgerOnDisk, makeCopy } from "../../tools/runner/scratch.ts";
import { openLedger } from "../../tools/store/open.ts";
import { CLI, idea, Lab, record, scratch, shift } from "../support/lab.ts";

const DATA = "evidence/rates.csv";
const SPEC = {
  says: "It is bright",
  how: "The sum of rate",
  inputs: [DATA],
  fact: "sum",
  atLeast: 10,
  control: { column: "rate", times: 0.5 },
};
const summing = (start) =>
  `console.log({ sum: readInput("${DATA}").trim().split("\\n").slice(1).reduce((sum, row) => sum + Number(row.split(",")[1]), ${start}) })`;
const [SUM, LOW, CONSTANT] = ["sum", "low", "constant"].map((name) => `evidence/I001/${name}.js`);
const MET = "met: sum is 12, and must be at least 10; when rate is multiplied by 0.5, it is 6";

let lab: Lab;
beforeAll(() => {
  lab = new Lab();
  const agents = ["claude:anthropic", "codex:openai", "gemini:google"].flatMap((agent) => ["--agent", agent]);
  lab.ok("init", "--rules", "2", "--owner", "ada", "--email", "ada@example.org", ...agents, "--no-workflows");
  lab.land({
    "ledger.yaml": `${lab.read("ledger.yaml")}gates: [soundness]\n`,
    [DATA]: "day,rate\n1,3\n2,4\n3,5\n",
    "inbox/1.md": record({ kind: "source", agent: "ada", file: DATA, from: "Made up for this test" }),
    "inbox/2.md": idea("A bright source"),
  });
  lab.land({
    "ideas/I001/idea.md": `${lab.read("ideas/I001/idea.md")}It is.\n`,
    "inbox/1.md": shift("ada/claude", "I001", "R2"),
  });
  lab.land({
    "ideas/I001/idea.md": `${lab.read("ideas/I001/idea.md")}Add up the rates.\n`,
    [SUM]: summing(0),
    "inbox/1.md": shift("ada/claude", "I001", "R3", design()),
  });
  const findings = [
    { severity: "FATAL", summary: "Too bright", anchor: { kind: "test", ...SPEC, code: "evidence/I001/flaw.js" } },
  ];
  lab.land({ "evidence/I001/flaw.js": summing(1), "inbox/1.md": shift("ada/codex", "I001", "L", { findings }) });
  lab.write({ [LOW]: summing(-5), [CONSTANT]: "console.log({ sum: 12 })" });
});

function design(changed = {}) {
  return {
    tests: [{ name: "bright", gate: "soundness", ...SPEC, ...changed }],
    results: [{ test: "bright", code: SUM }],
  };
}

/** Replays a record that has no handoff yet, and checks that the file is left as it was. */
function replayed(role, fields) {
  const text = record({ kind: "shift", agent: "ada/gemini", idea: "I001", role, handoff: { done: "" }, ...fields });
  const reply = lab.write({ "inbox/try.md": text }).run("replay", "ledger/inbox/try.md");
  expect(lab.read("inbox/try.md")).toBe(text);
  return [reply.status, reply.output.trim()];
}

test("one file is met, missed or a note, and only a note fails", () => {
  const tried = (code) => lab.run("replay", code, "--test", "bright");
  expect(tried(SUM)).toMatchObject({ status: 0, stdout: `bright: ${MET}\n` });
  expect(tried(LOW)).toMatchObject({ status: 0, stdout: expect.stringContaining("missed: sum is 7") });
  expect(tried(CONSTANT)).toMatchObject({
    status: 1,
    output: expect.stringMatching(/note: .*your code says the same/),
  });
  expect(lab.run("replay", SUM, "--test", "dim").output).toContain("It has bright");
  expect(lab.run("replay", SUM, "--test", "bright", "--idea", "I009").output).toContain("there is no idea I009");
});

test("a record's results, verdicts and test anchors are run, in the inbox or filed", () => {
  expect(replayed("R4", { results: design().results })).toEqual([0, `ledger/inbox/try.md:7: bright: ${MET}`]);
  expect(replayed("R3", design({ atLeast: 20 }))).toEqual([0, expect.stringContaining("missed: sum is 12")]);
  const rulings = [{ finding: "F001", verdict: "dismissed", code: LOW }];
  expect(replayed("R5", { rulings })).toEqual([0, expect.stringContaining("F001: missed: sum is 7")]);
  const feasibility = [{ item: "Counts", anchor: { kind: "test", ...SPEC, code: LOW } }];
  expect(replayed("R6", { feasibility })).toEqual([1, expect.stringContaining("holds only if its test is met")]);
  const filed = Object.keys(lab.entries().find(({ id }) => id === "S002").files).find((path) => path.endsWith(".md"));
  expect(lab.ok("replay", filed)).toContain(`bright: ${MET}`);
});

test.each([
  [{ column: "flux", shuffle: true }, "flux"],
  [{ column: "rate" }, "a control makes exactly one change"],
  [{ with: "evidence/none.csv" }, "there is no evidence file evidence/none.csv"],
  [{ input: SUM, column: "rate", add: 1 }, "one of the test's own inputs"],
])("the broken control %o is an error with its place", (control, message) => {
  const feasibility = [{ item: "Counts", anchor: { kind: "test", ...SPEC, control, code: SUM } }];
  for (const [status, output] of [replayed("R3", design({ control })), replayed("R6", { feasibility })]) {
    expect(status).toBe(1);
    expect(output).toMatch(/inbox\/try\.md:\d/);
    expect(output).toContain(message);
  }
});

test("a scratch copy runs its worker's code", async () => {
  const root = scratch();
  const ledger = openLedger(lab.dir);
  const { record: given } = await makeCopy(root, ledgerOnDisk(ledger), {
    subject: "I001",
    record: {},
    task: "Recompute",
    role: "R4-lite",
    agent: "ada/gemini",
  });
  const copy = new Lab(root).write({ "evidence/I001/mine.js": summing("0.0") });
  expect(copy.ok("replay", "evidence/I001/mine.js", "--test", "bright")).toContain(MET);
  copy.write({
    [given.path]: shift("ada/gemini", "I001", "R4-lite", {
      results: [{ test: "bright", code: "evidence/I001/mine.js" }],
    }),
  });
  expect(copy.ok("replay", `ledger/${given.path}`)).toContain(MET);
});

test("MCP runs a result, a record and a test anchor", async () => {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp"], cwd: lab.dir, env: lab.env }),
  );
  onTestFinished(() => client.close());
  const code = "evidence/I001/given.js";
  const files = {
    [code]: summing(0),
    "inbox/a.md": shift("ada/codex", "I001", "R4", { results: [{ test: "bright", code }] }),
  };
  const call = async (input) =>
    JSON.parse((await client.callTool({ name: "replay", arguments: { ...input, files } })).content[0].text);
  const met = { is: "met", value: 12, controls: [6], fault: null, anchor: { atLeast: 10 } };
  expect(await call({ result: { test: "bright", code } })).toMatchObject(met);
  expect(await call({ anchor: { kind: "test", ...SPEC, code } })).toMatchObject(met);
  expect(await call({ record: "inbox/a.md" })).toMatchObject({ anchors: [met] });
});
