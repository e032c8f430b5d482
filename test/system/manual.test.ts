// Every fenced block of the manual is run here, or by the test that ELSEWHERE names. A block that is neither fails.
// Agent CLIs, `gh`, `npm` and the editor are stand-ins. Gitea and a page server on loopback take the place of the web.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { drawDiagram } from "../../tools/publisher/diagram.ts";
import { attack, checkAnchors } from "../support/frozen.ts";
import { type Gitea, startGitea } from "../support/gitea.ts";
import { idea, Lab, record, results, scratch, shift } from "../support/lab.ts";
import { blocksOf, blockWith, PAGES, ROOT, textOf } from "../support/manual.ts";
import { Reader } from "../support/reader.ts";

/** Blocks that something else runs: their page, words in them, what runs them, and the words by which it does. */
const ELSEWHERE = [
  ["README.md", "npm ci && npm start", "test/system/example.test.ts", /"example", "--no-serve"/],
  ["docs/consensus.md", "import { Constrainer }", "test/consensus/library.test.ts", /the manual's program prints/],
  ["docs/consensus.md", "escalated\nmerged", "test/consensus/library.test.ts", /the manual's program prints/],
  ["docs/trial.md", "bench/trial/run.js", "test/system/trial.test.ts", /blockWith\("docs\/trial.md"/],
  ["docs/tutorial.md", "", "test/system/tutorial.test.ts", /blocksOf\("docs\/tutorial.md"\)/],
] as const;

const claimed: [page: string, text: string][] = [];

/** Tests the one block of a page that holds these words. */
function example(page: string, words: string, run: (block: string) => unknown) {
  const path = page === "README" ? "README.md" : `docs/${page}.md`;
  claimed.push(...blocksOf(path).flatMap(({ text }) => (text.includes(words) ? [[path, text]] : [])));
  test(`${path}: ${words}`, () => run(blockWith(path, words)), 240_000);
}

test("every block of the manual has a way to be run", () => {
  for (const [, , file, proof] of ELSEWHERE) expect(textOf(file)).toMatch(proof);
  const runners = [...claimed, ...ELSEWHERE];
  const unrun = PAGES.flatMap(blocksOf).filter(
    ({ page, text }) => !runners.some(([path, words]) => path === page && text.includes(words)),
  );
  expect(unrun.map(({ page, line }) => `${page}:${line}`)).toEqual([]);
});

const TITLE = "Pulsations in M101 ULX-1";
const SCRIPTED = `"${process.execPath}" "${join(ROOT, "test/runner/scripted-engine.js")}" ~/trace work`;
const SHIFT_PY = `import os\nos.system('''${SCRIPTED}''')\n`;

const fenced = (fields: string) => `---\n${fields}---\n`;
const person = (name: string, agent: string, family: string) => record({ name, agents: [{ name: agent, family }] });
const thread = (title: string) => record({ kind: "thread", agent: "ada", title });
const post = (kind: string, agent: string, role: string, fields: object) =>
  record(
    { kind, agent, thread: "T001", role, replyTo: "T001", ...fields },
    `The reasons of ${agent} for this ${kind}.\n`,
  );
const conjecture = (title: string) =>
  post("hypothesis", "ada/claude", "proposer", { title, scope: "full", type: "conjecture" }) + title;
const withPolicy = (lab: Lab, policy: string) => ({ "ledger.yaml": `${lab.read("ledger.yaml")}\n${policy}\n` });

function withAgents(reader: Reader) {
  for (const name of ["claude", "codex", "gemini"]) reader.install(name, `[ "$1" = sandbox ] || exec ${SCRIPTED}`);
  return reader;
}

// Made once and copied: ada's three agents with bo and cy, and then with a frozen idea I001 and a thread T001 as well.
let [empty, busy]: Reader[] = [];
beforeAll(() => {
  empty = new Reader();
  const agents = ["claude:anthropic", "codex:openai", "gemini:google", "script:scripted"];
  const flags = ["--email", "ada@example.org", "--no-workflows", ...agents.flatMap((agent) => ["--agent", agent])];
  empty.env.VERIFIER_KEY = empty.json("init", "--owner", "ada", ...flags).key;
  empty.land({ "people/bo.md": person("Bo", "codex", "openai"), "people/cy.md": person("Cy", "gemini", "google") });
  busy = new Reader(empty);
  busy.land({
    "inbox/1.md": idea(TITLE),
    "inbox/2.md": shift("ada/claude", "1.md", "M0"),
    "inbox/3.md": shift("ada/claude", "1.md", "R2"),
    "inbox/4.md": shift("ada/claude", "1.md", "R3"),
    "inbox/5.md": thread("Which of these are prime?"),
    "evidence/I001/counts.csv": "2\n4\n",
    "evidence/I001/curve.qdp": "3\n10\n",
    "evidence/I001/config.txt": "token = not-a-real-one\n",
  });
});

describe("first steps", () => {
  example("dashboard", "gatebook site", async (block) => {
    const lab = new Reader(busy);
    expect((await lab.browse(block)).page).toContain(TITLE);
    expect(readFileSync(join(lab.dir, "public/index.html"), "utf8")).toContain('href="/lab/ideas/I001/"');
  });

  example("records", "kind: idea", (block) => {
    const lab = new Reader(empty);
    expect(lab.land({ "inbox/idea.md": block }).ids).toEqual(["I001"]);
    expect(lab.read("ideas/I001/idea.md")).toBe(block);
  });

  example("submissions", "gatebook init", async (block) => {
    const printed = await new Reader().sh(block);
    const promised = block.match(/(?<=# )(ledger\/inbox\/|working tree).*/g);
    expect(promised).toHaveLength(2);
    for (const line of promised) expect(printed).toContain(line);
  });

  example("submissions", '"submissions"', (block) => {
    const shown = JSON.parse(block.replaceAll(/^\/\/.*/gm, ""), (_, value) =>
      value === "…" ? expect.any(String) : value,
    );
    const lab = new Reader(busy).write({
      "inbox/a.md": fenced("kind: act\nagent: ada\nidea: I099\nact: park\nreason: No time\n"),
    });
    for (const command of ["check", "reduce"])
      expect(lab.json(command)).toEqual({ ...shown, size: lab.entries().length });
  });

  example("submissions", "openLedger", async (block) => {
    const lab = new Reader(empty);
    lab.branch("bo/idea", { "inbox/idea.md": idea(TITLE, "bo") });
    const size = lab.entries().length;
    const printed = await lab.node(`${block}console.log(state.size, entries.length, dryRun.size, ok)`);
    expect([printed, lab.titles()]).toEqual([`${size} ${size} ${size} true\n`, [TITLE]]);
  });

  example("architecture", "flowchart", async (block) => {
    expect(Buffer.from((await drawDiagram(block)).src.split(",")[1], "base64").toString()).toContain("decide");
  });
});

describe("the conveyor", () => {
  const CURVE = Array.from({ length: 150 }, (_, day) => `${day},${0.05 + 0.02 * Math.sin((2 * Math.PI * day) / 39)}\n`);
  const ROWS =
    'readInput("evidence/I001/curve.csv").trim().split("\\n").slice(1).map((line) => line.split(",").map(Number))';
  // `rows` is a name that makes the code one family's own.
  const mean = (rows: string) =>
    `const ${rows} = ${ROWS};\nconst mean = ${rows}.reduce((sum, [, rate]) => sum + rate, 0) / ${rows}.length;\n`;
  const meanCode = (rows: string) => `${mean(rows)}console.log({ mean });`;
  const periodCode = (rows: string) => `${mean(rows)}
const sum = (term) => ${rows}.reduce((total, [time, rate]) => total + term(time, rate - mean), 0);
const powers = Array.from({ length: 200 }, (_, step) => {
  const w = 2 * Math.PI * (1 / 60 + step / 199 / 30);
  const shift = Math.atan2(sum((t) => Math.sin(2 * w * t)), sum((t) => Math.cos(2 * w * t))) / 2;
  const part = (wave) => sum((t, y) => y * wave(w * t - shift)) ** 2 / sum((t) => wave(w * t - shift) ** 2);
  return (part(Math.cos) + part(Math.sin)) / 2;
});
console.log({ peak: Math.max(...powers) / (sum((_, y) => y * y) / (${rows}.length - 1)) });`;

  // One story, in the order of its blocks.
  let lab: Reader;
  beforeAll(() => {
    lab = new Reader();
    lab.ok("init", "--rules", "2", "--owner", "ada", "--no-workflows", "--agent", "claude:anthropic");
    lab.land({
      ...withPolicy(lab, "gates: [soundness, { name: feasibility, afterPromotion: true }]\nallowedHosts: [127.0.0.1]"),
      "people/bo.md": person("Bo", "codex", "openai"),
      "people/cy.md": person("Cy", "gemini", "google"),
    });
    lab.land({ "inbox/1.md": idea(TITLE), "inbox/2.md": shift("ada/claude", "1.md", "R2") });
  });

  example("tests", "gatebook add", async (block) => {
    expect(await lab.put({ "curve.csv": `Time,Rate\n${CURVE.join("")}` }).sh(block)).toContain("landed as E001");
  });

  example("tests", "kind: source", async (block) => {
    const server = createServer((_, reply) => reply.end("ks\n30\n")).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => void server.close());
    lab.write({ "inbox/a.md": fenced(block.replace(/https:\/\/[^/]+/, `http://127.0.0.1:${server.address().port}`)) });
    await lab.sh("gatebook reduce");
    expect(lab.read("evidence/I001/pointings.csv")).toBe("ks\n30\n");
  });

  example("tests", "results:", (block) => {
    const { diagnostics, news } = lab.land({
      "ideas/I001/idea.md": `${lab.read("ideas/I001/idea.md")}\nThe design.\n`,
      "evidence/I001/period.js": periodCode("first"),
      "inbox/a.md": shift("ada/claude", "I001", "R3", parse(block)),
    });
    expect([diagnostics, news]).toEqual([[], expect.stringContaining('"period" is met')]);
  });

  example("conveyor", "role: R4", (block) => {
    const code = {
      "evidence/I001/period-codex.js": periodCode("second"),
      "evidence/I001/mean-codex.js": meanCode("second"),
    };
    expect(lab.land({ ...code, "inbox/a.md": fenced(block) }).diagnostics).toEqual([]);
    expect(lab.json("status").ideas[0].openFatal).toEqual(["F001"]);
  });

  example("conveyor", "role: R5", (block) => {
    lab.land({ "evidence/I001/mean-gemini.js": meanCode("third"), "inbox/b.md": fenced(block) });
    expect(lab.json("status").ideas).toMatchObject([
      { lifecycle: "parked", gates: { soundness: "passed", feasibility: "failed" } },
    ]);
  });

  example("rules-1", "gatebook upgrade", async (block) => {
    const old = new Reader(busy);
    expect(await old.sh(block)).toMatch(/I001: unfrozen.*Nothing was changed.*landed/s);
    expect(old.read("roles/R4-lite.md")).toContain("recompute");
  });

  example("conveyor", "gatebook new shift", async (block) => {
    const lab = new Reader(busy).willType(shift("bo/codex", "I001", "R4"));
    expect(await lab.sh(block)).toContain("landed as S004");
  });

  example("steering", "gatebook today", async (block) => {
    const lab = new Reader(busy);
    lab.land({ "inbox/a.md": shift("bo/codex", "I001", "L", { asks: ["Are the 2019 curves public?"] }) });
    expect(await lab.sh(`${block}gatebook show I001`)).toMatch(
      /gatebook answer Q001.*I001 \(parked\).*public now.*Prefer XMM/s,
    );
  });

  example("planning", "$ gatebook plan", async (block) => {
    const lab = withAgents(new Reader(empty));
    const policy = withPolicy(lab, "engines: [{ agent: ada/claude, preset: claude }]");
    lab.land({ ...policy, "inbox/1.md": idea("One"), "inbox/2.md": idea("Two") });
    const [, command, shown] = /^\$ (.*?)\n(.*)$/s.exec(block);
    expect(await lab.sh(command)).toBe(shown);
  });

  example("planning", "kind: champion", (block) => {
    const lab = new Reader(busy);
    lab.land({ "inbox/champion.md": block });
    expect(lab.ok("status")).toMatch(/I001 +First draft +2027-08-15/);
  });

  example("simulation", "gatebook simulate", async (block) => {
    const printed = await new Reader(busy).sh(block);
    expect(printed.match(/planner +baseline +instant baseline/gi)).toHaveLength(block.trim().split("\n").length);
  });
});

describe("anchors", () => {
  const PERIOD = `import json, sys
first, last = map(int, open(sys.argv[1]))
print(json.dumps({"period": last - first}))\n`;
  const period = { kind: "recompute", code: "evidence/I001/period.py", inputs: ["evidence/I001/curve.qdp"] };

  /** A lab whose allowed host serves this text, and the block with its address changed to that host's. */
  async function onLoopback(block: string, text: string) {
    const server = createServer((_, reply) => reply.end(text)).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => void server.close());
    const lab = new Reader(busy);
    lab.land(withPolicy(lab, "allowedHosts: [127.0.0.1]"));
    return { lab, fields: parse(block.replace(/https:\/\/[^/]+/, `http://127.0.0.1:${server.address().port}`)) };
  }

  example("anchors", "gatebook replay", async (block) => {
    const lab = new Reader(busy).write({ [period.code]: PERIOD, "inbox/0001-i001-r4.md": attack(period) });
    expect(await lab.sh(block)).toContain("period: 7");
    expect(lab.land({})).toMatchObject({ ids: expect.arrayContaining(["S004"]), diagnostics: [] });
  });

  example("anchors", "runtimes:", async (block) => {
    const [lab, folder] = [new Reader(busy), scratch()];
    chmodSync(folder, 0o755);
    execFileSync("/usr/bin/python3", ["-m", "venv", "--without-pip", folder]);
    lab.env.GATEBOOK_RUNTIME_ASTRO = folder;
    lab.land({ ...withPolicy(lab, block), "evidence/astro.lock": "# no packages\n", [period.code]: PERIOD });
    const anchor = { ...period, runtime: "astro", expect: { period: 7 } };
    expect(await checkAnchors(lab, [anchor])).toEqual({ result: "landed", said: [] });
  });

  example("anchors", "zenodo.org", async (block) => {
    // The block's digests are those of "test" and "foo".
    const { lab, fields } = await onLoopback(block, "test");
    await lab.put({ "counts.fits": "foo" }).sh("gatebook cache counts.fits");
    const code = 'import json, sys\nprint(json.dumps({"read": "".join(open(path).read() for path in sys.argv[1:])}))\n';
    const anchor = { ...period, ...fields, expect: { read: "testfoo" } };
    expect(await checkAnchors(lab, [anchor], { [period.code]: code })).toEqual({ result: "landed", said: [] });
  });

  example("anchors", "kind: refetch", async (block) => {
    const { lab, fields } = await onLoopback(block, "<p>These are the <i>exact</i>\nwords.</p>");
    expect(await checkAnchors(lab, [fields.anchor])).toEqual({ result: "landed", said: [] });
  });
});

describe("the referee", () => {
  example("referee", "gatebook new thread", async (block) => {
    const printed = await new Reader(empty).willType(conjecture("It is")).sh(block);
    expect(printed).toMatch(/proposer.*landed as P001.*P001 \(open/s);
  });

  example("referee", "gatebook vote", async (block) => {
    const lab = new Reader(busy);
    lab.land({ "inbox/a.md": conjecture("8191 is") });
    const support = { claim: "P001", replyTo: "P001", stance: "supports", sources: ["10.1000/182"] };
    lab.land({ "inbox/b.md": post("evidence", "cy/gemini", "refuter", support) });
    await lab.sh(block);
    expect(lab.entries().filter(({ kind }) => kind === "ballot")).toMatchObject([{ by: { agent: "bo/codex" } }]);
  });

  async function withCanaries(plan: string, commit: string) {
    const lab = new Reader(busy).put({ "../plan.yaml": plan });
    return { lab, printed: await lab.sh(commit) };
  }
  const inReferee = (words: string) => blockWith("docs/referee.md", words);

  example("referee", "truth: false", async (block) => {
    const { lab } = await withCanaries(block, inReferee("canary commit"));
    expect(parse(readFileSync(join(lab.home, "plan.yaml"), "utf8"))).toEqual({
      ...parse(block),
      salt: expect.any(String),
    });
  });

  example("referee", "canary commit", async (block) => {
    const { lab, printed } = await withCanaries(inReferee("truth: false"), block);
    expect(printed).toContain("landed as A001");
    expect(lab.read("log/000000.jsonl")).not.toContain("2047 is prime");
  });

  example("referee", "canary reveal", async (block) => {
    const plan = inReferee("truth: false");
    const { lab } = await withCanaries(plan, inReferee("canary commit"));
    lab.land(Object.fromEntries(parse(plan).claims.map(({ title }) => [`inbox/${title}.md`, conjecture(title)])));
    await lab.sh(block);
    expect(lab.json("status").canaries).toMatchObject([{ rates: { caught: { of: 1 }, falseAlarms: { of: 1 } } }]);
  });

  example("referee", "--record", async (block) => {
    const lab = new Reader(busy);
    lab.env.VERIFIER_KEY = empty.env.VERIFIER_KEY;
    expect(await lab.sh(block)).toContain("T001");
  });
});

describe("consensus", () => {
  const inConsensus = (words: string) => blockWith("docs/consensus.md", words);
  const TABLE = { "evidence/galaxies.csv": "name,kpc\nM101,6400\n" };

  example("consensus", "gatebook new signal", async (block) => {
    const lab = new Reader();
    await lab.sh(block);
    expect(lab.read("inbox/0001-signal-m101-distance.md")).toContain('subject: "M101 distance"');
  });

  example("consensus", "kind: signal", (block) => {
    const lab = new Reader(empty);
    lab.land({ ...TABLE, "inbox/a.md": block });
    expect(lab.json("status").decisions).toMatchObject({ escalated: 1 });
  });

  example("consensus", "x-baseline", (block) => {
    expect(new Reader(empty).land({ "facts/galaxy@1.yaml": block }).diagnostics).toEqual([]);
  });

  example("consensus", "minSources", (block) => {
    const lab = new Reader(empty);
    const colour = (name: string) => `required: [${name}]\nproperties: { ${name}: { x-fact: { type: color } } }\n`;
    lab.land({ "facts/paint@1.yaml": colour("colour"), "facts/pixel@1.yaml": colour("hex") });
    expect(lab.land(withPolicy(lab, block)).diagnostics).toEqual([]);
    const [before, after] = lab.entries().flatMap(({ kind, data }) => (kind === "policy" ? data.consensus : []));
    expect(Object.entries(parse(block).consensus).slice(0, 6)).toEqual(
      ["families", "agreement", "minScore", "minSources", "floor", "budget"].map((key) => [key, before[key]]),
    );
    expect(after.mappings).toHaveLength(1);
  });

  example("consensus", "kind: outcome", (block) => {
    const [lab, signal] = [new Reader(empty), inConsensus("kind: signal")];
    lab.land({ ...TABLE, "inbox/a.md": signal });
    lab.land({ "inbox/b.md": signal.replace("ada/claude", "bo/codex") });
    const check = 'console.log({ error: Number(readInput("evidence/result.csv")) })';
    const files = { "evidence/check.js": check, "evidence/result.csv": "0.02", "inbox/c.md": block };
    expect(lab.land(files)).toMatchObject({ ids: ["O001"], diagnostics: [] });
  });

  example("consensus", "embedders:", (block) => {
    const lab = new Reader(empty);
    expect(lab.land(withPolicy(lab, block)).diagnostics).toEqual([]);
  });
});

describe("the log", () => {
  example("log", "--since", async (block) => {
    const lab = new Reader(busy).put({ "saved-checkpoint": empty.read("log/checkpoint") });
    lab.env.VERIFIER_KEY = empty.env.VERIFIER_KEY;
    expect(await lab.sh(block)).toContain(`${lab.entries().length} entries`);
  });

  example("log", "gatebook redact", async (block) => {
    const lab = new Reader(busy);
    await lab.sh(block);
    expect([lab.has("evidence/I001/config.txt"), lab.json("verify").ok]).toEqual([false, true]);
  });
});

describe("references", () => {
  const FRET =
    "Single-molecule FRET studies on alpha-synuclein oligomerization of Parkinson's disease genetically related mutants";
  const BIB = "@article{alston2021, title = {X-ray pulsation in NGC 3621 and others}, doi = {10.1038/srep16696}}\n";
  const inReferences = (words: string) => blockWith("docs/references.md", words);

  function withPolicyOf(policy: string) {
    const lab = new Reader();
    const agents = ["--agent", "claude:anthropic", "--agent", "codex:openai"];
    lab.ok("init", "--rules", "2", "--owner", "ada", "--no-workflows", ...agents);
    lab.land(withPolicy(lab, policy));
    return lab;
  }

  async function afterSearch(tests: string) {
    const lab = withPolicyOf("gates: [novelty]\ncatalogues: [library]").put({ "library.bib": BIB });
    await lab.sh(inReferences("gatebook add"));
    lab.land({ "inbox/1.md": idea(TITLE), "inbox/2.md": shift("ada/claude", "1.md", "R2") });
    lab.land({
      "ideas/I001/idea.md": `${lab.read("ideas/I001/idea.md")}\nThe design.\n`,
      "inbox/a.md": shift("ada/claude", "I001", "R3", parse(tests)),
    });
    return lab;
  }

  example("references", "gatebook add", async (block) => {
    const lab = withPolicyOf("").put({ "library.bib": BIB });
    await lab.sh(block);
    expect(lab.read("library/library.json")).toContain("alston2021");
  });

  example("references", "kind: reference", async (block) => {
    const work = JSON.stringify({ message: { DOI: "10.1038/srep16696", title: [FRET] } });
    const server = createServer((_, reply) => reply.end(work)).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => void server.close());
    const mirror = `{ name: crossref, url: "http://127.0.0.1:${server.address().port}" }`;
    const lab = withPolicyOf(`allowedHosts: [127.0.0.1]\ncatalogues: [${mirror}]`);
    expect(await lab.write({ "inbox/a.md": fenced(block) }).sh("gatebook reduce")).toContain("landed as W001");
  });

  example("references", "finds:", async (block) => {
    expect((await afterSearch(block)).ok("show", "I001")).toContain("the search returns @alston2021");
  });

  example("references", "verdicts:", async (block) => {
    const lab = await afterSearch(inReferences("finds:"));
    expect(lab.land({ "inbox/a.md": shift("ada/codex", "I001", "L", parse(block)) }).news).toContain("passed");
  });
});

describe("figures", () => {
  example("figures", "figures:", async (block) => {
    const lab = new Reader();
    lab.ok("init", "--rules", "2", "--owner", "ada", "--no-workflows", "--agent", "claude:anthropic");
    lab.write({
      "evidence/curve.csv": "0.2",
      "evidence/I001/power-curve.js":
        'console.log({ rows: [{ exposure: 10, power: +readInput("evidence/curve.csv") }] })',
      "inbox/a.md": shift("ada/claude", "I001", "R7", parse(block)),
    });
    expect(await lab.sh("gatebook replay ledger/inbox/a.md")).toContain("the figure power has 1 row");
  });
});

describe("import and export", () => {
  example("import-export", "gatebook import", async (block) => {
    const lab = new Reader(empty).put({ "../my-vault/a.md": "# A note\n", "targets.csv": "Band,Target\nsoft,M83\n" });
    await lab.sh(`${block}gatebook reduce`);
    expect(lab.titles().sort()).toEqual(["A note", "M83"]);
  });

  example("import-export", "#let template", (block) => {
    const folder = scratch();
    writeFileSync(join(folder, "call.typ"), block);
    new Lab(ROOT).ok("export", "I001", "--out", join(folder, "a.pdf"), "--template", join(folder, "call.typ"));
    expect(String(execFileSync("pdftotext", [join(folder, "a.pdf"), "-"]))).toContain("Cycle 26");
  });

  example("import-export", "gatebook export", async (block) => {
    const lab = new Reader();
    cpSync(join(ROOT, "ledger"), lab.path(""), { recursive: true });
    lab.git("init", "--quiet", "--initial-branch=main");
    lab.commit("Copy the example");
    const printed = await lab.sh(`${block}pdftotext proposal.pdf -\ncat matrix.csv`);
    expect(printed).toMatch(/^# Does booking.*\nDoes booking.*\nI001,/s);
  });
});

describe("agents", () => {
  const shiftsOf = (lab: Lab) =>
    lab.entries().flatMap(({ kind, by, data }) => (kind === "shift" ? `${data.role} ${by.agent}` : []));

  for (const page of ["README", "start"]) {
    example(page, "gatebook start", async (block) => {
      const lab = new Reader().put({ "observations.csv": "source,counts\nULX-1,12\n" });
      expect(await lab.sh(block)).toContain("No engine was chosen, so nothing was sent or spent.");
      expect(lab.json("status")).toMatchObject({ ideas: [{ champion: true }], spend: { caps: { dollars: 20 } } });
    });
  }

  example("paying", "dollarsPerDay", (block) => {
    const lab = new Reader(empty);
    lab.land(withPolicy(lab, block));
    expect(lab.ok("status")).toContain("Spend: $0.00 of $20.00 in all, and $0.00 of $5.00 today.");
  });

  example("running", "gatebook doctor", async (block) => {
    const lab = withAgents(new Reader());
    await lab.sh(block.replace("gatebook doctor", "gatebook doctor --offline"));
    // The script writes no tests, so it gets no further than the hypothesis.
    expect(shiftsOf(lab)).toEqual(expect.arrayContaining(["M0 ada/claude", "R2 ada/claude"]));
  });

  example("running", "engines:", async (block) => {
    const lab = new Reader(empty).install("claude", "exit 75").put({ "agents/shift.py": SHIFT_PY });
    lab.land({ ...withPolicy(lab, block), "inbox/1.md": idea(TITLE) });
    await lab.sh("gatebook run --only I001,M0");
    expect(shiftsOf(lab)).toEqual(["M0 ada/script"]);
  });

  example("running", "gatebook pack", async (block) => {
    const lab = new Reader(busy);
    expect(await lab.sh(block)).toContain(TITLE);
    expect(readFileSync(join(lab.home, "try/PACK.md"), "utf8")).toContain(TITLE);
    expect(lab.run("reduce", "--from", "../try").stderr).toContain("has not been filled in");
  });

  example("running", "import { run }", async (block) => {
    const lab = withAgents(new Reader(empty));
    lab.land({
      ...withPolicy(lab, "engines: [{ agent: ada/claude, preset: claude, roles: [R2] }]"),
      "inbox/1.md": idea(TITLE),
    });
    expect(await lab.node(`${block}console.log(cells.length, ended)`)).toMatch(
      /^planned\nstarted\n.*finished\n.*1 \w/s,
    );
    expect(shiftsOf(lab)).toEqual(["R2 ada/claude"]);
  });

  example("engine", "engines:", (block) => {
    const lab = new Reader(empty);
    lab.land({ ...withPolicy(lab, block), "inbox/1.md": idea(TITLE) });
    expect(lab.json("plan").cells[0].agent).toMatch(/^ada\/(claude|codex|script)$/);
  });

  example("agents", " mcp ", async (block) => {
    const [{ env, home }, client] = [new Reader(busy), new Client({ name: "reader", version: "1" })];
    await client.connect(new StdioClientTransport({ command: "bash", args: ["--norc", "-c", block], cwd: home, env }));
    onTestFinished(() => client.close());
    expect((await client.callTool({ name: "status", arguments: {} })).content[0].text).toContain(TITLE);
    const described = textOf("docs/agents.md")
      .match(/^\| `(?!gatebook).*?\|/gm)
      .join()
      .match(/\w+/g);
    expect((await client.listTools()).tools.map(({ name }) => name).sort()).toEqual(described.sort());
  });

  example("github", "case $1", async (block) => {
    const lab = new Reader().install("npm", 'echo "$@"');
    expect(await lab.sh(block, "ada-codex")).toMatch(/^install --global @openai\/codex@[\d.]+\n$/);
  });
});

// One story, in the order of its blocks: ada publishes a lab, and bo joins it and works in it.
describe("on a forge", () => {
  let gitea: Gitea;
  let [ada, bo, host]: Reader[] = [];
  const onGitea = (block: string) => block.replaceAll("https://github.com", gitea.url);

  /** A reader who is signed in to git and to a stand-in for `gh`, and who then works in the folder `lab`. */
  function signedIn(login: string) {
    const reader = new Reader();
    gitea.signIn(reader, gitea.users[login]);
    const { GITHUB_TOKEN: token } = reader.env;
    reader.env.GITHUB_TOKEN = undefined;
    return reader.install(
      "gh",
      `exec "${process.execPath}" "${join(ROOT, "test/system/stand-ins/gh.js")}" ${token} "$@"`,
    );
  }
  const inLab = (reader: Reader, login: string) =>
    gitea.signIn(new Lab(join(reader.dir, "lab"), reader.home), gitea.users[login]);
  const asGuest = (block: string) => bo.sh(`export GH_TOKEN=$(gh auth token)\ncd lab\n${block}`);

  beforeAll(async () => {
    gitea = await startGitea(["ada", "bo"]);
    [ada, bo] = [signedIn("ada"), signedIn("bo")];
  });
  afterAll(() => gitea?.stop());

  example("github", "gh repo create", async (block) => {
    ada.env.VERIFIER_KEY = /Verifier key.*\n +(\S+)/.exec(await ada.sh(block))[1];
    host = inLab(ada, "ada");
    expect(host.read("people/ada.md")).toContain(`github: ${gitea.users.ada.id}`);
    expect(host.git("ls-tree", "-r", "--name-only", "origin/main")).toContain(".github/workflows/gatebook-write.yml");
  });

  example("github", "gatebook verify", async (block) => {
    expect(await ada.sh(onGitea(block))).toContain(`${host.entries().length} entries`);
  });

  example("github", "deploy-key", async (block) => {
    await ada.sh(`cd lab\n${block}`);
    const [{ key, read_only }] = await gitea.api(gitea.users.ada, "GET", "/repos/ada/lab/keys");
    const stored = await ada.sh("ssh-keygen -y -f ~/gatebook-ledger.GATEBOOK_DEPLOY_KEY");
    expect([key.split(" ")[1], read_only]).toEqual([stored.split(" ")[1], false]);
    expect(host.git("status", "--porcelain")).toBe("");
  });

  example("guests", "gatebook join", async (block) => {
    await bo.sh(onGitea(block));
    const { head } = await gitea.api(gitea.users.ada, "GET", "/repos/ada/lab/pulls/1");
    expect(results(host.json("reduce", "--pulls", "--admit", head.sha))).toEqual([expect.stringMatching(/^landed/)]);
    expect(host.read("people/bo.md")).toContain("family: anthropic");
  });

  example("guests", "git pull", async (block) => {
    bo.willType(idea(TITLE, "bo"));
    await asGuest(block);
    expect(results(host.json("reduce", "--pulls"))).toEqual(["landed I001"]);
  });

  example("guests", "gatebook wait", async (block) => {
    host.land({ "inbox/t.md": thread("Is 8191 prime?") });
    const claim = { title: "It is", scope: "full", type: "derivation" };
    host.land({ "inbox/a.md": `${post("hypothesis", "ada", "proposer", claim)}\n1. No prime up to 90 divides it.\n` });
    const evidence = { claim: "P001", replyTo: "P001", stance: "supports", sources: ["10.1000/182"] };
    bo.willType(post("evidence", "bo/claude", "verifier", evidence));
    await asGuest(block);
    expect(results(host.json("reduce", "--pulls"))).toEqual(["landed P002"]);
  });

  example("guests", "engines:", async (block) => {
    host.land({
      "people/bo.md": host.read("people/bo.md").replace("agents:\n", "$&  - { name: script, family: scripted }\n"),
    });
    bo.install("claude", "exit 75").put({
      "../config/gatebook/engines.yaml": block,
      "../config/gatebook/shift.py": SHIFT_PY,
    });
    await asGuest("gatebook run --submit --only I001,M0");
    expect(results(host.json("reduce", "--pulls"))).toEqual(["landed S001"]);
  });
});
