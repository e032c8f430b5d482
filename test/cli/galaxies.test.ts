// Real input: OpenNGC's nearby galaxies against XMM-Newton's observation log.

import { readFileSync } from "node:fs";
import { beforeAll, expect, it } from "vitest";
import { Lab, record, shift } from "../support/lab.ts";
import { describeWithSharedData, sharedData } from "../support/shared-data.ts";
import { Site } from "../support/site.ts";

const COUNT_POINTINGS = `
const table = (path, separator) => {
  const [names, ...rows] = readInput(path).trim().split(/\\r?\\n/).map((line) => line.split(separator));
  return rows.map((row) => Object.fromEntries(names.map((name, index) => [name, row[index]])));
};
const sexagesimal = (text) =>
  (text.startsWith("-") ? -1 : 1) * text.split(":").reduce((sum, part, index) => sum + Math.abs(part) / 60 ** index, 0);
const radians = (degrees) => (degrees * Math.PI) / 180;

const galaxy = table("evidence/galaxies.csv", ";").find(({ Name }) => Name === "NGC0224");
const [ra, dec] = [15 * sexagesimal(galaxy.RA), sexagesimal(galaxy.Dec)].map(radians);
const near = table("evidence/observations.csv", ",").filter((row) => {
  const [rowRa, rowDec] = [radians(row.ra_deg), radians(row.dec_deg)];
  const cosine = Math.sin(dec) * Math.sin(rowDec) + Math.cos(dec) * Math.cos(rowDec) * Math.cos(ra - rowRa);
  return cosine >= Math.cos(radians(15 / 60));
});
console.log(JSON.stringify({ pointings: near.length, pn_ks: near.reduce((sum, row) => sum + Number(row.pn_ks), 0) }));
`;

describeWithSharedData("a first deep look at each of 47 nearby galaxies", () => {
  let lab: Lab;
  let m31: string;
  let attack: { diagnostics: unknown[] };

  const finding = (pointings: number) => ({
    severity: "FATAL",
    gate: "novelty",
    summary: `XMM-Newton has already pointed at it ${pointings} times`,
    anchor: {
      kind: "recompute",
      code: "evidence/pointings.js",
      inputs: ["evidence/galaxies.csv", "evidence/observations.csv"],
      expect: { pointings, pn_ks: 527.62 },
    },
  });

  beforeAll(() => {
    lab = Lab.init();
    const galaxies = readFileSync(sharedData("astronomy/openngc_nearby_galaxies.csv"), "utf8");
    const names = galaxies
      .trim()
      .split("\n")
      .slice(1)
      .map((row) => row.split(";")[0]);
    const ideas = names.map((name) => [
      `inbox/${name}.md`,
      record({ kind: "idea", agent: "ada", title: `A first deep look at ${name}` }),
    ]);
    lab.land(Object.fromEntries(ideas));
    m31 = lab.entries().find(({ data }) => data.title?.endsWith("NGC0224")).id;

    lab.land({
      "inbox/data.md": shift("ada/claude", m31, "M0"),
      "evidence/galaxies.csv": galaxies,
      "evidence/observations.csv": readFileSync(sharedData("astronomy/xmm_observations.csv")),
    });
    const file = `ideas/${m31}/idea.md`;
    for (const [role, text] of [
      ["R2", "## Hypothesis\n\nNobody has looked deeply."],
      ["R3", "## Design\n\nOne pointing of 100 ks."],
    ]) {
      lab.land({ "inbox/shift.md": shift("ada/claude", m31, role), [file]: `${lab.read(file)}\n${text}\n` });
    }
    const findings = [finding(47), finding(46)];
    attack = lab.land({
      "inbox/attack.md": shift("ada/codex", m31, "R4", { findings }),
      "evidence/pointings.js": COUNT_POINTINGS,
    });
    const gates = [{ gate: "novelty", to: "failed", because: "F001" }];
    lab.land({
      "inbox/ruling.md": shift("ada/gemini", m31, "R5", {
        rulings: [{ finding: "F001", verdict: "upheld" }],
        gates,
        exit: "kill",
      }),
    });
  });

  it("finds 47 pointings and 527.62 ks at M31, and takes the same finding with 46 as a note", () => {
    expect(lab.titles()).toHaveLength(47);
    const [held, missed] = lab.entries().flatMap(({ effects }) => effects.filter(({ type }) => type === "anchor"));
    expect(held).toMatchObject({ fault: null, got: { pointings: 47, pn_ks: expect.closeTo(527.62, 2) } });
    expect(missed.fault).toMatch(/does not match.*47/);
    expect(attack.diagnostics).toMatchObject([{ level: "warning", message: expect.stringContaining("note") }]);
  });

  it("kills the idea on that anchor, and says so in the commit and the graveyard", () => {
    expect(lab.git("log", "-1", "--format=%B")).toMatch(/killed/);
    expect(lab.git("log", "-1", "--format=%B")).toContain("novelty: open → failed");
    expect(lab.read("GRAVEYARD.md")).toMatch(/NGC0224.*47 times/);
  });

  it("shows the kill on the dashboard, with its anchor and the note apart", () => {
    const site = new Site(lab);
    const page = site.page(`ideas/${m31}/`);
    expect(page.querySelector(".verdict").textContent).toMatch(/47 times.*It was killed/s);
    expect(page.querySelector(".note").textContent).toContain("46 times");
    for (const anchor of [page.querySelector(".timeline .anchor"), site.page("graveyard/").querySelector(".anchor")]) {
      const cells = [...anchor.querySelectorAll("tbody tr > *")].map(({ textContent }) => textContent);
      expect(cells.join(" ")).toBe("pn_ks 527.62 527.62 pointings 47 47");
      expect(anchor.querySelector("pre").textContent).toBe(COUNT_POINTINGS);
      expect(anchor.textContent).toContain("evidence/observations.csv");
    }
  });

  it("verifies, with both anchors run again", () => {
    expect(lab.json("verify", "--replay")).toMatchObject({ ok: true, replayed: 2 });
  });
});
