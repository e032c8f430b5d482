import { mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { idea, Lab } from "../support/lab.ts";

test("a clock that was set back is named, and the log's time does not go back", () => {
  const lab = Lab.init();
  lab.env.GATEBOOK_NOW = "2099-01-02 03:04";
  lab.land({ "inbox/a.md": idea("A") });
  lab.env.GATEBOOK_NOW = "2098-01-01";
  const { notices } = lab.write({ "inbox/b.md": idea("B") }).json("reduce");
  expect(notices).toEqual([expect.stringMatching(/clock says 2098-01-01T00:00:00Z.*2099-01-02T03:04:00Z/)]);
  expect(lab.entries().at(-1)).toMatchObject({ id: "I002", at: "2099-01-02T03:04:00Z" });
});

test.each([
  ["a process that has ended", `${2 ** 22 + 1} ${encodeURIComponent(hostname())}`, new Date()],
  ["another machine, long ago", "1 elsewhere", new Date(0)],
])("a lock left by %s is broken, and the reducer says so", (_, holder, taken) => {
  const lab = Lab.init().write({ "inbox/a.md": idea("A") });
  const folder = join(lab.dir, ".git/gatebook");
  for (const name of ["lock", "lock-claimed"]) {
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, holder), "");
    utimesSync(join(folder, name, holder), taken, taken);
  }
  expect(lab.json("reduce")).toMatchObject({
    submissions: [{ ids: ["I001"] }],
    notices: [expect.stringContaining("did not finish")],
  });
  expect(readdirSync(folder)).toEqual(["confirmed", "intact", "signed"]);
});

test("a lock of git's that is not the reducer's is named and left alone", () => {
  const lab = Lab.init().write({ "inbox/a.md": idea("A") });
  const lock = join(lab.dir, ".git/index.lock");
  writeFileSync(lock, "");
  expect(lab.json("reduce").error.message).toContain(lock);
  rmSync(lock);
  lab.ok("reduce");
  expect([lab.titles(), lab.git("status", "--short")]).toEqual([["A"], ""]);
});
