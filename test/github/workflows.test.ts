import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { addressOf, tokenFor } from "../../tools/github/address.ts";
import { readTicket, writeTicket } from "../../tools/runner/batch/ticket.ts";
import { ARCHIVE, workflowFiles } from "../../tools/setup/workflows.ts";
import { runnerLab } from "../runner/runner-lab.ts";
import { idea, Lab, record, results, scratch, shift } from "../support/lab.ts";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));
const WORKFLOWS = ["check", "write", "batch", "publish", "schedule"];

test("this repository's workflows are those that init writes (mend: `gatebook workflows`)", () => {
  const lab = Lab.init(undefined, { workflows: true });
  const own = [...workflowFiles(ROOT, "main").keys()];
  expect(lab.git("ls-files", ".github").split("\n")).toEqual([...own, ARCHIVE].sort());
  for (const path of own)
    expect(readFileSync(join(ROOT, path), "utf8")).toBe(readFileSync(join(lab.dir, path), "utf8"));
  expect([lab.json("workflows").written, lab.git("status", "--porcelain")]).toEqual([[], ""]);
  expect(lab.git("check-attr", "linguist-generated", "ledger/log/000000.jsonl")).toMatch(/: set$/);

  const unpacked = scratch();
  execFileSync("tar", ["-xzf", "-"], { cwd: unpacked, input: readFileSync(join(lab.dir, ARCHIVE)) });
  const lockIn = (folder: string) => JSON.parse(readFileSync(join(folder, "package-lock.json"), "utf8"));
  expect(lockIn(unpacked)).toEqual(lockIn(ROOT));
  expect(statSync(join(lab.dir, ARCHIVE)).size).toBeLessThan(3_500_000);
});

test("init keeps what the user has, follows their branch, and can leave workflows out", () => {
  const lab = new Lab();
  lab.git("init", "--quiet", "--initial-branch=trunk");
  mkdirSync(join(lab.dir, ".github"));
  writeFileSync(join(lab.dir, ".github/zizmor.yml"), "mine\n");
  expect(lab.ok("init", "--owner", "ada", "--github", "1001")).toContain("gh secret set GATEBOOK_KEY");
  expect([lab.read("../.github/zizmor.yml"), lab.read("people/ada.md")]).toEqual([
    "mine\n",
    expect.stringContaining("1001"),
  ]);
  expect(parse(lab.read("../.github/workflows/gatebook-write.yml")).on.push.branches).toEqual(["trunk"]);
  const bare = new Lab();
  bare.ok("init", "--owner", "ada", "--no-workflows");
  expect(existsSync(join(bare.dir, ".github"))).toBe(false);
});

const workflow = (name: string) => parse(readFileSync(join(ROOT, `templates/workflows/${name}.yml`), "utf8"));

test("60 idle days disable no workflow that an event must wake", () => {
  const scheduled = WORKFLOWS.filter((name) => workflow(name).on.schedule);
  expect(scheduled.map((name) => [name, ...Object.keys(workflow(name).on)].join(" "))).toEqual([
    "batch schedule workflow_dispatch",
    "schedule schedule",
  ]);
  expect(workflow("write").on.workflow_run.workflows).toContain(workflow("schedule").name);
});

test("Pages is given only the site of the commit that names its deployment", () => {
  const deploying = WORKFLOWS.filter((name) => JSON.stringify(workflow(name)).includes("deploy-pages"));
  expect(deploying).toEqual(["publish"]);
  expect(workflow("publish").jobs.publish.steps[0].with.ref).toMatch(/^\$\{\{ github\.sha \}\}$/);
  expect(workflow("write").jobs.dispatch.needs).toBe("reduce");
});

