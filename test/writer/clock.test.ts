import { expect, test } from "vitest";
import { idea, Lab, record, results } from "../support/lab.ts";

const YEAR = 365 * 86_400_000;
const inYears = (years: number) => new Date(Date.now() + years * YEAR).toISOString();

/** The same lab, on a machine whose clock is years ahead. */
function ahead(lab: Lab, years: number) {
  const later = new Lab(lab.dir, lab.home);
  const source = `const{now}=Date;Date.now=()=>now()+${years * YEAR}`;
  later.env.NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(source)}`;
  return later;
}

test("a clock that has jumped signs nothing until it is trusted, and then is not asked again", () => {
  const lab = Lab.init().write({ "inbox/a.md": idea("A") });
  const later = ahead(lab, 1);
  expect([later.json("reduce").error.rule, lab.titles()]).toEqual(["clock-jump", []]);
  later.ok("clock", "--trust");
  expect(later.json("reduce")).toMatchObject({ submissions: [{ ids: ["I001"] }], notices: [] });
});

test("a lab that was idle for years goes on, and a script that sets the clock is only told", () => {
  const lab = new Lab();
  lab.env.GATEBOOK_NOW = "2015-01-01";
  lab.ok("init", "--owner", "ada", "--no-workflows");
  delete lab.env.GATEBOOK_NOW;
  expect(lab.write({ "inbox/a.md": idea("A") }).json("reduce")).toMatchObject({
    submissions: [{ ids: ["I001"] }],
    notices: [],
  });
  lab.env.GATEBOOK_NOW = inYears(10);
  const { submissions, notices } = lab.write({ "inbox/b.md": idea("B") }).json("reduce");
  expect([submissions[0].ids, notices]).toEqual([["I002"], [expect.stringContaining("GATEBOOK_NOW says")]]);
});

test("an owner sets the log's time back, and a rest that was dated in the future then runs its usual length", () => {
  const lab = Lab.init();
  lab.env.GATEBOOK_NOW = inYears(10);
  lab.land({
    "inbox/a.md": idea("A"),
    "inbox/b.md": record({ kind: "shift", agent: "ada/claude", idea: "a.md", role: "M0", blocked: "No login" }),
  });
  delete lab.env.GATEBOOK_NOW;
  expect(lab.ok("reduce")).toContain("gatebook clock --trust");
  expect(lab.run("clock", "--trust")).toMatchObject({ status: 1, output: expect.stringContaining("gatebook upgrade") });
  lab.ok("upgrade");
  expect(results(lab.json("clock", "--trust"))).toEqual(["landed"]);
  expect(lab.write({ "inbox/c.md": idea("C") }).json("reduce").notices).toEqual([]);
  expect(lab.entries().at(-1).at < inYears(0.01)).toBe(true);

  const next = () => lab.json("status").ideas[0].next;
  expect(next()).not.toContain("M0");
  lab.env.GATEBOOK_NOW = inYears(0.01);
  expect(next()).toContain("M0");
  expect(lab.json("verify")).toMatchObject({
    ok: true,
    trusted: expect.arrayContaining([expect.stringContaining("time back")]),
  });
});
