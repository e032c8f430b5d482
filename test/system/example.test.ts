import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { Lab, scratch } from "../support/lab.ts";

describe.each(["a fresh run of the example", "this repository's ledger"])("%s", (which) => {
  let lab: Lab;

  beforeAll(() => {
    const user = new Lab();
    const made = which.startsWith("this")
      ? fileURLToPath(new URL("../..", import.meta.url))
      : user.json("example", "--no-serve", "--out", "here").dir;
    expect(readdirSync(user.home)).toEqual([]);
    lab = new Lab(join(made));
  });

  test("verifies, with every anchor replayed", () => {
    const { ok, replayed } = lab.json("verify", "--replay");
    expect(ok).toBe(true);
    expect(replayed).toBeGreaterThan(20);
  });

  test("has an idea that is ready, one that a recomputation killed, and one that awaits its owner", () => {
    expect(lab.json("status").ideas).toMatchObject([
      { lifecycle: "proposal-ready" },
      { lifecycle: "killed", gates: { testability: "failed" } },
      { lifecycle: "parked" },
    ]);
    const { needs } = JSON.parse(lab.ok("today", "--since", "1d", "--json"));
    expect(needs).toContainEqual(expect.objectContaining({ kind: "question", subject: "I003" }));
  });

  test("shuffles as the recorded run did, so that no draw can change its ending", () => {
    expect(lab.json("show", "S002").anchors[0].controls[0]).toBe(0.0452222674445002);
  });

  test("shows one family as one, and says of each agent that it is replayed or scripted", () => {
    const agents = lab.json("status").agents.filter(({ id }) => id.includes("/"));
    const replayed = agents.filter(({ scripted }) => !scripted);
    expect(replayed).toMatchObject(Array(3).fill({ family: "anthropic", replayed: true }));
    expect(lab.read("README.md")).toMatch(/replayed/);
    expect(lab.ok("export", "I001", "--appendix")).toMatch(/replayed.*minds: agent|minds: agent.*replayed/s);
  });

  test("hands in a PDF with a figure, computed numbers and references from the library", () => {
    const pdf = join(scratch(), "proposal.pdf");
    lab.ok("export", "I001", "--out", pdf);
    const text = String(execFileSync("pdftotext", [pdf, "-"]));
    expect(text).toMatch(/23\.2\s+points.*Gabriel.*Figure 1.*References.*10\.1002\/qj\.49708837511/s);
  });

  test("has an escalation that a third source settled, across units", () => {
    const { decisions } = lab.json("history", "Seattle, January 2012");
    expect(decisions).toMatchObject([{}, { result: "escalated", conflicts: [{ fact: "rain" }] }, { result: "merged" }]);
    expect(decisions[2].facts.rain).toBeCloseTo(173.3, 0);
  });

  test("has a claim that a computation refuted", () => {
    expect(lab.json("status").threads).toMatchObject([{ claims: [{ status: "refuted" }] }]);
    expect(lab.json("show", "P002").anchors).toMatchObject([{ got: { n: 40, value: 1681 } }]);
  });
});