test("each secret is in the one job that needs it, and no script holds an expression", () => {
  const jobs = WORKFLOWS.flatMap((name) =>
    Object.entries(workflow(name).jobs).map(([id, job]) => [`${name} ${id}`, job] as const),
  );
  const having = (text: string) => jobs.flatMap(([name, job]) => (JSON.stringify(job).includes(text) ? name : []));
  expect(having("secrets.GATEBOOK_KEY")).toEqual(["write reduce", "batch reduce"]);
  expect(having('"site":"false"')).toEqual(having("secrets.GATEBOOK_KEY"));
  expect(having("secrets.GATEBOOK_ENGINE")).toEqual(["batch work"]);
  expect(having("secrets.")).toEqual(["write reduce", "batch work", "batch reduce"]);
  expect(having('"contents":"write"')).toEqual(["write reduce", "batch plan", "batch reduce"]);
  expect(having('"issues":"write"')).toEqual(["write reduce", "batch reduce"]);
  expect(having('"actions":"write"')).toEqual(["write dispatch"]);
  expect(jobs.flatMap(([, { steps }]) => steps).filter(({ run }) => /\$\{\{/.test(run ?? ""))).toEqual([]);
});

test("a token goes only to the forge that it is for", () => {
  const env = { GH_TOKEN: "t" };
  expect(addressOf("git@github.com:ada/lab.git", env)).toMatchObject({ owner: "ada", repo: "lab", token: "t" });
  expect(addressOf("https://example.org/ada/lab", env)).toBeUndefined();
  expect(tokenFor("https://github.com/ada/lab", env)).toBe("t");
  expect(tokenFor("http://github.com/ada/lab", env)).toBeUndefined();
  expect(tokenFor("https://example.org/ada/lab", { ...env, GITHUB_API_URL: "https://api.github.com" })).toBeUndefined();
  expect(() => addressOf("https://example.org/a/b", { GITHUB_API_URL: "example.org/api/v1" })).toThrow(/web address/);
});

test("a worker's artifact speaks only for its lease, and landing a batch again counts nothing twice", () => {
  const { lab, runState, logged } = runnerLab({ claude: ["work"] }, { ideas: 4 });
  const folder = scratch();
  const { matrix } = lab.json("job", "lease", "--k", "4");
  expect(lab.json("job", "lease", "--k", "4").matrix.include).toEqual([]);
  const [honest, liar, idle, broken] = matrix.include;
  lab.ok("job", "work", "--folder", folder, "--ticket", honest.ticket);
  const hand = ({ id }, result: unknown) => writeFileSync(join(folder, `work/work-${id}.json`), JSON.stringify(result));
  const attempt = { agent: "ada", start: "1999-01-01T00:00:00Z", end: "2999-01-01T00:00:00Z" };
  const forged = Buffer.from(shift("ada/codex", liar.cell.slice(0, 4), "M0")).toString("base64");
  hand(liar, { attempts: [{ ...attempt, outcome: "landed" }], files: { "inbox/a.md": forged, "../x": forged } });
  hand(idle, { attempts: [{ ...attempt, outcome: "noop" }], files: {} });
  hand(broken, { attempts: [null], files: [] });

  const land = () => lab.json("job", "reduce", "--folder", folder, "--matrix", JSON.stringify(matrix));
  const first = land();
  expect(results(first)).toEqual(["landed S001", "refused"]);
  expect(first.submissions[1].diagnostics.map(({ rule }) => rule)).toEqual(
    expect.arrayContaining(["file-name", "not-your-agent"]),
  );
  const after = runState();
  expect([after.leases, logged("noop").map(({ by }) => by.agent)]).toEqual([[], ["ada/claude"]]);
  expect(land().size).toBe(first.size);
  expect([runState(), lab.json("verify").ok]).toEqual([after, true]);
});

test("a batch keeps its caps, keeps the output without its secrets, and fails if nothing lands", () => {
  const report = { dollars: 0.25, tokens: [], failure: { kind: "balance" } };
  const command = `echo "$MODEL_KEY is empty"; echo '${JSON.stringify(report)}' > "$GATEBOOK_REPORT"`;
  const running = { dollars: 1, dollarsPerShift: 0.4 };
  const { lab } = runnerLab({ claude: { does: [], command, env: ["MODEL_KEY"] } }, { ideas: 4, running });
  lab.env.GATEBOOK_ENGINE_SECRETS = "MODEL_KEY=not-a-real-key";
  const folder = scratch();
  const { matrix } = lab.json("job", "lease", "--k", "4");
  expect(matrix.include).toHaveLength(2);
  lab.ok("job", "work", "--folder", folder, "--ticket", matrix.include[0].ticket);
  expect(readFileSync(join(folder, "output/attempt-1/output.log"), "utf8")).toBe("[MODEL_KEY] is empty\n");
  const reduce = ["job", "reduce", "--folder", folder, "--matrix", JSON.stringify(matrix)];
  expect([lab.run(...reduce, "--strict").status, lab.run(...reduce).status]).toEqual([1, 0]);
  // The second job handed nothing back, so nobody knows that it spent nothing.
  expect(lab.json("status")).toMatchObject({ spend: { dollars: 0.25, held: 0.4 }, engines: [{ state: "stopped" }] });
  lab.ok("run", "--wake", "--only", "R8");
  expect(lab.json("status")).toMatchObject({ spend: { dollars: 0.25, held: 0 }, engines: [{ state: "ready" }] });
});

test("no job outlasts a hosted runner: a long shift is shortened, and a long pilot is left to other runners", () => {
  const more = { planning: { heavy: 10 } };
  const { lab } = runnerLab({ claude: { does: ["work"], minutes: 600 } }, { ideas: 2, more });
  lab.land({ "inbox/a.md": record({ kind: "heavy", agent: "ada", idea: "I001", task: "Fold all", hours: 8 }) });
  const lease = (own: Lab, ...flags: string[]) => {
    const { matrix, notices } = own.json("job", "lease", "--k", "4", ...flags);
    const times = matrix.include.map(({ minutes, ticket }) => {
      const { lane, route } = readTicket(ticket).cell;
      return `${lane}: ${route[0].minutes} of ${minutes}`;
    });
    return { times: [...new Set(times)].sort(), notices };
  };
  const other = lab.clone();
  other.git("remote", "remove", "origin");
  expect(lease(lab, "--minutes=")).toEqual({
    times: ["fast: 330 of 360"],
    notices: [expect.stringContaining("The pilot of I001 needs 8 hours")],
  });
  expect(lease(other, "--minutes=1000")).toEqual({ times: ["fast: 600 of 1000", "heavy: 480 of 990"], notices: [] });
  expect(lab.json("job", "lease", "--minutes=30").error.message).toContain("no time");
});

test("a retry gets only what is left of its job's time, and none if that is too little", () => {
  const { lab, trace } = runnerLab({ claude: ["slip"] });
  const ticket = readTicket(lab.json("job", "lease", "--k", "1").matrix.include[0].ticket);
  const workWith = (minutes: number) => {
    const flags = ["--folder", scratch(), "--ticket", writeTicket({ ...ticket, minutes })];
    return lab.json("job", "work", ...flags).attempts.map(({ outcome }) => outcome);
  };
  expect(workWith(90)).toEqual(["refused", "landed"]);
  expect(trace("start").map(({ pack }) => /This attempt is stopped after 8\d minutes/.test(pack))).toEqual([
    false,
    true,
  ]);
  expect(workWith(5)).toEqual(["refused"]);
});

test("a guest with no forge pushes a branch, and `wait` is woken by what lands upstream", async () => {
  const host = Lab.init(undefined, { workflows: true });
  const outside = new Lab();
  const joined = outside.json("join", host.publish(), "lab", "--handle", "bo");
  host.git("fetch", "--quiet");
  host.ok("reduce", `origin/${joined.branch}`, "--as-owner");
  const guest = new Lab(joined.root, outside.home);
  const post = (fields: object) => ({ "inbox/p.md": record({ thread: "T001", ...fields }, "Because.\n") });
  host.land({ "inbox/t.md": record({ kind: "thread", agent: "bo", title: "Is it so?" }, "Say.\n") });
  expect(guest.json("turn", "T001", "--as", "bo").base).toBe(host.entries().length);
  expect(guest.run("wait", "--as", "bo", "--timeout", "0").status).toBe(1);

  guest.git("switch", "--quiet", "--create", "aside");
  guest.write({ "inbox/a.md": idea("Aside", "bo") });
  const waiting = guest.start("wait", "--as", "bo", "--timeout", "60");
  host.land(post({ kind: "question", agent: "ada", to: "bo", replyTo: "T001" }));
  expect(await waiting).toEqual({ status: 0, output: expect.stringMatching(/is behind upstream\/main.*T001/s) });
});

test("`join` takes a fork for the ledger, and not another lab of the same name", () => {
  const [host, other] = [Lab.init(), Lab.init()];
  const address = host.publish();
  other.publish();
  expect(other.json("join", address, other.dir, "--handle", "bo").error.message).toContain("another repository");
  expect(other.git("remote")).toBe("origin");

  const fork = join(scratch(), "upstream.git");
  host.git("clone", "--quiet", "--bare", address, fork);
  const guest = host.clone({ from: fork, home: scratch() });
  expect(guest.json("join", address, "--handle", "bo").root).toBe(guest.dir);
  expect(guest.git("remote", "get-url", "upstream")).toBe(address);
});
