import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { detection } from "../../tools/example/model.ts";
import { TARGETS } from "../../tools/example/targets.ts";
import { Lab } from "../support/lab.ts";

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

  test("has an idea ready, one killed, one parked, one repaired, and one that a doubt did not stop", () => {
    const { ideas, metrics, agents } = lab.json("status");
    expect([ideas.length, metrics.proposalReady]).toEqual([12, 1]);
    expect(ideas.slice(0, 5)).toMatchObject([
      { lifecycle: "proposal-ready" },
      { lifecycle: "killed", gates: { novelty: "failed" } },
      { lifecycle: "parked", gates: { testability: "failed" } },
      { lifecycle: "developing", repairs: 1 },
      { lifecycle: "developing", openFatal: [] },
    ]);
    expect(lab.ok("why", "I002")).toContain("archivedKs ≤ 45; 412 by bot1/script (scripted) and 412 by");
    expect(lab.json("show", "I005").findings).toMatchObject([{ severity: "FATAL", status: "doubt" }]);
    expect(agents.filter(({ id }) => id.includes("/")).every(({ scripted }) => scripted)).toBe(true);
  });

  test("hands in a draft whose citation and list of references come from the library", () => {
    expect(lab.ok("export", "I001")).toMatch(
      /M82 \(Bachetti et al\. 2014\)[\s\S]*References\s+- Bachetti, M\..*nature13791/,
    );
  });

  test("has a merge across units, an escalation that a third source settled, and a degraded result", () => {
    expect(lab.json("decide", "IC 342")).toMatchObject({ result: "merged", facts: { distance: 3.4 } });
    const archive = lab.json("history", "NGC 1313").decisions;
    expect(archive).toMatchObject([{}, { result: "escalated", conflicts: [{ fact: "exposure" }] }, { success: true }]);
    expect(archive[2].facts.exposure).toBeCloseTo(110 + 95 + 124 + 83, 0);
    expect(lab.json("decide", "M101 X-1")).toMatchObject({ result: "degraded", baseline: { fraction: 0.1 } });
  });

  test("has claims refuted, verified and adopted, a dispute, a forecast and canaries", () => {
    const { threads, canaries } = lab.json("status");
    expect(threads.slice(0, 5)).toMatchObject([
      { claims: [{ status: "refuted" }] },
      { status: "answered", claims: [{ status: "verified" }] },
      { claims: [{ type: "derivation", status: "refuted" }], polls: [{ question: "overturn", result: "carried" }] },
      { status: "partial", claims: [{ status: "adopted" }] },
      { status: "answered", forecast: { outcome: "composite" } },
    ]);
    expect(lab.json("show", "P002").anchors).toMatchObject([{ got: { n: 40, value: 1681 } }]);
    expect(canaries).toMatchObject([{ rates: { caught: { count: 1, of: 2 }, falseAlarms: { count: 0, of: 1 } } }]);
  });
});

test("the example's power is what a numerical integral of the Rice distribution gives", () => {
  const [source] = TARGETS;
  const design = { exposureKs: 50, apertureArcsec: 30 };
  const { counts, power } = detection(source, design);
  const background = 1e-6 * Math.PI * 30 ** 2 * 50_000;
  const centre = (source.pulsedFraction * counts) / Math.sqrt(2 * (counts + background));
  const [radius, steps] = [Math.sqrt(2 * Math.log(1e6 / 0.003)), 400];
  let missed = 0;
  for (let ring = 0.5; ring < steps; ring++) {
    for (let ray = 0.5; ray < steps; ray++) {
      const [r, angle] = [(ring / steps) * radius, (ray / steps) * 2 * Math.PI];
      missed += (Math.exp(-(r * r + centre ** 2 - 2 * r * centre * Math.cos(angle)) / 2) * r * radius) / steps ** 2;
    }
  }
  expect(power).toBeGreaterThan(0.2);
  expect(power).toBeLessThan(0.95);
  expect(power).toBeCloseTo(1 - missed, 4);
});
