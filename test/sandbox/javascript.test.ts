import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { runJavaScript } from "../../tools/sandbox/javascript.ts";

const DIST = new URL("../../dist/", import.meta.url);
const LIMITS = { seconds: 60, memoryMiB: 256, outputKiB: 1024 };

function run(code: string, inputs: Record<string, string> = {}, limits = {}) {
  return runJavaScript({
    path: "evidence/a.js",
    code: Buffer.from(code),
    inputs: new Map(Object.entries(inputs).map(([path, text]) => [path, Buffer.from(text)])),
    limits: { ...LIMITS, ...limits },
  });
}

const printed = (output: string, read: string[] = []) => ({ ended: "printed", output, read });
const failed = (message: unknown) => ({ ended: "error", message });

function runInOwnProcess(code: string, env = {}, dist = DIST) {
  const script = `
    const { runJavaScript } = await import(${JSON.stringify(new URL("sandbox/javascript.js", dist))});
    const program = { path: "a.js", code: Buffer.from(process.argv[1]), inputs: new Map(), limits: ${JSON.stringify(LIMITS)} };
    for (const turn of [1, 2]) console.log(await runJavaScript(program).then((r) => r.output.trim(), (e) => e.code));`;
  return execFileSync(process.execPath, ["--input-type=module", "-e", script, code], {
    env,
    encoding: "utf8",
    timeout: 60_000,
  });
}

describe("what code can do", () => {
  it("prints strings as they are and objects as JSON", async () => {
    const code = `console.log("a", 1, null, undefined, 2n); console.log({a: [1]}); console.error("x"); console.warn("y")`;
    expect(await run(code)).toEqual(printed('a 1 null undefined 2\n{"a":[1]}\n'));
  });

  it("reads declared inputs, and is known to have", async () => {
    const result = await run(`console.log(readInput("c") + readInput("a") + readInput("c"))`, {
      a: "",
      b: "2",
      c: "3",
    });
    expect(result).toEqual(printed("33\n", ["a", "c"]));
  });

  it("passes any text in and out unchanged, but for a byte order mark", async () => {
    const echo = async (text: string) => {
      expect(await run(`console.log(readInput("a"))`, { a: `\ufeff${text}` })).toEqual(printed(`${text}\n`, ["a"]));
    };
    await fc.assert(fc.asyncProperty(fc.string({ unit: "binary" }), echo), {
      seed: 1,
      numRuns: 20,
      examples: [["a\0b\r\n"]],
    });
  });

  it("reads 25 MiB in the default memory, even where a piece ends inside a character", async () => {
    const text = `${"x".repeat(2 ** 20 - 1)}😀`.padEnd(25 * 2 ** 20 - 2, "1,2\0\n");
    const result = await run(`const t = readInput("a"); console.log(t.length, t.codePointAt(2 ** 20 - 1))`, {
      a: text,
    });
    expect(result).toEqual(printed(`${text.length} 128512\n`, ["a"]));
  });

  it("runs promise jobs to the end", async () => {
    expect(await run(`(async () => { await 0; await 0; console.log(2) })(); console.log(1)`)).toEqual(
      printed("1\n2\n"),
    );
  });

  it("has nothing of the host", async () => {
    const code = `console.log(Object.keys(globalThis), typeof require, typeof std, readInput.constructor("return typeof process")())`;
    expect(await run(code)).toEqual(printed('["console","readInput"] undefined undefined undefined\n'));
  });

  it("sees nothing of the run before, even when both are asked for at once", async () => {
    const code = `console.log(globalThis.left, [].left); globalThis.left = Array.prototype.left = 1`;
    expect(await Promise.all([run(code), run(code)])).toEqual(Array(2).fill(printed("undefined undefined\n")));
  });

  it("gets the same time and random numbers in every zone, in a process that then ends by itself", () => {
    const code = `console.log(Date.now(), +new Date(2020, 6, 1), Date.parse("2020-01-01T00:00"), Date(), Math.random(), Math.random())`;
    const lines = ["UTC", "America/St_Johns"].flatMap((TZ) => runInOwnProcess(code, { TZ }).trim().split("\n"));
    expect(lines[0]).toMatch(
      /^0 1593561600000 1577836800000 Thu Jan 01 1970 00:00:00 GMT\+0000 (0\.\d+) (?!\1)0\.\d+$/,
    );
    expect(lines).toEqual(Array(4).fill(lines[0]));
  });
});

