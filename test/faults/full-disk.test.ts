import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { CLI, idea, Lab, scratch } from "../support/lab.ts";

/** On a small disk of its own, reduces with one more free block each time, until there are enough. */
const SCRIPT = `
for ((blocks = 0; ; blocks++)); do
  cd "$DISK" && rm -rf lab && cp -r "$LAB" lab && cd lab
  head -c $((blocks * 4096)) /dev/zero > ../spare
  cat /dev/zero > ../filler 2> /dev/null
  rm ../spare
  full=$("$NODE" "$CLI" reduce --json 2> /dev/null); status=$?
  rm ../filler
  "$NODE" "$CLI" reduce > /dev/null
  echo "[$full, $("$NODE" "$CLI" verify --json), \\"$(git status --short)\\"]" | tr -d '\\n'; echo
  ((status)) || break
done`;

test("a full disk is named at whichever write meets it, and loses nothing", () => {
  const lab = Lab.init().write({ "inbox/a.md": idea("A"), "evidence/a.csv": "1\n", "coverage.md": "Searched\r\n" });
  const disk = scratch();
  const mount = ["--dev-bind", "/", "/", "--size", String(16 * 2 ** 20), "--tmpfs", disk];
  const env = { ...lab.env, DISK: disk, LAB: lab.dir, NODE: process.execPath, CLI };
  const { stdout, stderr } = spawnSync("bwrap", [...mount, "bash", "--norc", "-c", SCRIPT], { env, encoding: "utf8" });
  expect(stderr).toBe("");
  const rounds = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(rounds.length).toBeGreaterThan(5);
  for (const [full, audit, uncommitted] of rounds) {
    if (full !== rounds.at(-1)[0]) expect(full.error).toMatchObject({ rule: "disk-full" });
    expect([audit, uncommitted]).toMatchObject([{ ok: true, transactions: 2, diagnostics: [] }, ""]);
  }
}, 600_000);
