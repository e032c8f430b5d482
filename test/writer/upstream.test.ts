import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { idea, Lab, results, shift } from "../support/lab.ts";

function twoHosts() {
  const lab = Lab.init();
  const upstream = lab.publish();
  return { lab, upstream, other: lab.clone({ from: upstream }) };
}

describe("with an upstream", () => {
  it("lets eight racing reducers all through, each once", async () => {
    const { lab, upstream } = twoHosts();
    const names = [..."ABCDEFGH"];
    const racers = names.map((name) => lab.clone({ from: upstream }).write({ "inbox/idea.md": idea(name) }));
    const runs = await Promise.all(racers.map((racer) => racer.start("reduce")));
    expect(runs.filter(({ status }) => status !== 0)).toEqual([]);
    lab.ok("reduce");
    expect(lab.titles().sort()).toEqual(names);
    for (const racer of racers) {
      expect(racer.git("status", "--short")).toBe("");
      expect(lab.read("log/000000.jsonl").startsWith(racer.read("log/000000.jsonl"))).toBe(true);
    }
    expect(lab.run("verify").status).toBe(0);
  });

  it("loses nothing to a rejected push or an upstream that is gone", () => {
    const { lab, upstream } = twoHosts();
    mkdirSync(join(upstream, "hooks"), { recursive: true });
    writeFileSync(join(upstream, "hooks/pre-receive"), "#!/bin/sh\necho protected branch >&2\nexit 1\n", {
      mode: 0o755,
    });
    const head = lab.write({ "inbox/a.md": idea("A") }).git("rev-parse", "HEAD");
    expect(lab.json("reduce").error).toMatchObject({
      rule: "push-rejected",
      message: expect.stringContaining("protected branch"),
    });
    lab.git("remote", "set-url", "origin", `${upstream}-gone`);
    expect(lab.json("reduce").error.rule).toBe("fetch-failed");
    expect([lab.git("rev-parse", "HEAD"), lab.read("inbox/a.md")]).toEqual([head, idea("A")]);

    lab.git("remote", "set-url", "origin", upstream);
    rmSync(join(upstream, "hooks/pre-receive"));
    expect(results(lab.json("reduce"))).toEqual(["landed I001"]);
  });

  it("names a lock that is stuck upstream, and removes one that its own killed push left in a folder", () => {
    const { lab, upstream } = twoHosts();
    const stuck = join(upstream, "refs/heads/main.lock");
    writeFileSync(stuck, "");
    expect(lab.write({ "inbox/a.md": idea("A") }).json("reduce").error).toMatchObject({
      rule: "push-rejected",
      message: expect.stringContaining("main.lock"),
      mend: expect.stringContaining("stale lock"),
    });

    const lock = join(lab.dir, ".git/gatebook/lock");
    mkdirSync(lock);
    writeFileSync(join(lock, `${spawnSync("git", ["--version"]).pid} ${encodeURIComponent(hostname())} died`), "");
    writeFileSync(stuck, "again");
    expect(results(lab.json("reduce"))).toEqual(["landed I001"]);
  });

  it("keeps a stale edit stale, by staying behind", () => {
    const { lab, other } = twoHosts();
    other.land({ "coverage.md": "theirs\n" });
    lab.write({ "coverage.md": "mine\n" });
    for (const _ of ["first", "second"]) {
      const { submissions, notices } = lab.json("reduce");
      expect(submissions[0].diagnostics[0].rule).toBe("stale");
      expect(notices).toEqual([expect.stringContaining("stays behind")]);
    }
    expect(lab.read("coverage.md")).toBe("mine\n");
  });

  it("lands once even when the checkout cannot follow", () => {
    const { lab, other } = twoHosts();
    other.write({ "../paper.tex": "theirs\n" }).commit("Paper");
    other.git("push", "--quiet");
    lab.write({ "../paper.tex": "mine\n" });
    expect(lab.land({ "inbox/a.md": idea("A") }).ids).toEqual(["I001"]);
    expect(lab.land({ "inbox/b.md": idea("B") }).ids).toEqual(["I002"]);
    expect(lab.read("../paper.tex")).toBe("mine\n");
    rmSync(lab.path("../paper.tex"));
    lab.ok("reduce");
    expect([lab.titles(), lab.read("../paper.tex")]).toEqual([["A", "B"], "theirs\n"]);
  });

  it("builds on the user's own commits when ahead, and stops when they have diverged", () => {
    const { lab, other } = twoHosts();
    lab.write({ "../one.txt": "1" }).commit("One");
    lab.land({ "inbox/a.md": idea("A") });
    other.write({ "../two.txt": "2" }).commit("Two");
    expect(other.write({ "inbox/b.md": idea("B") }).json("reduce").error.mend).toContain("git pull --rebase");
    other.git("pull", "--quiet", "--rebase");
    expect(results(other.json("reduce"))).toEqual(["landed I002"]);
  });

  it("takes in a record that was committed here and then merged with the upstream", () => {
    const { lab, other } = twoHosts();
    other.land({ "inbox/a.md": idea("A") });
    lab.write({ "inbox/b.md": idea("B") }).commit("B");
    lab.git("pull", "--quiet", "--no-rebase", "--no-edit");
    expect(results(lab.json("reduce"))).toEqual(["landed I002"]);
    expect(results(other.json("reduce"))).toEqual([]);
    expect([other.titles(), other.run("verify").status]).toEqual([["A", "B"], 0]);
  });

  it("decides its unpushed commits again on the upstream's head, under the ids that they get there", () => {
    const { lab, other, upstream } = twoHosts();
    lab.git("remote", "remove", "origin");
    lab.land({ "inbox/a.md": idea("Mine"), "inbox/b.md": shift("ada/claude", "a.md", "M0"), "evidence/a.csv": "1\n" });
    const hypothesis = `${lab.read("ideas/I001/idea.md")}\n## Hypothesis\n\nIt is so.\n`;
    lab.land({ "inbox/c.md": shift("ada/claude", "I001", "R2"), "ideas/I001/idea.md": hypothesis });
    const old = lab.git("rev-parse", "HEAD");
    other.land({ "inbox/a.md": idea("Theirs") });
    lab.git("remote", "add", "origin", upstream);
    lab.git("fetch", "--quiet", "origin");

    lab.write({ "inbox/d.md": idea("Later") });
    expect(results(lab.json("reduce"))).toEqual(["landed I002 S001", "landed S002", "landed I003"]);
    expect([lab.read("ideas/I002/idea.md"), lab.read("ideas/I001/idea.md")]).toEqual([
      hypothesis,
      other.read("ideas/I001/idea.md"),
    ]);
    expect(lab.git("for-each-ref", "--format=%(objectname)", "refs/gatebook/rescue")).toBe(old);
    expect(lab.git("status", "--short")).toBe("");
    expect(lab.run("verify", "--since", other.path("log/checkpoint")).status).toBe(0);
  });

  it("sees through a shallow clone whose only commit takes entries out of the log", () => {
    const { lab, upstream } = twoHosts();
    lab.land({ "inbox/a.md": idea("A") });
    lab.git("revert", "--no-edit", "HEAD");
    lab.git("push", "--quiet");
    const shallow = lab.clone({ from: pathToFileURL(upstream).href, flags: ["--depth=1"] });
    shallow.run("reduce");
    expect(shallow.titles()).toEqual(["A"]);
  });
});
