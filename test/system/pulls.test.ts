// biome-ignore-all lint/suspicious/noTemplateCurlyInString: workflow expressions are the hostile text under test
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Forge, pullOf } from "../../tools/github/forge.ts";
import { checkRequest, replyFor } from "../github/described.ts";
import { fakeGitHub } from "../github/fake-github.ts";
import { idea, Lab, record, results, scratch, shift } from "../support/lab.ts";
import { shiftRecord } from "../support/memory-lab.ts";
import { TRIAL_FILES } from "../support/trial.ts";

const [BO, CY] = [1002, 1003];

/** A lab whose git is a bare repository, and whose API is the fake. */
async function onGitHub(rules = 1) {
  const github = await fakeGitHub();
  const lab = Lab.init(undefined, { rules });
  const person = (name: string, id: number) => record({ kind: "person", name, github: id });
  lab.land({ "people/bo.md": person("Bo", BO), "people/cy.md": person("Cy", CY) });
  const upstream = lab.publish();
  Object.assign(lab.env, { GITHUB_API_URL: github.url, GITHUB_REPOSITORY: "ada/lab", GITHUB_TOKEN: "fake-token" });
  function point(number: number, branch: string, author = BO) {
    lab.git("push", "--quiet", "--force", "origin", `${branch}:refs/pull/${number}/head`);
    const head = { sha: lab.git("rev-parse", branch), ref: branch };
    const pull = {
      number,
      user: { id: author },
      head: { ...head, repo: { id: 2, owner: { id: author } } },
      base: { ref: "main", repo: { id: 1 } },
    };
    github.pulls = [...github.pulls.filter((each) => each.number !== number), pull];
    return pull;
  }
  const open = (number: number, files: Record<string, string>, author = BO) =>
    point(number, lab.branch(`pull-${number}`, files), author);
  const json = async (...args: string[]) => JSON.parse((await lab.start(...args, "--json")).output);
  return { github, lab, upstream, open, point, json, drain: () => json("reduce", "--pulls") };
}

const rulesOf = ({ submissions }) => submissions.flatMap(({ diagnostics }) => diagnostics.map(({ rule }) => rule));

test("the description turns down what GitHub would not send or take", () => {
  const url = (path: string) => new URL(path, "http://127.0.0.1");
  expect(() => checkRequest("GET", url("/repos/a/b/commits/c/pull"), undefined)).toThrow("GitHub has no");
  expect(() => checkRequest("GET", url("/repos/a/b/pulls?sort=oldest"), undefined)).toThrow("allowed values");
  expect(() => checkRequest("POST", url("/repos/a/b/issues/1/comments"), { text: "" })).toThrow("body");
  expect(() => replyFor("GET /repos/{owner}/{repo}/pulls", 200, [{ number: "1" }])).toThrow("integer");
});

test("pages, limits and outages are ridden out, and many land with one push", async () => {
  const { github, lab, upstream, open, drain } = await onGitHub();
  open(1, { "inbox/a.md": idea("One", "bo") });
  open(2, { "inbox/a.md": idea("Two", "bo") });
  const { head } = open(3, { "inbox/a.md": idea("Hers", "ada") });
  const main = lab.git("rev-parse", "main");
  github.comments.push({ on: 3, id: 1, user: { id: CY }, body: `<!-- gatebook landed 999 ${head.sha} ${main} -->` });
  const pushes = join(scratch(), "pushes");
  writeFileSync(join(upstream, "hooks/post-receive"), `#!/bin/sh\necho push >> ${pushes}\n`, { mode: 0o755 });
  const spent = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(Math.floor(Date.now() / 1000)) };
  const troubles = [
    [502, { message: "Server Error" }],
    [403, { message: "API rate limit exceeded" }, spent],
    undefined,
    [429, { message: "You have exceeded a secondary rate limit" }, { "retry-after": "1" }],
  ];
  github.intercept = (route) => (route === "GET /pulls" ? troubles.shift() : undefined);

  expect(results(await drain())).toEqual(["landed I001", "landed I002", "refused"]);
  expect([troubles, readFileSync(pushes, "utf8")]).toEqual([[], "push\n"]);
  expect(github.commentsOn(2)).toEqual([expect.stringContaining("Landed as I002")]);
  expect(github.commentsOn(3)[1]).toContain("not-your-agent");

  github.pulls = github.pulls.slice(2);
  github.routes = [];
  expect(results(await drain())).toEqual([]);
  expect(github.routes.filter((route) => !route.startsWith("GET"))).toEqual([]);
  lab.land({ "inbox/b.md": idea("Main moves") });
  github.comments.push({ ...github.comments.at(-1), id: 999 });
  expect(results(await drain())).toEqual(["refused"]);
  expect(github.commentsOn(3)).toEqual([expect.any(String), expect.stringContaining(lab.git("rev-parse", "main"))]);
});

