// `start`, `doctor` and the caps, with the built-in engine and a scripted provider on loopback.

import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { parse } from "yaml";
import { startRunner } from "../../runner/runner-lab.ts";
import { idea, Lab, scratch } from "../../support/lab.ts";
import { type Provider, type Script, startProvider } from "../../support/provider.ts";
import { LIBRARY, OBSERVATIONS, QUESTION, researcher } from "../../support/scripted-researcher.ts";
import { atTerminal } from "../../support/terminal.ts";

const KEY = "made-up-key-0123";

async function providerFor(script: Script) {
  const provider = await startProvider(script);
  onTestFinished(() => provider.close());
  return provider;
}

/** At $3 in and $15 out for a million tokens. */
function dollarsBilled(provider: Provider) {
  const { inputTokens, outputTokens } = provider.billed();
  return (3 * inputTokens + 15 * outputTokens) / 1e6;
}

function emptyFolder() {
  const lab = new Lab();
  lab.env.MODEL_KEY = KEY;
  const [data, library] = ["observations.csv", "library.bib"].map((name) => join(scratch(), name));
  writeFileSync(data, OBSERVATIONS);
  writeFileSync(library, LIBRARY);
  return { lab, question: [QUESTION, "--data", data, "--data", library, "--catalogues", "library"] };
}

const engineFlags = (engine: string, { url }: Provider) => [
  "--engine",
  engine,
  "--model",
  "scripted",
  "--url",
  `${url}/v1`,
  "--env",
  "MODEL_KEY",
  "--price",
  "3,15",
];

