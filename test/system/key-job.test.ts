// The install step of the job that holds the ledger key, run as its workflow runs it, from npm's cache.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { idea, Lab, scratch } from "../support/lab.ts";

const SITE_PACKAGES = ["astro", "vite", "mermaid", "pagefind", "@observablehq/plot", "linkedom", "temml"];

test("the key's job installs none of the site's packages, lands work, and says why it builds no site", () => {
  const lab = Lab.init(undefined, { workflows: true });
  const stepsIn = (path: string) => parse(readFileSync(join(lab.dir, ".github", path), "utf8"));
  const setUp = stepsIn("workflows/gatebook-write.yml").jobs.reduce.steps.find(
    ({ uses }) => uses === "./.github/gatebook",
  );
  const install = stepsIn("gatebook/action.yml").runs.steps.find(({ name }) => name === "Install Gatebook");
  const npm = (setting: string) => execFileSync("npm", ["config", "get", setting], { encoding: "utf8" }).trim();
  const [temp, tools] = [scratch(), scratch()];
  const env = {
    ...lab.env,
    SITE: setUp.with.site,
    RUNNER_TEMP: temp,
    RUNNER_TOOL_CACHE: tools,
    npm_config_offline: "true",
    npm_config_update_notifier: "false",
    npm_config_cache: npm("cache"),
    npm_config_registry: npm("registry"),
  };
  execFileSync("bash", ["-e", "-c", install.run], { cwd: lab.dir, env, stdio: "pipe" });
  const isInstalled = (name: string) => existsSync(join(tools, readdirSync(tools)[0], "node_modules", name));
  expect([...SITE_PACKAGES, "@myriaddreamin", "mathjs", "yaml"].filter(isInstalled)).toEqual(["yaml"]);

  const gatebook = (...args: string[]) =>
    spawnSync(join(temp, "gatebook"), args, { cwd: lab.dir, env: lab.env, encoding: "utf8" });
  lab.write({
    "inbox/a.md": idea("Seed"),
    "facts/size@1.yaml":
      "type: object\nrequired: [size]\nproperties:\n  size: { x-fact: { type: quantity, unit: furlong } }\n",
  });
  expect(gatebook("reduce").stdout).toContain("unknown-unit");
  lab.write({ "facts/size@1.yaml": lab.read("facts/size@1.yaml").replace("furlong", "Mpc") });
  expect(gatebook("reduce").stdout).toContain("landed as I001");
  expect(gatebook("verify", "--replay").stdout).toContain("The ledger verifies");
  expect(gatebook("job", "reduce").stderr).toContain("this job needs a place for artifacts");
  lab.write({ "ideas/I001/draft.md": "# Seed\n" });
  expect(gatebook("check")).toMatchObject({ status: 0, stdout: expect.not.stringContaining("PDF") });
  gatebook("reduce");
  expect(gatebook("export", "I001", "--format", "pdf").stderr).toMatch(/error: .*\[no-typst\]\n {2}mend: /);
  for (const args of [["site", "--out", join(temp, "site")], ["serve"]]) {
    const { status, stderr } = gatebook(...args);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .*astro.*\[no-site-packages\]\n {2}mend: /)]);
  }
}, 300_000);