test("a limit that lasts is reported, and a head that moves meanwhile is decided again", async () => {
  const { github, lab, open, point, drain } = await onGitHub();
  open(1, { "inbox/a.md": idea("First thought", "bo") });
  const second = lab.branch("second", { "inbox/a.md": idea("Second thought", "bo") });
  github.intercept = () => [429, { message: "You have exceeded a secondary rate limit" }, { "retry-after": "3600" }];
  expect((await lab.start("reduce", "--pulls")).output).toContain("[rate-limit]");
  let listings = 0;
  github.intercept = (route) => void (route === "GET /pulls" && ++listings === 2 && point(1, second));
  await drain();
  expect(lab.titles()).toEqual(["Second thought"]);
});

test("a push that is turned down for one pull request does not stop the others", async () => {
  const { github, lab, upstream, open } = await onGitHub();
  open(1, { "evidence/secret.txt": "hush\n" });
  open(2, { "inbox/a.md": idea("Fine", "bo") });
  const hook = "#!/bin/sh\nread old new ref\n! git cat-file -e $new:ledger/evidence/secret.txt 2>/dev/null\n";
  writeFileSync(join(upstream, "hooks/pre-receive"), hook, { mode: 0o755 });
  expect((await lab.start("reduce", "--pulls")).status).toBe(1);
  expect([lab.titles(), github.commentsOn(1)]).toEqual([["Fine"], [expect.stringContaining("push-rejected")]]);
});

test("a history that hides something, and another person's fork, do not land; a repeat is closed", async () => {
  const { github, lab, open, point, drain } = await onGitHub();
  const undo = (number: number, from: string, file: string, author: number) => {
    lab.git("switch", "--quiet", "--create", `undo-${number}`, from);
    rmSync(lab.path(file));
    lab.write({ "inbox/b.md": idea(`Cover ${number}`, "cy") }).commit("Undo");
    lab.git("switch", "--quiet", "main");
    point(number, `undo-${number}`, author);
  };
  undo(1, lab.branch("hidden", { "../run.sh": "true\n" }), "../run.sh", CY);
  open(3, { "inbox/a.md": idea("Refused so far", "ada") });
  undo(2, "pull-3", "inbox/a.md", CY);
  open(4, { "inbox/a.md": idea("Borrowed", "bo") }).head.repo.owner.id = CY;
  open(5, { "inbox/a.md": idea("Twice", "bo") });
  open(6, { "inbox/b.md": idea("Twice", "bo") });
  expect(rulesOf(await drain())).toEqual(["write-set", "stacked", "not-your-agent", "borrowed-branch", "repeat"]);
  expect([lab.titles(), github.pulls.some(({ number }) => number === 6)]).toEqual([["Twice"], false]);
});

test("the reduce job runs no anchor: what has no result waits, and a merged commit is not reverted for it", async () => {
  const { github, lab, open, json } = await onGitHub();
  lab.land({ "inbox/a.md": idea("Seed"), "evidence/I001/rows.csv": "1\n" });
  for (const role of ["R2", "R3"]) {
    const text = `${lab.read("ideas/I001/idea.md")}\n${role}\n`;
    lab.land({ "inbox/a.md": shift("ada/claude", "I001", role), "ideas/I001/idea.md": text });
  }
  const [code, input] = ["evidence/I001/count.js", "evidence/I001/rows.csv"];
  const anchor = { kind: "recompute", code, inputs: [input], expect: { size: 2 } };
  const pull = open(1, {
    [code]: `console.log(JSON.stringify({ size: readInput("${input}").length }))`,
    "inbox/a.md": shift("bo", "I001", "R4", { findings: [{ severity: "FATAL", summary: "Few", anchor }] }),
  });
  const folder = ["--folder", scratch()];
  const early = await json("job", "reduce", ...folder);
  expect([results(early), rulesOf(early)]).toEqual([["waiting"], ["no-replay"]]);

  lab.git("merge", "--quiet", "--no-ff", "--no-edit", "pull-1");
  lab.git("push", "--quiet");
  [github.pulls, github.merged] = [
    [],
    { [lab.git("rev-parse", "HEAD")]: { ...pull, merged_at: "2026-01-01T00:00:00Z" } },
  ];
  expect((await lab.start("job", "reduce", ...folder)).output).toContain("Nothing has been written");
  await json("job", "replay", ...folder);
  expect(results(await json("job", "reduce", ...folder))).toEqual(["landed S003"]);
  expect(lab.json("status").ideas[0].openFatal).toEqual(["F001"]);
  expect(github.commentsOn(1)).toEqual([expect.stringContaining("Landed as S003")]);
});

test("under rules 2 the replay job runs a result with its controls, and the reduce job only reads what it printed", async () => {
  const { lab, open, json } = await onGitHub(2);
  lab.land({ ...TRIAL_FILES, "inbox/a.md": idea("Seed") });
  const design = (role) => ({ "ideas/I001/idea.md": `${lab.read("ideas/I001/idea.md")}\n${role}\n` });
  lab.land({ "inbox/a.md": shift("ada/claude", "I001", "R2"), ...design("R2") });
  const frozen = shiftRecord("ada/claude", "R3", "I001", "tests: [ALL_TESTS]\nresults: [ALL_BY_A]");
  lab.land({ "inbox/a.md": frozen, ...design("R3") });
  open(1, { "inbox/a.md": shiftRecord("bo", "R4", "I001", "results: [ALL_BY_B]") });
  const folder = ["--folder", scratch()];
  expect(results(await json("job", "reduce", ...folder))).toEqual(["waiting"]);
  await json("job", "replay", ...folder);
  expect(results(await json("job", "reduce", ...folder))).toEqual(["landed S003"]);
  const statuses = lab
    .entries()
    .at(-1)
    .effects.filter(({ type }) => type === "test-status");
  expect(statuses.map(({ to }) => to)).toEqual(Array(4).fill("passed"));
  expect((await json("verify", "--replay")).ok).toBe(true);
});

