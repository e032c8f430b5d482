// biome-ignore-all lint/suspicious/noTemplateCurlyInString: workflow expressions are the hostile text under test
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { runnerLab } from "../runner/runner-lab.ts";
import { type Gitea, program, startGitea } from "../support/gitea.ts";
import { idea, Lab, scratch, shift } from "../support/lab.ts";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));
const STAND_INS = join(ROOT, "test/system/stand-ins");

describe.each([
  ["this repository's workflows", () => ROOT],
  ["the workflows that init writes", () => Lab.init(undefined, { workflows: true }).dir],
])("%s", (_name, folder) => {
  test.each([
    ["actionlint", ["-verbose"], /0 errors in [56] files/],
    ["zizmor", ["--offline", "--strict-collection", ".github/workflows", ".github/gatebook"], /No findings/],
  ])("pass %s", (linter, args, verdict) => {
    const env = { PATH: process.env.PATH, HOME: scratch() };
    const { status, stdout, stderr } = spawnSync(program(linter), args, { cwd: folder(), env, encoding: "utf8" });
    expect(stdout + stderr).toMatch(verdict);
    expect(status).toBe(0);
  });
});

describe("under act, against Gitea", () => {
  let gitea: Gitea;
  const home = scratch();
  const npm = (setting: string) => execFileSync("npm", ["config", "get", setting], { encoding: "utf8" }).trim();
  // The workflows really install the archive that init wrote, from the cache that installing this repository filled.
  const offline = {
    npm_config_offline: "true",
    npm_config_update_notifier: "false",
    npm_config_cache: npm("cache"),
    npm_config_registry: npm("registry"),
  };
  beforeAll(async () => {
    gitea = await startGitea(["ada", "bo"]);
  });
  afterAll(() => gitea?.stop());

  function act({ host, address }, workflow: string, event: string, { vars = {}, secrets = {} } = {}) {
    const artifacts = scratch();
    const uses = readFileSync(join(host.dir, `.github/workflows/gatebook-${workflow}.yml`), "utf8");
    // This Gitea has no workflows to start, so a script notes what curl would have sent.
    const bin = scratch();
    writeFileSync(join(bin, "curl"), `#!/bin/sh\necho "$@" >> ${artifacts}/sent\n`, { mode: 0o755 });
    const standIns = readdirSync(STAND_INS).map((name) => {
      const version = new RegExp(`actions/${name}@(\\w+)`).exec(uses)?.[1] ?? "v7";
      return `--local-repository=actions/${name}@${version}=${join(STAND_INS, name)}`;
    });
    const flags = (flag: string, values: object) => Object.entries(values).map((pair) => `--${flag}=${pair.join("=")}`);
    const args = [
      ...[event, "-W", `.github/workflows/gatebook-${workflow}.yml`, "-P", "ubuntu-24.04=-self-hosted"],
      ...["--no-skip-checkout", "--no-cache-server", "--action-offline-mode", "--use-new-action-cache"],
      ...["--container-daemon-socket=-", ...standIns],
      ...flags("var", vars),
      ...flags("secret", { GITHUB_TOKEN: gitea.users.ada.token, ...secrets }),
      ...flags("env", {
        ...offline,
        GITHUB_API_URL: `${gitea.url}/api/v1`,
        // The set-up must not change the machine that runs the tests.
        RUNNER_ENVIRONMENT: "self-hosted",
        // act takes this from a remote on GitHub, and from no other.
        GITHUB_REPOSITORY: new URL(address).pathname.slice(1).replace(/\.git$/, ""),
        STAND_IN_REPOSITORY: address,
        STAND_IN_ARTIFACTS: artifacts,
      }),
    ];
    const env = { PATH: `${bin}:${process.env.PATH}`, HOME: home, ACT_DISABLE_VERSION_CHECK: "1" };
    const { status, stdout, stderr } = spawnSync(program("act"), args, { cwd: host.dir, env, encoding: "utf8" });
    const output = stdout + stderr;
    expect(status, output).toBe(0);
    host.git("pull", "--quiet", "--ff-only");
    return { output, artifacts };
  }
  const keyOf = (lab: Lab) => ({ GATEBOOK_KEY: readFileSync(lab.keyFiles()[0], "utf8").trim() });

  test("the write workflow replays, lands and publishes, and does nothing without the key", async () => {
    const published = await gitea.publish("write", [gitea.users.bo], Lab.init(undefined, { workflows: true }));
    const { host, forkFor, comments } = published;
    const edit = (text: string) => ({ "ideas/I001/idea.md": `${host.read("ideas/I001/idea.md")}\n${text}\n` });
    host.land({ "inbox/a.md": idea("Seed"), "evidence/I001/rows.csv": "1\n2\n" });
    for (const role of ["R2", "R3"]) host.land({ "inbox/a.md": shift("ada/claude", "I001", role), ...edit(role) });
    const [code, input] = ["evidence/I001/count.js", "evidence/I001/rows.csv"];
    const anchor = { kind: "recompute", code, inputs: [input], expect: { size: 4 } };
    const bos = await forkFor(gitea.users.bo);
    const planted = join(scratch(), "planted");
    const summary = `\${{ github.token }} $(touch ${planted}) ::error::x @ada`;
    const number = await bos.offer("$(id)-${{github.token}}-@ada", {
      [code]: `console.log(JSON.stringify({ size: readInput("${input}").length }))`,
      "inbox/$(id) ${{ 1 }} @ada.md": shift("bo/codex", "I001", "R4", {
        findings: [{ severity: "FATAL", summary, anchor }],
      }),
    });

    const keyless = act(published, "write", "workflow_dispatch");
    expect(keyless.output).toContain("GATEBOOK_KEY is not set");
    expect(existsSync(join(keyless.artifacts, "sent"))).toBe(false);
    expect(await comments(number)).toEqual([]);
    const { artifacts } = act(published, "write", "workflow_dispatch", { secrets: keyOf(host) });
    expect(host.json("status").ideas[0].openFatal).toEqual(["F001"]);
    const { replays } = host.entries().findLast(({ kind }) => kind === "submission").data.observed;
    expect(JSON.parse(readFileSync(join(artifacts, "replays/replays.json"), "utf8"))).toEqual(replays);
    expect(await comments(number)).toEqual([expect.stringMatching(/Landed as S003.*github\.token/s)]);
    expect((await comments(number))[0]).not.toContain("@ada");
    expect(existsSync(planted)).toBe(false);
    expect(readFileSync(join(artifacts, "sent"), "utf8")).toMatch(
      /\{"ref": "refs\/heads\/main"\} \S+\/repos\/ada\/write\/actions\/workflows\/gatebook-publish\.yml\/dispatches\n$/,
    );
    const deployed = join(act(published, "publish", "workflow_dispatch").artifacts, "deployed");
    expect(readFileSync(join(deployed, "index.html"), "utf8")).toContain('href="/write/');
    expect(readFileSync(join(deployed, "ideas/I001/index.html"), "utf8")).toContain("F001");
  }, 300_000);

  test("the batch is off at first, then leases, works and lands, and passes over an empty matrix", async () => {
    const engine = { does: ["look"], env: ["MODEL_KEY"] };
    const { lab, trace, logged } = runnerLab({ claude: engine }, { ideas: 2, workflows: true });
    const installed = join(scratch(), "installed");
    writeFileSync(join(lab.dir, ".github/gatebook/engines.sh"), `echo "$1 \${MODEL_KEY:-}" >> ${installed}\n`);
    lab.commit("Install engines");
    const published = await gitea.publish("batch", [], lab);
    const secrets = { ...keyOf(lab), GATEBOOK_ENGINE_SECRETS: "MODEL_KEY=not-a-real-key" };

    act(published, "batch", "schedule", { secrets });
    expect(lab.git("ls-remote", "origin")).not.toContain("refs/gatebook/run");
    act(published, "batch", "schedule", { secrets, vars: { GATEBOOK_BATCH: "on" } });
    expect(
      logged("shift")
        .map(({ subject, by }) => `${subject} ${by.agent}`)
        .sort(),
    ).toEqual(["I001 ada/claude", "I002 ada/claude"]);
    expect(readFileSync(installed, "utf8")).toBe("claude \nclaude \n");
    expect(trace("looked").map(({ env }) => env.MODEL_KEY)).toEqual(["not-a-real-key", "not-a-real-key"]);
    expect(JSON.stringify(trace("looked"))).not.toMatch(/gatebook-key-1|GITHUB_TOKEN/);
    lab.git("fetch", "--quiet", "origin", "refs/gatebook/run");
    expect(JSON.parse(lab.git("show", "FETCH_HEAD:run.json")).leases).toEqual([]);

    lab.land({ "ledger.yaml": "name: Lab\nowners: [ada]\n" });
    const { output } = act(published, "batch", "schedule", { secrets, vars: { GATEBOOK_BATCH: "on" } });
    expect([output.includes("0 cells leased"), output.includes("Work one shift")]).toEqual([true, false]);
  }, 300_000);
});
