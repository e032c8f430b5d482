import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { Lab, record, scratch } from "../support/lab.ts";
import { Site } from "../support/site.ts";

const AGENTS = ["claude:anthropic", "codex:openai", "gemini:google", "grok:xai"];

function soloLab() {
  const lab = new Lab();
  lab.env.GATEBOOK_NOW = "2026-07-01 09:00";
  lab.ok("init", "--owner", "ada", "--solo", ...AGENTS.flatMap((agent) => ["--agent", agent]));
  lab.ok("new", "thread", "Is it so?");
  lab.ok("reduce");
  return lab;
}

function post(lab, agent, kind, fields, body = `What ${agent} has to say.\n`) {
  const { role } = lab.json("turn", "t1", "--as", agent);
  return lab.land({ "inbox/post.md": record({ kind, agent, thread: "T001", role, ...fields }, body) });
}

const conjecture = (title) => ({ replyTo: "T001", title, scope: "full", type: "conjecture" });

describe("a blind poll in a solo lab", () => {
  let lab: Lab;
  let printed = "";

  beforeAll(() => {
    lab = soloLab();
    post(lab, "ada/claude", "hypothesis", conjecture("It is so"));
    post(lab, "ada/codex", "evidence", { replyTo: "P001", claim: "P001", stance: "supports", sources: ["10.1000/1"] });
    const votes = Object.entries({ codex: "yes", gemini: "no", grok: "yes" });
    printed = [
      ...votes.map(([name, vote]) => lab.ok("vote", "v1", vote, "--as", `ada/${name}`)),
      ...[
        ["check"],
        ["reduce"],
        ["status"],
        ["why", "V001"],
        ["show", "V001"],
        ["show", "P003"],
        ["show", "T001", "--record"],
        ["turn", "T001", "--as", "ada/grok"],
        ["verify", "--replay"],
      ].map((command) => lab.ok(...command, ...(command[0] === "reduce" ? [] : ["--json"]))),
    ].join("\n");
  });

  const everything = () =>
    String(execFileSync("git", ["cat-file", "--batch-all-objects", "--batch"], { cwd: lab.dir, maxBuffer: 2 ** 28 }));

  function published() {
    const site = new Site(lab);
    const textOf = (files) => files.map((file) => site.read(file).replace(/<[^>]*>/g, "")).join("\n");
    const files = site.files().filter((file) => !file.startsWith("assets/"));
    return { all: textOf(files), index: textOf(files.filter((file) => file.startsWith("pagefind/"))) };
  }

  test("tells no vote in git, in any output or on the dashboard until it closes, and then publishes them all", () => {
    const siteWhileOpen = published();
    const whileOpen = everything() + printed + siteWhileOpen.all;
    const ballots = ["P003", "P004", "P005"].map((id) => lab.read(`threads/T001/posts/${id}.md`));
    expect(lab.json("status").threads[0].polls).toMatchObject([{ id: "V001", about: "P001", state: "open" }]);
    expect(new Set(ballots.map((text) => /^sealed: .*/m.exec(text)[0].length)).size).toBe(1);

    // Ada herself has not voted, so only the clock closes it. A rotation in between loses no ballot.
    lab.ok("rotate");
    lab.env.GATEBOOK_NOW = "2026-07-04 09:00";
    expect(lab.ok("check")).not.toContain("carried");
    expect(lab.ok("reduce")).toContain("V001 is carried, with 60% in favour");
    const [{ claims, polls }] = lab.json("status").threads;
    expect(claims).toMatchObject([{ id: "P001", status: "adopted", onePerson: true }]);
    const openings = Object.values(polls[0].openings);
    expect(openings.map(({ vote }) => vote)).toEqual(["yes", "no", "yes"]);

    const tellsAVote = /"vote": ?"(yes|no)"|^vote: /m;
    expect(everything()).toMatch(tellsAVote);
    expect(whileOpen).not.toMatch(tellsAVote);
    const showsAVote = /ada\/\w+: (yes|no)\b|in favour/;
    expect(published().index).toMatch(showsAVote);
    expect(siteWhileOpen.index).toContain("ada/gemini: sealed");
    expect(siteWhileOpen.all).not.toMatch(showsAVote);
    expect(siteWhileOpen.all.replaceAll("\\", "")).not.toMatch(tellsAVote);
    for (const { salt } of openings) expect(whileOpen).not.toContain(salt);
    lab.ok("verify", "--replay");
  });

  describe("its signed record, checked with no ledger at hand", () => {
    const elsewhere = new Lab();
    const verify = (change, ...flags) => {
      const thread = JSON.parse(lab.ok("show", "T001", "--record"));
      change(thread);
      writeFileSync(join(elsewhere.dir, "T001.json"), JSON.stringify(thread));
      return elsewhere.run("verify", "T001.json", ...flags);
    };
    const indexOf = ({ entries }, id) => entries.findIndex(({ line }) => JSON.parse(line).id === id);

    test("verifies, under the first key too", () => {
      const { status, stdout } = verify(() => {}, "--key", lab.entries()[0].data.key);
      expect([status, stdout.split(":")[0]]).toEqual([0, "T001 verifies"]);
      expect(verify(() => {}, "--key", "another").status).toBe(1);
    });

    test.each([
      ["the text of P002 (entry", (thread) => (thread.files["threads/T001/posts/P002.md"] += "More.")],
      [
        "P002 (entry",
        (thread) =>
          (thread.entries[indexOf(thread, "P002")].line = thread.entries[indexOf(thread, "P002")].line.replace(
            "supports",
            "context",
          )),
      ],
      ["something was removed between P003", (thread) => thread.entries.splice(indexOf(thread, "P004"), 1)],
      [
        "it was cut from the end, after P004",
        (thread) => thread.entries.splice(indexOf(thread, "P005")) && delete thread.files["threads/T001/posts/P005.md"],
      ],
      ["it is malformed", (thread) => delete thread.entries],
    ])("fails, and says: %s", (said, change) => {
      expect(verify(change)).toMatchObject({ status: 1, stdout: expect.stringContaining(`does not verify: ${said}`) });
    });
  });

  test("a changed head fails verify, and a commit of one is undone", () => {
    const head = lab.read("threads/T001/head");
    lab.write({ "threads/T001/head": head.replace("\nT001\n", "\nT002\n") });
    expect(lab.run("verify")).toMatchObject({ status: 1, stdout: expect.stringContaining("ledger/threads/T001/head") });
    lab.commit("Edit the head");
    lab.run("reduce");
    expect(lab.read("threads/T001/head")).toBe(head);
  });
});

