import { spawnSync } from "node:child_process";
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, idea, Lab, record, shift } from "../support/lab.ts";

const CAP_KIB = 400 * 1024;
const MIB = 2 ** 20;

/** A sparse file, which takes no room on disk. A gibibyte could not be read under the cap. */
function sized(lab: Lab, path: string, bytes = 1024 * MIB) {
  writeFileSync(join(lab.dir, path), "", { flag: "a" });
  truncateSync(join(lab.dir, path), bytes);
  return path;
}

const many = (count: number, item) => Array.from({ length: count }, (_, index) => item(index));
const inInbox = (lab: Lab, text: string) => lab.write({ "inbox/a.md": text }) && ["reduce"];
const withKeys = (keys: string) => idea("A").replace("kind:", `${keys}\nkind:`);

const CASES: Record<string, (lab: Lab) => string[]> = {
  "a record": (lab) => sized(lab, "ledger/inbox/a.md") && ["reduce"],
  "a record, to fmt": (lab) => sized(lab, "ledger/inbox/a.md") && ["fmt"],
  "a record, to replay": (lab) => ["replay", sized(lab, "ledger/inbox/a.md")],
  "a policy": (lab) => sized(lab, "ledger/ledger.yaml") && ["check"],
  evidence: (lab) => lab.write({ "evidence/a.csv": "" }) && sized(lab, "ledger/evidence/a.csv") && ["reduce"],
  "a submission": (lab) => {
    many(40, (index) => sized(lab.write({ [`evidence/${index}`]: "" }), `ledger/evidence/${index}`, 24 * MIB));
    return ["reduce"];
  },
  "evidence on a branch": (lab) => ["reduce", lab.branch("big", { "evidence/a.csv": Buffer.alloc(26 * MIB) })],
  "files on a branch": (lab) => [
    "reduce",
    lab.branch("many", Object.fromEntries(many(201, (index) => [`inbox/${index}.md`, idea(`Idea ${index}`)]))),
  ],
  nesting: (lab) => inInbox(lab, withKeys(`x-deep: ${"[".repeat(100_000)}`)),
  aliases: (lab) =>
    inInbox(lab, withKeys(["x-0: &a0 [1]", ...many(30, (n) => `x-${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)].join("\n"))),
  anchors: (lab) => {
    lab.land({ "inbox/a.md": record({ kind: "idea", agent: "ada", title: "A", hypothesis: true }, "So?\n") });
    const design = `${lab.read("ideas/I001/idea.md")}\n## Design\n\nLook.\n`;
    lab.land({ "inbox/a.md": shift("ada/claude", "I001", "R3"), "ideas/I001/idea.md": design });
    lab.land({ "ledger.yaml": `${lab.read("ledger.yaml")}\nlimits: { anchors: 19 }\n` });
    const anchor = (n: number) => ({
      kind: "recompute",
      code: `evidence/${n}.js`,
      inputs: ["evidence/0.js"],
      expect: { n },
    });
    const findings = many(20, (n) => ({ severity: "FATAL", summary: "No", anchor: anchor(n) }));
    lab.write(Object.fromEntries(many(20, (n) => [`evidence/${n}.js`, `for (;;) ${n};`])));
    return ["reduce", lab.branch("attack", { "inbox/a.md": shift("ada/codex", "I001", "R4", { findings }) })];
  },
  "a table to import": (lab) => ["import", sized(lab, "table.csv")],
  "a thread's record": (lab) => ["verify", sized(lab, "T001.json")],
  "an earlier checkpoint": (lab) => ["verify", "--since", sized(lab, "checkpoint")],
  "a plan of canaries": (lab) => ["canary", "commit", sized(lab, "../plan.yaml")],
};

test.each(Object.keys(CASES))("%s past its limit is refused under a cap on memory", (name) => {
  const lab = Lab.init();
  const args = CASES[name](lab);
  const head = lab.git("rev-parse", "HEAD");
  const capped = ["-c", `ulimit -d ${CAP_KIB}; exec "$@"`, "sh", process.execPath, CLI, ...args];
  const { status, stdout, stderr } = spawnSync("sh", capped, { cwd: lab.dir, env: lab.env, encoding: "utf8" });
  expect(stdout + stderr).toMatch(/error: .*limit.*\n(.*\n)? {2}mend: /);
  expect([1, 2]).toContain(status);
  expect(lab.git("rev-parse", "HEAD")).toBe(head);
});
