import { cpSync, existsSync, mkdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sha256Hex } from "../../../tools/log/digest.ts";
import { listenToSteps } from "../../../tools/progress/steps.ts";
import { buildSite } from "../../../tools/publisher/build.ts";
import { idea, Lab, record, scratch, shift } from "../../support/lab.ts";
import { Site } from "../../support/site.ts";

const digests = (site) => Object.fromEntries(site.files().map((file) => [file, sha256Hex(site.read(file))]));

test("a rebuild sets only what changed, and gives the files of a cold build", { timeout: 300_000 }, () => {
  const lab = Lab.init();
  lab.env.GATEBOOK_NOW = "2100-01-01";
  lab.land(
    Object.fromEntries(
      ["still", "worked", "pointing", "debated", "due", "redacted", "spoilt"].map((name, n) => [
        `inbox/${n}.md`,
        idea(name),
      ]),
    ),
  );
  lab.land({
    "inbox/a.md": shift("ada/claude", "I003", "M0", { handoff: { done: "Read", found: "It is I008", next: "Wait" } }),
    "evidence/a.csv": "1\n",
  });
  lab.land({
    "inbox/a.md": record({
      kind: "champion",
      agent: "ada",
      idea: "I005",
      milestones: [{ condition: "promoted", by: "2100-02-01" }],
    }),
  });
  lab.land({ "inbox/a.md": `${shift("ada/claude", "I006", "M0")}A private address.\n`, "evidence/b.csv": "2\n" });
  const signal = (agent, value) => {
    const read = { source: "reader/1", schema: "quantity@1", subject: "M101", facts: { value }, confidence: 0.8 };
    const evidence = [{ kind: "file", id: "evidence/a.csv" }];
    lab.land({ "inbox/a.md": record({ kind: "signal", agent: `ada/${agent}`, ...read, evidence }) });
  };
  signal("claude", "6400 kpc");
  signal("codex", "20.9 Mly");
  const first = new Site(lab);
  const { out } = first;
  const telling = (site) => site.files().filter((file) => site.read(file).includes("private address"));
  expect(telling(first)).toEqual(["ideas/I006/index.html", expect.stringMatching(/^pagefind/)]);
  const stillSince = statSync(join(out, "ideas/I001/index.html")).mtimeMs;
  // A page that is set again gets a new row in the cache, without this mark.
  const cache = JSON.parse(readFileSync(join(out, ".gatebook-cache"), "utf8"));
  cache.parts["ideas/I001/index.html"].mark = true;
  writeFileSync(join(out, ".gatebook-cache"), JSON.stringify(cache));

  lab.land({ "inbox/a.md": shift("ada/claude", "I002", "M0"), "evidence/counts.csv": "1,2\n" });
  lab.land({ "inbox/a.md": idea("late") });
  lab.land({ "inbox/a.md": record({ kind: "thread", agent: "ada", title: "Why?", idea: "I004" }, "So.\n") });
  lab.ok("redact", Object.keys(lab.entries().find(({ id }) => id === "S002").files)[0], "--reason", "Private");
  lab.ok("reduce");
  signal("gemini", "7.2 Mpc");
  lab.env.GATEBOOK_NOW = "2100-03-01";
  writeFileSync(join(out, "ideas/I007/index.html"), "Spoilt");
  // As a copy that keeps a file's time would leave it.
  utimesSync(join(out, "ideas/I007/index.html"), 0, 0);
  // As a build that was killed would leave it.
  mkdirSync(join(out, ".gatebook-draft/ideas/I001"), { recursive: true });
  writeFileSync(join(out, ".gatebook-draft/ideas/I001/index.html"), "Half a page");

  const [warm, cold] = [new Site(lab, "/lab/", out), new Site(lab)];
  expect(JSON.parse(warm.read(".gatebook-cache")).parts["ideas/I001/index.html"].mark).toBe(true);
  expect(statSync(join(out, "ideas/I001/index.html")).mtimeMs).toBe(stillSince);
  expect({ ...digests(warm), ".gatebook-cache": "" }).toEqual({ ...digests(cold), ".gatebook-cache": "" });
  expect(warm.page("ideas/I003/").querySelector(".handoff a").href).toBe("/lab/ideas/I008/");
  expect(warm.page("ideas/I004/").querySelector(".summary").textContent).toContain("T001");
  expect(warm.page("ideas/I005/").querySelector("main").textContent).toContain("overdue");
  expect(warm.page("decisions/").querySelector("tbody").textContent).toContain("late dissent");
  expect(telling(warm)).toEqual([]);
});

test("a build that is stopped leaves its folder as it was, and one with nothing new writes nothing", async () => {
  const lab = Lab.init();
  lab.env.GATEBOOK_NOW = "2100-01-01";
  const site = new Site(lab, "/");
  expect(new Site(lab, "/", site.out).built).toEqual({ ...site.built, written: 0 });
  const before = digests(site);
  lab.land({ "inbox/a.md": idea("late") });
  const stop = new AbortController();
  onTestFinished(listenToSteps(() => existsSync(join(site.out, ".gatebook-draft")) && stop.abort()));
  await expect(buildSite({ dir: lab.dir, out: site.out, signal: stop.signal })).rejects.toThrow("aborted");
  expect(digests(site)).toEqual(before);
});

test("a post that was changed on disk is published only as it landed", () => {
  const lab = Lab.init();
  lab.land({ "inbox/a.md": record({ kind: "thread", agent: "ada", title: "Why?" }, "As it landed.\n") });
  lab.write({ "threads/T001/thread.md": lab.read("threads/T001/thread.md").replace("As it landed", "Forged") });
  const site = new Site(lab);
  expect(site.files().filter((file) => site.read(file).includes("Forged"))).toEqual([]);
  for (const file of ["index.html", "record.json"]) expect(site.read(`threads/T001/${file}`)).toContain("As it landed");
});

test("the steps of the process that sets the pages are heard in the one that asked for them", async () => {
  const steps = [];
  onTestFinished(listenToSteps((step) => steps.push(step)));
  await buildSite({ dir: Lab.init().dir, out: scratch() });
  expect(steps).toContainEqual({
    doing: "Setting pages",
    count: { done: expect.any(Number), total: expect.any(Number) },
  });
  expect(steps.at(-1)).toEqual({ doing: "Indexing for search" });
});

test("a folder with other files in it is left alone, and a damaged log is named", () => {
  const [lab, out] = [Lab.init(), scratch()];
  cpSync(lab.path("ledger.yaml"), join(out, "index.html"));
  expect(lab.run("site", "--out", out)).toMatchObject({ status: 2, stderr: expect.stringContaining("left as it is") });
  lab.write({ "log/000000.jsonl": "{" });
  expect(lab.run("site", "--out", "public")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("[damaged-log]"),
  });
  expect(existsSync(join(lab.dir, "public"))).toBe(false);
});
