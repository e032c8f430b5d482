import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { idea, Lab, record, results, scratch, shift } from "../support/lab.ts";

function keyIn(folder: string) {
  mkdirSync(folder, { recursive: true });
  const file = join(folder, "id_ed25519");
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-C", "test", "-f", file]);
  return { file, line: readFileSync(`${file}.pub`, "utf8").trim() };
}

/** A guest with no ledger key and no registered address, whose only standing is bo/codex's SSH key. */
function hostAndGuest() {
  const host = Lab.init();
  const home = scratch();
  const agents = [{ name: "codex", family: "openai", key: keyIn(join(home, ".ssh")).line }];
  host.land({ "people/bo.md": record({ kind: "person", name: "Bo", agents }) });
  const guest = host.clone({ from: host.publish(), home });
  guest.write({
    "inbox/a.md": idea("A", "bo/codex"),
    "inbox/b.md": shift("bo/codex", "a.md", "M0"),
    "evidence/a.csv": "1\n",
  });
  const push = () => {
    guest.commit("Work", "nobody@example.org");
    guest.git("push", "--quiet");
    return host.json("reduce");
  };
  return { host, guest, push };
}

describe("sign", () => {
  it("lets an agent speak for itself, however its YAML is then respelt", () => {
    const { host, guest, push } = hostAndGuest();
    expect(guest.json("sign").signatures).toEqual([{ agent: "bo/codex", file: "ledger/inbox/bo.codex.sig" }]);
    guest.ok("fmt");
    host.land({ "inbox/first.md": idea("First") });
    guest.git("pull", "--quiet");
    expect(results(push())).toEqual(["landed I002 S001"]);
    expect(host.has("inbox/bo.codex.sig")).toBe(false);
    expect(host.run("verify").status).toBe(0);
  });

  it("does not cover what changed afterwards", () => {
    const { guest, push } = hostAndGuest();
    guest.ok("sign");
    guest.write({ "evidence/a.csv": "2\n" });
    expect(push().submissions[0].diagnostics.map(({ rule }) => rule)).toContain("bad-signature");
  });

  it("says when the key is not the agent's, or the agent has none", () => {
    const { guest } = hostAndGuest();
    expect(guest.json("sign", "--key", keyIn(scratch()).file).error.rule).toBe("wrong-key");
    expect(guest.json("sign", "--as", "ada").error.rule).toBe("no-signing-key");
    expect(guest.has("inbox/bo.codex.sig")).toBe(false);
  });
});