describe("start", () => {
  test.each([
    ["anthropic", "anthropic"],
    ["openai-compatible:scripted", "chat"],
    ["google", "google"],
  ])(
    "takes a question to a PDF with one key, through %s",
    async (engine, wire) => {
      const provider = await providerFor(researcher);
      const { lab, question } = emptyFolder();
      const start = ["start", ...question, ...engineFlags(engine, provider), "--minds", "agent", "--budget", "$20"];
      const { status, output } = await lab.startProcess(...start);
      expect(status, output).toBe(0);
      expect(output).toContain(`${provider.url}/v1, with MODEL_KEY, for scripted, at $3.00 in and $15.00 out`);
      expect(output.indexOf("It may cost up to $20.00")).toBeLessThan(output.indexOf("starts"));
      expect(output).toContain("I001 is proposal-ready. Wrote");
      expect(new Set(provider.requests.map((each) => `${each.wire} ${each.key}`))).toEqual(new Set([`${wire} ${KEY}`]));

      const { spend, ideas } = lab.json("status");
      const { inputTokens, outputTokens } = provider.billed();
      expect(spend).toMatchObject({ inputTokens, outputTokens, estimated: false, unpriced: 0, held: 0 });
      for (const dollars of [spend.dollars, spend.dollarsPerReady, ideas[0].spend.dollars])
        expect(dollars).toBeCloseTo(dollarsBilled(provider), 8);
      const paper = spawnSync("pdftotext", [join(lab.dir, "I001.pdf"), "-"], { encoding: "utf8" }).stdout;
      expect(paper).toMatch(/We expect 4500 counts/);
      expect(paper).toContain("Pearson");

      const [calls, head] = [provider.requests.length, lab.git("rev-parse", "HEAD")];
      expect(lab.ok(...start)).toContain("I001 is proposal-ready.");
      expect([provider.requests.length, lab.git("rev-parse", "HEAD")]).toEqual([calls, head]);
      lab.ok("verify");
    },
    400_000,
  );

  test("with no terminal uses no key that its flags do not name, and carries on once they do", async () => {
    const provider = await providerFor(researcher);
    const { lab, question } = emptyFolder();
    lab.env.OPENAI_API_KEY = "another-made-up-key";
    expect(lab.ok("start", ...question)).toContain(
      "nothing was sent or spent. Start again with --engine openai (OPENAI_API_KEY is set)",
    );
    expect(lab.json("status")).toMatchObject({ rules: 2, engines: [], ideas: [{ title: QUESTION, champion: true }] });
    expect(existsSync(join(lab.dir, ".github"))).toBe(false);

    const { output } = await lab.start("start", ...engineFlags("anthropic", provider));
    expect(output).toContain("With one model family the work will stop before its first review.");
    expect(output).toContain("I001 freeze design (R3): owner/scripted landed");
    expect(JSON.stringify(provider.requests)).not.toContain("another-made-up-key");
  });

  test("at a terminal offers the key that it sees, and spends nothing until it is told to", async () => {
    const { lab, question } = emptyFolder();
    lab.env.ANTHROPIC_API_KEY = KEY;
    const answers = {
      "Your handle": "ada",
      "Run shifts with it": "y",
      "check each other": "y",
      "may ever spend": "0",
      "come from": "My bench",
      "Start? [y/N]": "n",
    };
    const shown = await atTerminal(lab, ["start", ...question], answers);
    expect(shown).toContain("ANTHROPIC_API_KEY is set. Run shifts with it?");
    expect(shown).toMatch(/api.anthropic.com\/v1, with ANTHROPIC_API_KEY, for claude\S+, at \$\d/);
    expect(shown).toMatch(/It may cost up to \$0.00.*Nothing was sent or spent/s);
    expect(lab.json("status").engines.map(({ agent }) => agent.split("/")[0])).toEqual(["ada", "ada", "ada"]);
    expect(lab.git("log", "--format=%B")).toContain("is from My bench");
    expect(lab.git("for-each-ref", "refs/gatebook")).toBe("");
  });

  test("takes Ctrl-D at a question for no answer, and for no fault of its own", async () => {
    const { lab, question } = emptyFolder();
    expect(await atTerminal(lab, ["start", ...question], { "Your handle": "\x04" })).toMatch(/not answered.*again/s);
  });

  test("leaves a champion whose blank shift names the milestone that it serves", () => {
    const lab = new Lab();
    lab.ok("start", QUESTION, "--owner", "ada");
    lab.ok("new", "shift", "I001", "R2");
    expect(lab.read(`inbox/${readdirSync(lab.path("inbox")).find((name) => name.includes("r2"))}`)).toMatch(
      /^serves: .*ready/m,
    );
  });

  test("gives an engine's new settings to the further agents that were made of it", () => {
    const lab = new Lab();
    const name = (url: string, ...more: string[]) =>
      lab.run("start", QUESTION, "--engine", "anthropic", "--model", "m", "--url", url, "--env", "UNSET_KEY", ...more);
    name("http://127.0.0.1/old", "--minds", "agent");
    name("http://127.0.0.1/new", "--price", "1,2");
    const settings = { api: "anthropic", model: "m", url: "http://127.0.0.1/new", env: ["UNSET_KEY"] };
    expect(parse(lab.read("ledger.yaml")).engines).toEqual(
      ["m", "m-2", "m-3"].map((name) => ({ agent: `owner/${name}`, ...settings, price: { input: 1, output: 2 } })),
    );
  });

  test.each([
    [["--budget", "1,000"], "--budget takes dollars"],
    [["--data", "absent.csv"], "there is no file absent.csv"],
    [["--data", "."], ". is not a file"],
    [["--data", import.meta.filename, import.meta.filename], "stands where the question goes"],
    [["--data", "http://127.0.0.1/a.csv", "http://127.0.0.1/b.csv"], "b.csv names data"],
    [["--engine", "nobody"], 'there is no preset or provider "nobody"'],
    [["--engine", "ollama"], "ollama has no usual model"],
    [["--model", "m"], "describe one engine"],
    [["--minds", "many"], "--minds takes agent or family"],
  ])("refuses %j before it writes anything", (flags, words) => {
    const lab = new Lab();
    expect(lab.run("start", QUESTION, ...flags)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
    expect(readdirSync(lab.dir)).toEqual([]);
  });
});

function labOn(provider: Provider, running: object, ideas = 1) {
  const lab = Lab.init();
  lab.env.MODEL_KEY = KEY;
  const engine = {
    agent: "ada/claude",
    api: "anthropic",
    model: "scripted",
    url: `${provider.url}/v1`,
    env: ["MODEL_KEY"],
    price: { input: 3, output: 15 },
  };
  const policy = { name: "Lab", owners: ["ada"], conveyor: { seedCap: ideas }, running, engines: [engine] };
  const seeds = Array.from({ length: ideas }, (_, at) => [`inbox/${at}.md`, idea(`Seed ${at + 1}`)]);
  lab.land({ "ledger.yaml": JSON.stringify(policy), ...Object.fromEntries(seeds) });
  return lab;
}

describe("a provider that never stops is cut off under the cap", () => {
  const endless: Script = () => ({ calls: [{ name: "list_files", args: {} }], tokens: { outputTokens: 4000 } });

  function expectUnder(cap: number, lab: Lab, provider: Provider) {
    expect(dollarsBilled(provider)).toBeLessThanOrEqual(cap);
    expect(dollarsBilled(provider)).toBeGreaterThan(cap / 3);
    expect(lab.json("status").spend).toMatchObject({ dollars: expect.closeTo(dollarsBilled(provider), 8), held: 0 });
  }

  test("with 12 workers", async () => {
    const allAtWork = () => vi.waitUntil(() => provider.requests.length >= 12, { timeout: 200_000 });
    const provider = await providerFor((request, index) => allAtWork().then(() => endless(request, index)));
    const lab = labOn(provider, { dollars: 3.1, dollarsPerShift: 0.25 }, 14);
    const { status, output } = await lab.start("run", "--k", "12", "--strict");
    expect(status, output).toBe(1);
    expect(output).toContain("ran out of money with its record unchanged");
    expectUnder(3.1, lab, provider);
  }, 300_000);

  test("with two runners", async () => {
    const provider = await providerFor(endless);
    const lab = labOn(provider, { dollarsPerDay: 1 }, 4);
    const other = lab.clone({ from: lab.publish() });
    other.env.MODEL_KEY = KEY;
    await Promise.all([lab, other].map((each) => each.start("run", "--k", "4")));
    await lab.start("run");
    expectUnder(1, lab, provider);
  });

  test("after a runner is killed, and its leases have run out", async () => {
    let release: () => void;
    const killed = new Promise<void>((done) => {
      release = done;
    });
    const provider = await providerFor((request, index) => killed.then(() => endless(request, index)));
    const lab = labOn(provider, { dollars: 1, dollarsPerShift: 0.45 }, 4);
    const other = lab.clone({ from: lab.publish() });
    const { child, ended } = startRunner(lab, "--k", "4");
    await vi.waitUntil(() => provider.requests.length === 2, { timeout: 100_000 });
    child.kill("SIGKILL");
    await ended;
    release();
    Object.assign(other.env, { MODEL_KEY: KEY, GATEBOOK_NOW: new Date(Date.now() + 5 * 3600_000).toISOString() });
    expect((await other.start("run")).output).toContain("0 cells worked");
    expect(other.ok("status")).toContain("$0.90 more is set aside");
    await lab.start("run");
    expectUnder(1, lab, provider);
  });
});

test("doctor says that it will call, finds a bad key, and counts what the call cost", async () => {
  const provider = await providerFor(({ key }) =>
    key === KEY ? { text: "OK" } : { status: 401, message: `Bad key ${key}` },
  );
  const lab = labOn(provider, {});
  expect(lab.run("doctor", "--offline").output).toContain("It was not started.");
  const guest = lab.clone({ home: scratch() });
  guest.env.MODEL_KEY = KEY;
  await guest.start("doctor");
  expect(provider.requests).toEqual([]);

  lab.env.MODEL_KEY = "a-wrong-key-0123";
  await lab.start("run");
  const refused = await lab.start("doctor");
  expect(refused.output).toContain("Making the smallest call of ada/claude");
  expect(refused.output).toMatch(/missing +engines +ada\/claude gave no answer: its provider refuses its key/);
  expect(refused.output).not.toMatch(/a-wrong-key|thread|poll/i);

  lab.env.MODEL_KEY = KEY;
  const { output } = await lab.start("doctor");
  expect(output).toMatch(/ok +engines +ada\/claude answers/);
  expect(output).toMatch(/ok +sandbox +The runtime python starts/);
  expect(lab.json("status")).toMatchObject({
    engines: [{ state: "ready" }],
    spend: { dollars: expect.closeTo(dollarsBilled(provider), 8) },
  });
  expect(lab.ok("status")).not.toMatch(/thread|poll/i);
});
