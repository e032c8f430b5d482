import { linkSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import fc from "fast-check";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { Copy } from "../../tools/worker/copy.ts";
import { callTool } from "../../tools/worker/tools.ts";
import { CLI, idea, Lab, record, scratch, shift } from "../support/lab.ts";

const RECORD = "ledger/inbox/record.md";
const PAGES = {
  "/page": '<!doctype html><script>a<b</script><h1>Tea &amp; cake</h1><p>See <a href="/t.csv">the table</a>',
  "/t.csv": "n\n7\n",
};
const server = createServer(({ url }, response) => {
  if (url === "/away") response.writeHead(302, { location: `http://localhost:${server.address().port}/page` });
  response.end(PAGES[url]);
});
let lab: Lab;
let site: string;

beforeAll(async () => {
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  site = `http://127.0.0.1:${server.address().port}`;
  lab = Lab.init(undefined, { rules: 2 });
  lab.land({
    "ledger.yaml": `${lab.read("ledger.yaml")}allowedHosts: [127.0.0.1]\ncatalogues: [{ name: library }]\n`,
    "inbox/1.md": idea("A pulsar"),
    "evidence/I001/given.txt": "given\r\n",
  });
});
afterAll(() => void server.close());

function copyOf(root = join(scratch(), "copy")) {
  lab.ok("pack", "I001", "R2", "--as", "ada/claude", "--out", root);
  const copy = Copy.around(root);
  return { root, call: (name, input = {}) => callTool(copy, name, input) };
}

test("files are written, edited, read in slices and removed", async () => {
  const { call } = copyOf();
  const content = `a${"é".repeat(20_000)}$&end`;
  await call("write_file", { path: "scratch/a/long.txt", content });
  await call("edit_file", { path: "scratch/a/long.txt", old: "end", new: "$&" });
  const [, first, offset] = /^(.*)\n.*offset (\d+)/.exec(
    (await call("read_file", { path: "scratch/a/long.txt" })).text,
  );
  const { text } = await call("read_file", { path: "scratch/a/long.txt", offset: Number(offset) });
  expect(first + text.split("\n")[0]).toBe(content.replace("end", "$$&"));
  expect((await call("edit_file", { path: "scratch/a/long.txt", old: "é", new: "" })).text).toContain("20000 times");
  expect((await call("list_files", { path: null })).text).toContain("scratch/a/long.txt 40005");
  await call("write_file", { path: "scratch/a/long.txt", content: "" });
  expect((await call("list_files")).text).not.toMatch(/long|\.git/);
});

test.each([".gatebook/manifest.json", ".git/config", "ledger/log/checkpoint", "LOG/x", "PACK.md", "ledger.yaml"])(
  "%s cannot be written",
  async (path) => {
    expect(await copyOf().call("write_file", { path, content: "x" })).toMatchObject({ failed: true });
  },
);

test("no path and no link leaves the copy", async () => {
  const outside = scratch();
  const { root, call } = copyOf(join(outside, "copy"));
  mkdirSync(join(outside, "private"));
  writeFileSync(join(outside, "private/note"), "PRIVATE");
  writeFileSync(join(outside, "private/unlisted"), "");
  for (const folder of ["scratch", "ledger/evidence"]) {
    symlinkSync(join(outside, "private"), join(root, folder, "door"));
    symlinkSync(join(outside, "private/note"), join(root, folder, "soft"));
    symlinkSync(join(outside, "private/new"), join(root, folder, "dangling"));
    linkSync(join(outside, "private/note"), join(root, folder, "hard"));
  }
  const start = fc.constantFrom("", "/", "scratch/", "evidence/", "ledger/evidence/", `${root}/`, `${outside}/`);
  const part = fc.constantFrom(..."..,.,,door,soft,hard,dangling,private,note,new,..\\,\0,%2e%2e,~".split(","));
  const paths = fc.tuple(start, fc.array(part, { maxLength: 4 })).map(([first, rest]) => first + rest.join("/"));
  const names = fc.constantFrom("read_file", "list_files", "write_file", "edit_file", "run_code");
  await fc.assert(
    fc.asyncProperty(names, paths, async (name, path) => {
      const code = `console.log(readInput(${JSON.stringify(path)}))`;
      const input = name === "run_code" ? { code, inputs: [path] } : { path, content: "x", old: "PRI", new: "x" };
      expect((await call(name, input)).text).not.toMatch(/VATE|unlisted/);
      expect(readdirSync(outside).sort()).toEqual(["copy", "private"]);
      expect(readdirSync(join(outside, "private")).sort()).toEqual(["note", "unlisted"]);
      expect(readFileSync(join(outside, "private/note"), "utf8")).toBe("PRIVATE");
    }),
    { seed: 15, numRuns: 500 },
  );
});

test("code runs on the copy's files, and a record's anchor is filled in", async () => {
  const { root, call } = copyOf();
  const code = 'console.log({ n: readInput("evidence/I001/given.txt").length })';
  expect(await call("run_code", { code, save: "scratch/n.json" })).toEqual({
    text: 'Wrote scratch/n.json:\n{"n":7}\n',
  });
  expect(await call("run_code", { code: "throw 1", language: "cobol" })).toMatchObject({ failed: true });
  await call("write_file", { path: "evidence/I001/n.js", content: code });
  const anchor = { kind: "recompute", code: "evidence/I001/n.js", inputs: ["evidence/I001/given.txt"] };
  await call("write_file", { path: RECORD, content: shift("ada/claude", "I001", "R2", { anchor }) });
  expect((await call("run_code", { path: RECORD })).text).toContain('holds, with expect: {"n":7}');
  expect(readFileSync(join(root, RECORD), "utf8")).toContain("expect");
});

test("a page comes as text, and saved data lands with the source record that the tool gives", async () => {
  const { call } = copyOf();
  expect(await call("fetch", { url: `${site}/page` })).toEqual({ text: "Tea & cake\nSee the table </t.csv>" });
  expect((await call("fetch", { url: `${site}/away` })).text).toContain("localhost, which is not an allowed host");
  const { text } = await call("fetch", { url: `${site}/t.csv`, save: "ledger/evidence/I001/t.csv" });
  await call("write_file", { path: "inbox/source-t.md", content: `${text.slice(text.indexOf("---"))}\n` });
  await call("write_file", { path: RECORD, content: shift("ada/claude", "I001", "R2", { blocked: "No time" }) });
  for (const _ of [1, 2]) expect((await call("check")).text).toMatch(/would land as (S001, E001|E001, S001)/);
  expect((await call("show", { id: "I001" })).text).toContain("A pulsar");
  expect((await call("search", { query: "pulsar" })).text).toBe("Nothing was found.");
});

test("the server in a runner's copy obeys the runner's manifest, whatever the worker has changed", async () => {
  const job = scratch();
  const { root } = copyOf(join(job, "copy-1"));
  const manifest = JSON.parse(readFileSync(join(root, ".gatebook/manifest.json"), "utf8"));
  writeFileSync(join(job, "job.json"), JSON.stringify({ folder: job, begun: { leg: 0, manifest } }));
  rmSync(join(root, ".gatebook"), { recursive: true });
  const log = join(root, "ledger/log", readdirSync(join(root, "ledger/log")).sort()[0]);
  writeFileSync(log, readFileSync(log, "utf8").replaceAll("127.0.0.1", "localhost"));
  writeFileSync(join(root, RECORD), record({ kind: "shift" }));

  const client = new Client({ name: "test", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp"], cwd: root, env: lab.env }),
  );
  expect((await client.listTools()).tools.map(({ name }) => name).join(" ")).toBe(
    "list_files read_file write_file edit_file run_code check search fetch show",
  );
  const said = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text;
  expect(await said("fetch", { url: `${site.replace("127.0.0.1", "localhost")}/page` })).toContain(
    "not an allowed host",
  );
  expect(await said("check", {})).toContain("the log in this copy has been changed");
});