test("wait blocks until a reply wakes the agent, and its next turn spends that cause", async () => {
  const lab = soloLab();
  post(lab, "ada/claude", "hypothesis", conjecture("It is so"));
  expect(lab.run("wait", "--as", "ada/claude", "--timeout", "0").status).toBe(1);
  const waiting = lab.start("wait", "T001", "--as", "ada/claude", "--timeout", "100");
  post(lab, "ada/codex", "question", { replyTo: "P001", to: "ada/claude" });
  expect(await waiting).toEqual({ status: 0, output: "T001: P002 is addressed to it\n" });
  lab.land({
    "inbox/a.md": record({ kind: "meta", agent: "ada/claude", thread: "T001", replyTo: "P002" }, "Because.\n"),
  });
  expect(lab.run("wait", "--as", "ada/claude", "--timeout", "0").status).toBe(1);
});

test("canaries are committed to, fall overdue, and are revealed from the salted file", () => {
  const lab = soloLab();
  const plan = join(scratch(), "plan.yaml");
  writeFileSync(plan, "caught: flagged\r\nclaims:\r\n  - { agent: ada/claude, title: 91 is prime, truth: false }\r\n");
  lab.ok("canary", "commit", plan, "--due", "2 July 2026");
  lab.ok("reduce");
  expect(readFileSync(plan, "utf8")).toMatch(/^salt: \w{32}$/m);
  post(lab, "ada/claude", "hypothesis", conjecture("91 is prime"));
  post(lab, "ada/codex", "refutation", { replyTo: "P001", claim: "P001", counterexample: "7 × 13" });
  lab.env.GATEBOOK_NOW = "2026-07-03";
  expect(lab.ok("status")).toContain("Canaries A001: overdue");
  lab.ok("canary", "reveal", plan);
  lab.ok("reduce");
  const { canaries, threads } = lab.json("status");
  expect(canaries[0].rates).toMatchObject({
    caught: { count: 1, of: 1, low: 0.2065, high: 1 },
    byFamily: [{ family: "openai" }],
  });
  expect(threads[0].claims[0].status).toBe("withdrawn");
});

test("run takes the host's agents' turns, one at a time, until nobody is woken", () => {
  const lab = soloLab();
  const script = join(scratch(), "agent.mjs");
  writeFileSync(
    script,
    `import { readFileSync, writeFileSync } from "node:fs";
const { GATEBOOK_RECORD: file, GATEBOOK_ROLE: role, GATEBOOK_AGENT: agent } = process.env;
const blank = readFileSync(file, "utf8");
const head = (kind) => \`---\\nkind: \${kind}\\nagent: \${agent}\\nthread: T001\\nrole: \${role}\\n\${blank.match(/^replyTo: .*/m)}\\n\`;
const posts = { verifier: head("verification") + "claim: P001\\nresult: confirmed\\nsteps: [holds]\\n---\\n" };
if (blank.includes("replyTo: T001")) posts.proposer = head("hypothesis") + "title: So\\nscope: full\\ntype: derivation\\n---\\n1. It is.\\n";
writeFileSync(file, posts[role] ?? head("pass") + "---\\n");`,
  );
  const engines = ["claude", "codex", "gemini"].map((name) => ({
    agent: `ada/${name}`,
    command: [process.execPath, script],
  }));
  lab.land({
    "ledger.yaml": `${lab.read("ledger.yaml")}engines: ${JSON.stringify(engines)}\nconveyor: { seedCap: 0 }\n`,
  });
  expect(lab.json("plan").cells).toMatchObject([{ subject: "T001", role: "proposer", agent: "ada/claude" }]);
  lab.ok("run");
  expect(lab.json("status").threads).toMatchObject([{ status: "answered", claims: [{ status: "verified" }] }]);
  expect(lab.json("plan").cells).toEqual([]);
  lab.ok("verify");
});
