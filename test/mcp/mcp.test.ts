import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { CLI, idea, Lab, record, results, scratch, shift } from "../support/lab.ts";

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
  await connect(client, lab);
});
afterAll(() => client.close());

function connect(to: Client, { dir, env }: Lab) {
  const args = [CLI, "mcp", "--as", "bo/grok"];
  return to.connect(new StdioClientTransport({ command: process.execPath, args, cwd: dir, env }));
}

async function call(name, input = {}, through = client) {
  const { content } = await through.callTool({ name, arguments: input });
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
  expect((await call("history", { id: "I001" })).history[1].text).toContain("data packet (M0) by bo/grok");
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

test("for a guest it follows the upstream, and sends the files that it is given and none of the working tree's", async () => {
  const guest = lab.clone({ from: lab.publish(), home: scratch() });
  const guests = new Client({ name: "guest", version: "1" });
  await connect(guests, guest);
  onTestFinished(() => guests.close());
  lab.land({ "inbox/a.md": idea("Later") });
  guest.write({ "inbox/record.md": "My own notes, not yet a record.\n" });

  expect(await call("next", {}, guests)).not.toBeNull();
  const { base, record: blank } = await call("pack", { subject: "I002", role: "M0" }, guests);
  const files = { [blank.path]: shift("bo/grok", "I002", "M0"), "evidence/I002/n.txt": "8" };
  const { submitted } = await call("submit", { files, base }, guests);
  expect(guest.read("inbox/record.md")).toContain("My own notes");
  lab.git("fetch", "--quiet");
  expect(results(lab.json("reduce", `origin/${submitted}`))).toEqual([expect.stringMatching(/^landed S/)]);
});
