import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { addressOf, tokenFor } from "../../tools/github/address.ts";
import { ARCHIVE, workflowFiles } from "../../tools/setup/workflows.ts";
import { runnerLab } from "../runner/runner-lab.ts";
import { idea, Lab, record, results, scratch, shift } from "../support/lab.ts";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));

test("this repository's workflows are those that init writes (mend: `gatebook workflows`)", () => {
  const lab = Lab.init(undefined, { workflows: true });
  const own = [...workflowFiles(ROOT, "main").keys()];
  expect(lab.git("ls-files", ".github").split("\n")).toEqual([...own, ARCHIVE].sort());
  for (const path of own)
    expect(readFileSync(join(ROOT, path), "utf8")).toBe(readFileSync(join(lab.dir, path), "utf8"));
  expect([lab.json("workflows").written, lab.git("status", "--porcelain")]).toEqual([[], ""]);
  expect(lab.git("check-attr", "linguist-generated", "ledger/log/000000.jsonl")).toMatch(/: set$/);

  const unpacked = scratch();
  execFileSync("tar", ["-xzf", join(lab.dir, ARCHIVE), "-C", unpacked]);
  const lockIn = (folder: string) => JSON.parse(readFileSync(join(folder, "package-lock.json"), "utf8"));
  expect(lockIn(unpacked)).toEqual(lockIn(ROOT));
  expect(statSync(join(lab.dir, ARCHIVE)).size).toBeLessThan(3_000_000);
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

test("each secret is in the one job that needs it, and no script holds an expression", () => {
  const jobs = ["check", "write", "batch"].flatMap((name) =>
    Object.entries(parse(readFileSync(join(ROOT, `templates/workflows/${name}.yml`), "utf8")).jobs).map(
      ([id, job]) => [`${name} ${id}`, job] as const,
    ),
  );
  const having = (text: string) => jobs.flatMap(([name, job]) => (JSON.stringify(job).includes(text) ? name : []));
  expect(having("secrets.GATEBOOK_KEY")).toEqual(["write reduce", "batch reduce"]);
  expect(having('"site":"false"')).toEqual(having("secrets.GATEBOOK_KEY"));
  expect(having("secrets.GATEBOOK_ENGINE")).toEqual(["batch work"]);
  expect(having("secrets.")).toEqual(["write reduce", "batch work", "batch reduce"]);
  expect(having('"contents":"write"')).toEqual(["write reduce", "batch plan", "batch reduce"]);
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