describe("modules", () => {
  const MODULES = {
    "evidence/sum.js": `import { one } from "./lib/one.js"; export const sum = (n) => n + one`,
    "evidence/lib/one.js": `export const one = Number(readInput("n"))`,
    "evidence/lib/bad.js": "export function bad() {\n  missing() }",
  };
  const withModules = (code) =>
    runJavaScript({
      path: "evidence/I001/a.js",
      code: Buffer.from(code),
      inputs: new Map([["n", Buffer.from("1")]]),
      modules: new Map(Object.entries(MODULES).map(([path, text]) => [path, Buffer.from(text)])),
      limits: LIMITS,
    });

  it.each([
    `import { sum } from "../sum.js"; console.log(sum(2))`,
    `import { sum } from "evidence/sum.js"; console.log(sum(2))`,
    `const { sum } = await import("ledger/evidence/sum.js"); console.log(sum(2))`,
    `import("../sum.js").then(({ sum }) => console.log(sum(2)))`,
    `export const n = 2 + Number(readInput("n")); console.log(n)`,
    `// import nothing\nundeclared = 2; console.log(this.undeclared + Number(readInput("n")))`,
  ])("runs %j", async (code) => {
    expect(await withModules(code)).toEqual(printed("3\n", ["n"]));
  });

  it.each([
    [`import "n"`, /"n" is not a module that `uses` lists. It lists: evidence\/lib\/bad.js, /],
    [`readInput("evidence/sum.js")`, /is not one of the anchor's inputs/],
    [`import { bad } from "../lib/bad.js"; bad()`, /^evidence\/lib\/bad.js, line 2: ReferenceError/],
    [`export {}; await 0;\n\nmissing()`, /^evidence\/I001\/a.js, line 3: ReferenceError/],
    [`import "../sum.js";\nlet = = 1`, /^evidence\/I001\/a.js, line 2: SyntaxError/],
  ])("explains %j", async (code, message) => {
    expect(await withModules(code)).toEqual(failed(expect.stringMatching(message)));
  });

  it("are a syntax error where the rules have none", async () => {
    expect(await run("export {}")).toEqual(failed(expect.stringContaining("SyntaxError")));
  });
});

describe("errors", () => {
  it.each([
    ["\n\nmissing()", "evidence/a.js, line 3: ReferenceError: 'missing' is not defined"],
    ["\r\nlet = = 1", expect.stringMatching(/^evidence\/a.js, line 2: SyntaxError/)],
    [`async function main() {\nawait 0; throw new Error("late") }\nmain()`, "evidence/a.js, line 2: Error: late"],
    [`\nreadInput("c")`, `evidence/a.js, line 2: Error: "c" is not one of the anchor's inputs. They are: a, b.`],
    [`throw "a\\n\\x1b[2Jb\\ud800"`, "evidence/a.js: a [2Jb\ufffd"],
    [`throw "x".repeat(1e6)`, `evidence/a.js: ${"x".repeat(600)}…`],
    ["throw { toJSON() { throw 1 } }", "evidence/a.js: it threw a value that cannot be shown"],
    ["String = () => ({ slice() {} }); throw 1", "evidence/a.js: undefined"],
  ])("explains %j", async (code, message) => {
    expect(await run(code, { b: "", a: "" })).toEqual(failed(message));
  });

  it("throws `no-sandbox` when the engine is not installed", () => {
    const folder = mkdtempSync(join(tmpdir(), "gatebook-sandbox-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const part of ["sandbox", "core"])
      cpSync(new URL(part, DIST), join(folder, "dist", part), { recursive: true });
    writeFileSync(join(folder, "package.json"), '{"type":"module"}');
    expect(runInOwnProcess("1", {}, pathToFileURL(join(folder, "dist/")))).toBe("no-sandbox\nno-sandbox\n");
  });
});

describe("limits", () => {
  const time = {
    limits: { seconds: 0.001 },
    ended: "time",
    says: /steps.*limit of 0.001 s.*sandbox\.seconds in ledger\.yaml/,
  };
  const memory = { limits: { memoryMiB: 16 }, ended: "memory", says: /limit of 16 MiB.*sandbox\.memoryMiB/ };
  const output = { limits: { outputKiB: 1 }, ended: "output", says: /limit of 1 KiB.*sandbox\.outputKiB/ };
  const stack = { limits: {}, ended: "error", says: /stack limit of 1 MiB/ };

  it.each([
    ["for (;;) {}", time],
    [`/(a+)+$/.test("a".repeat(60) + "b")`, time],
    [`try { for (;;) {} } catch {} finally { console.log("fine") }`, time],
    [`(async () => { for (;;) {} })().catch(() => {}); console.log("fine")`, time],
    ["(function again() { Promise.resolve().then(again) })()", time],
    ["throw { toJSON() { for (;;) {} } }", time],
    ["const all = []; for (;;) all.push({})", memory],
    ["const all = []; for (;;) try { all.push({}) } catch {}", memory],
    ["const all = []; for (;;) all.push(new Float64Array(1e4))", memory],
    [`try { new Uint8Array(1e8) } catch {} console.log("fine")`, memory],
    ["new ArrayBuffer(2 ** 31 - 1)", memory],
    [`for (;;) try { console.log("") } catch {}`, output],
    [`console.log("é".repeat(512))`, output],
    [`console.log("x".repeat(1e7))`, output],
    ["(function f() { f() })()", stack],
    [`JSON.parse("[".repeat(1e6))`, stack],
    [`eval("(".repeat(1e6))`, stack],
  ])("ends %s, and the next run works", async (code, { limits, ended, says }) => {
    expect(await run(code, {}, limits)).toMatchObject({ ended, message: expect.stringMatching(says) });
    expect(await run("console.log(1)")).toEqual(printed("1\n"));
  });

  it("ends at the same step on every machine", async () => {
    const loop = (turns) => run(`for (let i = 0; i < ${turns}; i++);`, {}, { seconds: 0.001 });
    expect(await loop(129_000)).toEqual(printed(""));
    expect(await loop(130_000)).toMatchObject({ ended: "time", counted: "steps" });
  });

  it("allows what is within them", async () => {
    const code = `new Uint8Array(5e6); (function f(n) { n && f(n - 1) })(2000); console.log("x".repeat(1023))`;
    expect(await run(code, {}, { memoryMiB: 16, outputKiB: 1 })).toEqual(printed(`${"x".repeat(1023)}\n`));
  });
});
