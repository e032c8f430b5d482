import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { idea, Lab, record, scratch, shift } from "../support/lab.ts";

describe("reducing the working tree", () => {
  it("lands it in one commit, and leaves the user's other work and hooks alone", () => {
    const lab = new Lab();
    lab.git("init", "--quiet", "--initial-branch=trunk");
    writeFileSync(join(lab.dir, ".gitignore"), "*.csv\n*.jsonl\n");
    writeFileSync(join(lab.dir, "paper.tex"), "one\n");
    lab.commit("Start");
    writeFileSync(join(lab.dir, "paper.tex"), "staged\n");
    lab.git("add", "paper.tex");
    writeFileSync(join(lab.dir, "paper.tex"), "edited\n");
    writeFileSync(join(lab.dir, "notes.txt"), "untracked\n");
    mkdirSync(join(lab.dir, ".git/hooks"), { recursive: true });
    writeFileSync(join(lab.dir, ".git/hooks/reference-transaction"), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
    const before = lab.git("status", "--short");

    expect(lab.json("init", "--owner", "ada").branch).toBe("trunk");
    const files = {
      "inbox/a.md": idea("A"),
      "inbox/b.md": shift("ada", "a.md", "M0"),
      "evidence/x.csv": "1\r\n",
      ".DS_Store": "",
    };
    expect(lab.land(files)).toMatchObject({ result: "landed", ids: ["I001", "S001"] });
    expect(lab.git("rev-list", "--count", "HEAD")).toBe("3");
    expect(lab.git("status", "--short")).toBe(before);
    expect(lab.git("show", ":paper.tex")).toBe("staged");
    expect(readdirSync(lab.path("inbox"))).toEqual([".gitkeep"]);
    expect([lab.run("verify").status, lab.clone().run("verify").status]).toEqual([0, 0]);
    expect(lab.json("reduce").submissions).toEqual([]);
  });

  it("sees no change in a file that was only taken out of the index", () => {
    const lab = Lab.init();
    lab.land({ "inbox/a.md": idea("A") });
    lab.git("rm", "--quiet", "--cached", "ledger/ideas/I001/README.md");

    expect(lab.git("status", "--short")).toContain("?? ledger/ideas/I001/README.md");
    expect(lab.json("check").submissions).toEqual([]);
  });

  it("refuses all bad input at once, with lines and mends, and changes nothing", () => {
    const lab = Lab.init();
    const files = {
      "inbox/good.md": idea("Good"),
      "inbox/broken.md": "---\nkind: idea\nagent: ada\ntitle: [never closed\n---\n",
      "inbox/twice.md": "---\nkind: idea\nagent: ada\ntitle: A\ntitle: B\n---\n",
      "inbox/unknown.md": "---\nkind: idea\nagent: ada\ntitle: A\ncolour: red\n---\n",
      "inbox/code.md": "---js\n{ kind: require('fs').writeFileSync('ran', '') }\n---\n",
      "inbox/missing.md": shift("ada", "I099", "R2"),
    };
    const head = lab.write(files).git("rev-parse", "HEAD");
    const { status, stdout } = lab.run("reduce", "--json");
    const [{ result, diagnostics }] = JSON.parse(stdout).submissions;
    expect([status, result]).toEqual([1, "refused"]);
    const places = diagnostics.map(({ file, line }) => `${file.slice("ledger/inbox/".length)}:${line}`);
    expect(places).toEqual(
      expect.arrayContaining(["twice.md:5", "unknown.md:5", "code.md:1", "missing.md:4", "broken.md:4"]),
    );
    expect(diagnostics.every(({ mend }) => mend.length > 0)).toBe(true);
    expect(lab.run("check").stdout).toMatch(/twice\.md:5: error: .*\n {2}5 \| title: B\n {2}mend: /);
    for (const [file, text] of Object.entries(files)) expect(lab.read(file)).toBe(text);
    expect(lab.git("rev-parse", "HEAD")).toBe(head);
    expect(existsSync(join(lab.dir, "ran"))).toBe(false);
  });

  it("refuses a file past its limit, a link, and an edit of the log", () => {
    const lab = Lab.init();
    const rules = () => lab.json("reduce").submissions[0].diagnostics.map(({ rule, file }) => `${rule} ${file}`);
    lab.write({ "inbox/big.md": idea("Big") + "x".repeat(256 * 1024) });
    expect(rules()).toEqual(["limit ledger/inbox/big.md"]);
    rmSync(lab.path("inbox/big.md"));
    symlinkSync("../coverage.md", lab.path("inbox/link.md"));
    lab.write({ "log/000000.jsonl": lab.read("log/000000.jsonl").replace("anthropic", "anthropiq") });
    expect(rules()).toEqual(["write-set ledger/inbox/link.md", "write-set ledger/log/000000.jsonl"]);
  });

  it("checks with no key and writes nothing; reduces only with the right key", () => {
    const host = Lab.init();
    const guest = host.clone({ home: scratch() }).write({ "inbox/a.md": idea("A") });
    const listing = () =>
      readdirSync(guest.dir, { recursive: true }).map(
        (file) => `${file} ${statSync(join(guest.dir, `${file}`)).mtimeMs}`,
      );
    const before = listing();
    expect(guest.json("check").submissions).toMatchObject([{ result: "landed", ids: ["I001"] }]);
    expect(listing()).toEqual(before);

    guest.git("remote", "remove", "origin");
    expect(guest.json("reduce").error.rule).toBe("no-key");
    if (process.platform !== "win32") expect(statSync(host.keyFiles()[0]).mode & 0o777).toBe(0o600);
    guest.env.GATEBOOK_KEY = readFileSync(Lab.init().keyFiles()[0], "utf8");
    expect(guest.json("reduce").error.rule).toBe("wrong-key");
    guest.env.GATEBOOK_KEY = readFileSync(host.keyFiles()[0], "utf8");
    expect(guest.json("reduce").submissions[0].ids).toEqual(["I001"]);
  });

  it("writes the same log under autocrlf, another zone and locale, in a shallow clone and an awkward path", () => {
    const lab = Lab.init();
    const other = new Lab(join(scratch(), "mon labo é ü"), lab.home);
    lab.land({ "inbox/a.md": idea("A") });
    other.git("clone", "--quiet", "--depth=1", "--config=core.autocrlf=true", pathToFileURL(lab.dir).href, ".");
    other.git("remote", "remove", "origin");
    Object.assign(other.env, { TZ: "Asia/Kathmandu", LC_ALL: "tr_TR.UTF-8" });
    for (const one of [lab, other]) one.env.GATEBOOK_NOW = "2099-01-02 03:04";
    lab.land({ "inbox/é b.md": idea("Iı"), "evidence/é d.csv": "a\r\nb\n" });
    other.land({ "inbox/é b.md": `\ufeff${idea("Iı").replaceAll("\n", "\r\n")}`, "evidence/é d.csv": "a\r\nb\n" });
    expect(other.read("log/checkpoint")).toBe(lab.read("log/checkpoint"));
    expect(other.run("verify").status).toBe(0);
    expect(other.git("status", "--short")).toBe("");
  });

  it("lands a linked worktree's changes on the ledger's branch, and brings both worktrees along", () => {
    const lab = Lab.init();
    const linked = new Lab(join(scratch(), "linked"), lab.home);
    lab.git("worktree", "add", "--quiet", "-b", "side", linked.dir);
    lab.land({ "inbox/a.md": idea("A") });
    linked.write({ "inbox/b.md": idea("B") }).commit("B");
    expect(linked.land({ "inbox/c.md": idea("C") }).ids).toEqual(["I002", "I003"]);
    expect(linked.git("rev-parse", "side")).toBe(lab.git("rev-parse", "main"));
    for (const one of [lab, linked]) expect([one.git("status", "--short"), one.run("verify").status]).toEqual(["", 0]);
  });

  it("takes only the submission from a branch that holds other work too, and takes it once", () => {
    const lab = Lab.init();
    lab.git("switch", "--quiet", "--create", "paper");
    lab.write({ "inbox/a.md": idea("A"), "../paper.tex": "text\n" }).commit("Paper and idea");
    expect(lab.json("reduce").submissions[0].ids).toEqual(["I001"]);
    expect(lab.land({ "inbox/b.md": idea("B") }).ids).toEqual(["I002"]);
    expect(lab.git("ls-tree", "--name-only", "main")).toBe("AGENTS.md\nledger");
  });

  it("follows a renamed branch once ledger.yaml names it", () => {
    const lab = Lab.init();
    lab.git("branch", "--move", "trunk");
    expect(lab.json("reduce").error.rule).toBe("no-branch");
    lab.land({ "ledger.yaml": lab.read("ledger.yaml").replace("branch: main", "branch: trunk") });
    expect(lab.land({ "inbox/a.md": idea("A") }).ids).toEqual(["I001"]);
  });

  it("starts a new log file after 256 entries", () => {
    const lab = Lab.init();
    const ideas = Array.from({ length: 300 }, (_, index) => [`inbox/${index}.md`, idea(`Idea ${index}`, "bo")]);
    lab.land({ ...Object.fromEntries(ideas), "people/bo.md": record({ kind: "person", name: "Bo" }) });
    lab.land({ "inbox/last.md": idea("Last") });
    expect(lab.read("log/000000.jsonl").split("\n")).toHaveLength(257);
    expect(lab.json("verify")).toMatchObject({ ok: true, size: lab.entries().length });
  });
});
