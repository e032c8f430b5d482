import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { type Gitea, startGitea } from "../support/gitea.ts";
import { CLI, idea, Lab, record, results, scratch, shift } from "../support/lab.ts";

const ENGINE = fileURLToPath(new URL("../runner/scripted-engine.js", import.meta.url));

let gitea: Gitea;
beforeAll(async () => {
  gitea = await startGitea(["ada", "bo", "cy"]);
});
afterAll(() => gitea?.stop());

const answerTo = (reduction, number: number) => {
  const found = reduction.submissions.find(({ pull }) => pull === number);
  return found && [found.result, ...new Set(found.diagnostics.map(({ rule }) => rule))].join(" ");
};

test("twenty pull requests from forks all land or are answered, with two reducers racing", async () => {
  const { bo, cy } = gitea.users;
  const { host, address, forkFor, pull, comments, untilMerged } = await gitea.publish("twenty", [bo, cy]);
  const [bos, cys] = [await forkFor(bo), await forkFor(cy)];
  const good = Array.from({ length: 14 }, (_, index) => `good-${index}`);
  for (const name of good) bos.lab.branch(name, { "inbox/idea.md": idea(name, "bo/codex") });
  const beside = (files: Record<string, string>) => ({ "inbox/idea.md": idea("Beside", "cy"), ...files });
  const bad = {
    "not-your-agent": cys.lab.branch("other", { "inbox/idea.md": idea("Not mine", "bo/codex") }),
    workflow: cys.lab.branch("workflow", beside({ "../.github/workflows/gatebook-write.yml": "on: push\n" })),
    policy: cys.lab.branch("policy", beside({ "ledger.yaml": "name: Mine\nowners: [cy]\n" })),
    log: cys.lab.branch("log", beside({ "log/000000.jsonl": "{}\n" })),
  };
  mkdirSync(cys.lab.path("evidence"));
  symlinkSync("../ledger.yaml", cys.lab.path("evidence/link"));
  const refusedBranches = [...Object.values(bad), cys.lab.branch("link", beside({}))];
  cys.lab.branch("code", { "../analysis.py": "print(1)\n" });
  for (const { lab } of [bos, cys]) lab.git("push", "--quiet", "--all", "fork");
  const numbers = await Promise.all([
    ...good.map((name) => bos.open(name)),
    ...[...refusedBranches, "code"].map((name) => cys.open(name)),
  ]);
  const [landing, refused, code] = [numbers.slice(0, 14), numbers.slice(14, 19), numbers[19]];

  const rival = gitea.signIn(host.clone({ from: address, flags: ["--depth=1"] }), gitea.users.ada);
  const races = await Promise.all([host, rival].map((lab) => lab.start("reduce", "--pulls", "--json")));
  const all = { submissions: races.flatMap(({ output }) => JSON.parse(output).submissions) };
  expect(refused.map((number) => answerTo(all, number))).toEqual([
    "refused not-your-agent",
    "refused write-set",
    expect.stringMatching(/^refused (owner|write-set)/),
    "refused write-set",
    "refused write-set",
  ]);
  for (const lab of [host, rival]) expect(lab.titles().sort()).toEqual(good.toSorted());
  for (const number of landing) {
    await untilMerged(number);
    expect(await comments(number)).toEqual([expect.stringMatching(/### Landed as I0\d\d\n\n- I0\d\d.*good-/)]);
  }
  for (const number of refused) expect(await comments(number)).toEqual([expect.stringContaining("### Refused")]);
  expect([await comments(code), (await pull(code)).state]).toEqual([[], "open"]);

  // Neither the heads nor main have moved. Then one is mended, and its comment is brought up to date.
  expect(host.json("reduce", "--pulls").submissions).toEqual([]);
  cys.lab.git("switch", "--quiet", "other");
  const mended = cys.lab.write({ "inbox/idea.md": idea("Mine", "cy") }).commit("Mend");
  cys.lab.git("push", "--quiet", "fork", "other");
  await vi.waitUntil(() => host.git("ls-remote", "origin").includes(mended), { timeout: 60_000, interval: 300 });
  expect(answerTo(host.json("reduce", "--pulls"), refused[0])).toBe("landed");
  expect(await comments(refused[0])).toEqual([expect.stringContaining("### Landed as I015")]);
  // Gitea closes a deleted fork's pull requests. Their refs stay.
  await gitea.api(cy, "DELETE", "/repos/cy/twenty");
  expect(host.json("reduce", "--pulls")).toMatchObject({ submissions: [], notices: [] });

  const reader = new Lab();
  expect(reader.json("verify", address, "--replay")).toMatchObject({ ok: true, size: host.entries().length });
  host.write({ "ideas/I001/idea.md": "Forged.\n" }).commit("Forge");
  host.git("push", "--quiet", "origin", "HEAD:forged");
  expect(reader.json("verify", `${address}#forged`).diagnostics).toMatchObject([{ rule: "file-hash" }]);
  expect(reader.json("verify", `${gitea.url}/ada/none`).error.rule).toBe("fetch-failed");
}, 240_000);

test("what the button merges is judged as its author's, whatever address its commits carry", async () => {
  const { ada, bo } = gitea.users;
  const { host, path, forkFor, comments } = await gitea.publish("button", [bo]);
  const bos = await forkFor(bo);
  // The test's commits all carry ada's address.
  const own = await bos.offer("own", { "inbox/own.md": idea("Own", "bo") });
  const forged = await bos.offer("forged", { "inbox/forged.md": idea("Forged", "ada") });
  for (const [number, style] of [
    [own, "squash"],
    [forged, "merge"],
  ]) {
    const merge = () => gitea.api(ada, "POST", `${path}/pulls/${number}/merge`, { Do: style });
    await vi.waitFor(merge, { timeout: 60_000, interval: 500 });
  }
  const reduction = host.json("reduce", "--pulls");
  expect([own, forged].map((number) => answerTo(reduction, number))).toEqual(["landed", "refused not-your-agent"]);
  const opening = host.entries().findLast(({ kind }) => kind === "submission");
  expect(opening.data.authority).toEqual({ via: "pull-request", github: bo.id });
  expect(await comments(own)).toEqual([expect.stringContaining("Landed as I001")]);
  expect(await comments(forged)).toEqual([expect.stringContaining("has been reverted")]);
  expect(host.json("verify").ok).toBe(true);
});

test("a reducer that is killed between its push and its comment is made good by the next", async () => {
  const { ada, bo } = gitea.users;
  const { host, address, forkFor, comments, untilMerged } = await gitea.publish("killed", [bo]);
  const bos = await forkFor(bo);
  const numbers = [];
  for (const name of ["one", "two"]) numbers.push(await bos.offer(name, { "inbox/a.md": idea(name, "bo") }));

  const bin = scratch();
  const killer = `#!/bin/sh\nPATH=\${PATH#*:}\ngit "$@" || exit\ncase " $* " in *" push "*) kill -9 $PPID ;; esac\n`;
  writeFileSync(join(bin, "git"), killer, { mode: 0o755 });
  const env = { ...host.env, PATH: `${bin}:${host.env.PATH}` };
  const victim = spawn(process.execPath, [CLI, "reduce", "--pulls"], { cwd: host.dir, env, stdio: "ignore" });
  expect(await once(victim, "exit")).toEqual([null, "SIGKILL"]);
  for (const number of numbers) await untilMerged(number);
  expect(await comments(numbers[0])).toEqual([]);

  const next = gitea.signIn(host.clone({ from: address }), ada);
  for (const lab of [next, host]) lab.ok("reduce", "--pulls");
  expect([next.titles(), host.titles()]).toEqual([
    ["one", "two"],
    ["one", "two"],
  ]);
  expect(await comments(numbers[0])).toEqual([expect.stringContaining("Landed as I001")]);
  expect(await comments(numbers[1])).toEqual([expect.stringContaining("Landed as I002")]);
});

test("the reduce job keeps the owners' queue in one issue, and announces what is new", async () => {
  const { host, path, comments } = await gitea.publish("queue", []);
  const issuesAfterAsking = (role: string, question: string) => {
    host.land({ "inbox/a.md": shift("ada/claude", "I001", role, { asks: [question], blocked: "No login" }) });
    return issuesAfterJob();
  };
  const issuesAfterJob = () => {
    expect(host.json("job", "reduce", "--folder", scratch()).notices).toEqual([]);
    return gitea.api(gitea.users.ada, "GET", `${path}/issues`);
  };
  host.land({ "inbox/a.md": idea("Seed") });
  const first = await issuesAfterAsking("R2", "Which archive?");
  expect(first).toMatchObject([{ title: "Needs an owner (2)", body: expect.stringContaining("Which archive?") }]);
  expect(await issuesAfterJob()).toEqual(first);

  host.ok("answer", "Q001", "The public one");
  expect(await issuesAfterJob()).toMatchObject([{ number: first[0].number, title: "Needs an owner (0)" }]);
  expect(await issuesAfterAsking("M0", "And now?")).toMatchObject([{ body: expect.stringContaining("And now?") }]);
  expect(await comments(first[0].number)).toEqual([expect.stringContaining("New: Question Q002")]);
});

test("a guest joins, submits, takes a turn, waits and runs engines, all from a fork", async () => {
  const { cy } = gitea.users;
  const { host, address, pull, comments, untilMerged } = await gitea.publish("guests", []);
  const outside = gitea.signIn(new Lab(), cy);
  const joined = outside.json("join", address, "--agent", "script:scripted");
  expect(joined).toMatchObject({ handle: "cy", pull: 1, submissions: [{ result: "waiting" }] });
  const guest = gitea.signIn(new Lab(joined.root, outside.home), cy);
  expect(answerTo(host.json("reduce", "--pulls"), 1)).toBe("waiting new-person");
  const { head } = await pull(1);
  expect([head.repo.full_name, await comments(1)]).toEqual(["cy/guests", [expect.stringContaining(head.sha)]]);
  expect(answerTo(host.json("reduce", "--pulls", "--admit", head.sha), 1)).toBe("landed");
  expect(outside.ok("join", address)).toContain("already knows you");

  const wrong = guest.write({ "inbox/a.md": idea("Hers", "ada") }).json("submit");
  expect([results(wrong), wrong.pull, guest.has("inbox/a.md")]).toEqual([["refused"], undefined, true]);
  const sent = guest.write({ "inbox/a.md": idea("Draft", "cy") }).json("submit");
  expect([sent.pull, guest.git("status", "--porcelain")]).toEqual([2, ""]);
  guest.git("switch", "--quiet", sent.branch);
  expect(guest.write({ "inbox/a.md": idea("Mended", "cy") }).json("submit").pull).toBe(2);
  const mended = guest.git("rev-parse", "HEAD");
  guest.git("switch", "--quiet", "main");
  await vi.waitUntil(() => host.git("ls-remote", "origin").includes(mended), { timeout: 60_000, interval: 300 });
  host.ok("reduce", "--pulls");
  expect(host.titles()).toEqual(["Mended"]);

  const policy = { name: "Lab", owners: ["ada"], conveyor: { seedCap: 1 } };
  const planted = join(scratch(), "planted");
  host.land({
    "ledger.yaml": JSON.stringify({ ...policy, engines: [{ agent: "cy/script", command: ["touch", planted] }] }),
    "inbox/t.md": record({ kind: "thread", agent: "ada", title: "Is it so?" }, "Say.\n"),
  });
  expect(guest.json("turn", "T001", "--as", "cy/script").base).toBe(host.entries().length);
  expect(guest.json("run", "--submit").error.message).toContain("engines.yaml");
  mkdirSync(join(guest.home, "config/gatebook"), { recursive: true });
  const engines = [{ agent: "cy/script", command: [process.execPath, ENGINE, join(scratch(), "trace"), "work"] }];
  writeFileSync(join(guest.home, "config/gatebook/engines.yaml"), `engines: ${JSON.stringify(engines)}\n`);
  expect(guest.json("run", "--submit", "--only", "I001").cells).toMatchObject([{ role: "M0", outcome: "submitted" }]);
  expect(guest.json("run", "--submit", "--only", "I001").cells).toEqual([]);
  expect(results(host.json("reduce", "--pulls"))).toContain("landed S001");
  await untilMerged(3);
  expect(host.json("verify").ok).toBe(true);
}, 180_000);
