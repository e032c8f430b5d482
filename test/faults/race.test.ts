import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { idea, Lab } from "../support/lab.ts";

const range = (length: number) => [...Array(length).keys()];

function makeBranches(lab: Lab, names: string[]) {
  const commits = names.map((name) => {
    const text = idea(name);
    return `commit refs/heads/${name}\ncommitter Ada <ada@example.org> 0 +0000\ndata 0\nfrom refs/heads/main^0\nM 644 inline ledger/inbox/idea.md\ndata ${text.length}\n${text}\n`;
  });
  execFileSync("git", ["fast-import", "--quiet"], { cwd: lab.dir, env: lab.env, input: commits.join("") });
}

test("eight reducers on one upstream land 400 submissions, each once", async () => {
  const lab = Lab.init();
  const upstream = lab.publish();
  const work = range(8).map((host) => range(50).map((index) => `idea-${host}-${index}`));
  await Promise.all(
    work.map(async (names) => {
      const host = lab.clone({ from: upstream });
      makeBranches(host, names);
      for (let first = 0; first < names.length; first += 5) {
        expect(await host.start("reduce", ...names.slice(first, first + 5))).toMatchObject({ status: 0 });
      }
    }),
  );
  lab.ok("reduce");
  expect(lab.titles().sort()).toEqual(work.flat().sort());
  expect(lab.json("verify")).toMatchObject({ ok: true, transactions: 401 });
}, 1_200_000);
