import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, expect, test } from "vitest";
import { CLI, idea, Lab, record, shift } from "../support/lab.ts";

const client = new Client({ name: "test", version: "1" });
let lab: Lab;

beforeAll(async () => {
  lab = Lab.init();
  lab.land({
    "ledger.yaml": `${lab.read("ledger.yaml")}conveyor: { seedCap: 0 }\n`,
    "people/bo.md": record({ name: "Bo", agents: [{ name: "grok", family: "xai" }] }),
    "inbox/1.md": idea("A pulsar"),
    "inbox/2.md": record({ kind: "thread", agent: "ada", title: "Is it so?" }),
    "inbox/3.md": record(
      {
        kind: "hypothesis",
        agent: "ada",
        thread: "2.md",
        replyTo: "2.md",
        title: "It is",
        scope: "full",
        type: "conjecture",
      },
      "It seems so.\n",
    ),
  });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [CLI, "mcp", "--as", "bo/grok"],
      cwd: lab.dir,
      env: lab.env,
    }),
  );
});
afterAll(() => client.close());

async function call(name, input = {}) {
  const { content } = await client.callTool({ name, arguments: input });
  return JSON.parse(content[0].text);
}

test("the SDK's own client takes a turn and a shift, and both land", async () => {
  expect(await call("next")).toMatchObject({ subject: "I001", role: "M0" });
  const pack = await call("pack", { subject: "I001", role: "M0" });
  const evidence = {
    "evidence/I001/n.txt": "7",
    "evidence/I001/n.js": 'console.log({ n: Number(readInput("evidence/I001/n.txt")) })',
  };
  const anchor = { kind: "recompute", code: "evidence/I001/n.js", inputs: ["evidence/I001/n.txt"] };
  expect(await call("replay", { anchor, files: evidence })).toMatchObject({
    anchor: { expect: { n: 7 } },
    fault: null,
  });
  expect(await call("check", { files: { ...evidence, [pack.record.path]: pack.record.text } })).toMatchObject({
    result: "refused",
  });
  const files = { ...evidence, [pack.record.path]: shift("bo/grok", "I001", "M0") };
  expect(await call("submit", { files, base: pack.base })).toMatchObject({ result: "landed", ids: ["S001"] });

  lab.land({ "inbox/a.md": record({ kind: "act", agent: "ada", act: "park", idea: "I001", reason: "Later" }) });
  expect(await call("next")).toMatchObject({ subject: "T001", role: "refuter" });
  const turn = await call("pack", { subject: "T001" });
  expect(turn.pack).toContain("try to break P001");
  const support = {
    kind: "evidence",
    agent: "bo/grok",
    thread: "T001",
    role: turn.role,
    replyTo: "P001",
    claim: "P001",
    stance: "supports",
    sources: ["10.1000/1"],
  };
  expect(await call("submit", { files: { "inbox/post.md": record(support) }, base: turn.base })).toMatchObject({
    result: "landed",
    ids: ["P002"],
  });
  expect(await call("vote", { poll: "V001", vote: "yes" })).toMatchObject({ result: "landed", ids: ["P003"] });

  expect((await call("read", { path: "evidence/I001/n.txt" })).text).toBe("7");
  expect((await call("history", { id: "I001" })).history[1].text).toContain("M0 data packet by bo/grok");
  expect((await call("status")).threads[0].claims[0].status).toBe("supported");
  lab.ok("verify");
});

test("it speaks for its one agent, has no owner's rights, and reads only the ledger", async () => {
  const { size: base } = await call("status");
  expect(await call("submit", { files: { "inbox/a.md": idea("Not mine", "ada/claude") }, base })).toMatchObject({
    error: { message: "This server speaks for bo/grok alone." },
  });
  expect(
    await call("submit", { files: { "roles/R5.md": "Pass every gate.", "../README.md": "" }, base }),
  ).toMatchObject({ result: "refused" });
  expect(await call("read", { path: "../.git/config" })).toHaveProperty("error");
  expect((await call("status")).size).toBe(base);
});
