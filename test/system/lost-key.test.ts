import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { keyChainOf } from "../../tools/store/signed-log.ts";
import { idea, Lab, record, results, scratch } from "../support/lab.ts";
import { atTerminal } from "../support/terminal.ts";

function sshKey() {
  const file = join(scratch(), "id");
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", file]);
  return { file, line: readFileSync(`${file}.pub`, "utf8").trim() };
}

/** A lab with a thread, and a clone of it on a machine that has no ledger key. */
function labs(registered?: string) {
  const host = Lab.init();
  const ada = registered && {
    "people/ada.md": host.read("people/ada.md").replace("\n---", `\nkey: ${registered}\n---`),
  };
  host.land({
    ...ada,
    "people/bo.md": record({ name: "Bo" }),
    "inbox/a.md": record({ kind: "thread", agent: "ada", title: "Why?" }),
  });
  const upstream = host.publish();
  return { host, oldKey: host.json("verify").key, lab: host.clone({ from: upstream, home: scratch() }) };
}

test("under an owner's registered SSH key the ledger goes on, and verify reports the break", () => {
  const { file, line } = sshKey();
  const { host, lab, oldKey } = labs(line);
  expect(host.run("rotate", "--lost", "--key", file).output).toContain("not lost");
  lab.write({ "inbox/b.md": idea("Committed meanwhile") }).commit("Work");
  expect(lab.json("reduce").error.mend).toContain("rotate --lost");
  expect(results(lab.json("rotate", "--lost", "--key", file, "--as", "bo"))).toEqual(["refused"]);
  expect(results(lab.json("rotate", "--lost", "--key", file))).toEqual(["landed", "landed I001"]);
  expect(lab.land({ "inbox/c.md": idea("Later") }).ids).toEqual(["I002"]);
  expect(lab.json("verify", "--key", oldKey)).toMatchObject({
    ok: true,
    diagnostics: [{ rule: "custody", level: "warning", message: expect.stringContaining("registered as ada's") }],
  });
  expect(host.json("reduce").error.rule).toBe("no-key");

  const thread = join(scratch(), "thread.json");
  writeFileSync(thread, lab.ok("show", "T001", "--record"));
  expect([lab.run("verify", thread).status, lab.run("verify", thread, "--key", oldKey).output]).toEqual([
    0,
    expect.stringContaining("break in custody"),
  ]);

  // A forger cannot first register a key of their own: the lost key's last checkpoint covers what came before.
  const forged = lab
    .entries()
    .map((entry) => (entry.kind === "person" ? { ...entry, data: { ...entry.data, name: "Eve" } } : entry));
  expect(keyChainOf(forged).fault).toContain("the lost key did not sign");
});

test("a break that anybody could have signed fails the old pin, and a host who has the old key undoes it", () => {
  const { host, lab, oldKey } = labs();
  expect(lab.run("rotate", "--lost").output).toContain("ssh-keygen");
  const { key } = lab.json("rotate", "--lost", "--key", sshKey().file);
  expect(lab.json("verify", "--key", key)).toMatchObject({ ok: true, diagnostics: [{ rule: "custody" }] });
  expect(lab.json("verify", "--key", oldKey)).toMatchObject({
    ok: false,
    diagnostics: [{ message: expect.stringContaining("anybody could") }],
  });
  expect(results(host.write({ "inbox/b.md": idea("Still ours") }).json("reduce"))).toEqual(["refused", "landed I001"]);
  expect(host.json("verify", "--key", oldKey)).toMatchObject({ ok: true, diagnostics: [] });
});

test("at a terminal, init says how to back the key up and leaves the workflows until there is a forge", async () => {
  const lab = new Lab();
  expect(await atTerminal(lab, ["init", "--owner", "ada"], {})).toMatch(/password manager.*gatebook workflows/s);
  expect(lab.git("ls-files", ".github")).toBe("");
});

test("at a terminal, reduce asks about a jump of the clock", async () => {
  const lab = Lab.init().write({ "inbox/a.md": idea("A") });
  lab.env.NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent("const{now}=Date;Date.now=()=>now()+3e11")}`;
  expect(await atTerminal(lab, ["reduce"], { "Is the clock right?": "n" })).toContain("clock-jump");
  expect(await atTerminal(lab, ["reduce"], { "Is the clock right?": "y" })).toContain("landed as I001");
});