test("a fork or an account that is gone, which the description does not foresee, is read all the same", () => {
  const head = { sha: "abc", ref: "idea", repo: null };
  const pull = pullOf({ number: 1, html_url: "", user: null, head, base: { ref: "main", repo: { id: 1 } } });
  expect(pull).toMatchObject({ author: 0, head: "abc", isBorrowed: false });
});

test("a guest's requests are GitHub's too", async () => {
  const github = await fakeGitHub();
  github.user = { id: BO, login: "bo" };
  const forge = new Forge({ api: github.url, owner: "ada", repo: "lab", token: "fake-token" });
  expect([await forge.account(), await forge.mayPush()]).toEqual([github.user, false]);
  expect((await forge.fork(github.user)).name).toBe("bo/lab");
  expect((await forge.openPull("bo:idea", "main", "An idea", "")).number).toBe(7);
});

test("check annotates a pull request as its author's, and what it holds stays text", async () => {
  const { lab, open } = await onGitHub();
  const [event, summary] = [join(scratch(), "event.json"), join(scratch(), "summary.md")];
  Object.assign(lab.env, {
    GITHUB_ACTIONS: "true",
    GITHUB_EVENT_NAME: "pull_request",
    GITHUB_EVENT_PATH: event,
    GITHUB_STEP_SUMMARY: summary,
  });
  const check = (number: number, files: Record<string, string>) => {
    writeFileSync(event, JSON.stringify({ pull_request: open(number, files) }));
    writeFileSync(summary, "");
    return { ...lab.run("check"), summary: readFileSync(summary, "utf8") };
  };
  const good = check(1, { "inbox/a.md": idea("${{ secrets.X }} ##[error]x @ada <img>", "bo") });
  expect([good.status, good.stdout.includes("##[")]).toEqual([0, false]);
  expect(good.summary).toMatch(/Would land as I001.*\\\$\{\{ secrets.X }}.*\\<img\\>/s);
  expect(good.summary).not.toContain("@ada");

  const bad = check(2, { "inbox/a,b.md": idea("Hers", "ada"), "../::error::x\n::stop-commands::y": "" });
  expect(bad.status).toBe(1);
  expect(bad.stdout.split("\n").filter((line) => /^\s*::/.test(line))).toEqual([
    expect.stringMatching(/^::error file=%3A%3Aerror%3A%3Ax%0A%3A%3Astop-commands%3A%3Ay,line=1,title=write-set::/),
    expect.stringMatching(/^::error file=ledger\/inbox\/a%2Cb.md,line=3,title=not-your-agent::ada does not belong/),
  ]);
});

test("one issue holds the owners' queue, and a comment tells them of each new item", async () => {
  const { github, lab, drain } = await onGitHub();
  const asking = (role, question) => ({
    "inbox/a.md": shift("ada/claude", "I001", role, { asks: [question], blocked: "No login" }),
  });
  github.issues.push({ number: 9, state: "open", user: { id: CY }, title: "Mine", body: "<!-- gatebook queue -->" });
  await drain();
  expect(github.issues).toHaveLength(1);

  lab.land({
    "inbox/a.md": idea("One"),
    "people/ada.md": lab.read("people/ada.md").replace("\n---", "\ngithub: 1001\n---"),
  });
  lab.land(asking("R2", "Ask @everyone about #1 <img src=x>?"));
  await drain();
  const [strangers, issue] = github.issues;
  expect([strangers.title, issue.title]).toEqual(["Mine", "Needs an owner (2)"]);
  expect(issue.body).toMatch(/Question Q001.*gatebook answer Q001[\s\S]*No login[\s\S]*@user1001$/);
  expect(issue.body).not.toMatch(/@everyone|#1| <img/);

  github.routes.length = 0;
  await drain();
  expect(github.routes.filter((route) => !route.startsWith("GET"))).toEqual([]);

  lab.ok("answer", "Q001", "No");
  await drain();
  expect([issue.title, github.commentsOn(issue.number)]).toEqual(["Needs an owner (0)", []]);
  lab.land(asking("M0", "And now?"));
  await drain();
  expect(github.commentsOn(issue.number)).toEqual([
    "New: Question Q002, on I001; Blocked shift S002, on I001. @user1001",
  ]);
  expect(github.issues).toHaveLength(2);

  github.intercept = (route) => (route === "GET /issues" ? [410, { message: "Issues are disabled" }] : undefined);
  expect((await drain()).notices).toEqual([expect.stringContaining("issues turned on")]);
});
