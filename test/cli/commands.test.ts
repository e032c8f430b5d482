import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { idea, Lab, results, scratch } from "../support/lab.ts";

describe("the command line", () => {
  it("takes -C and --json before or after the command, from any subfolder", () => {
    const lab = Lab.init().write({ "inbox/a.md": idea("A") });
    const elsewhere = new Lab(undefined, lab.home);
    const before = elsewhere.ok("-C", lab.path("roles"), "--json", "check");
    expect(results(JSON.parse(before))).toEqual(["landed I001"]);
    expect(elsewhere.ok("check", "--json", "-C", lab.dir)).toBe(before);
  });

  it.each([
    [["reduse"], "Did you mean reduce?"],
    [["verify", "--fast"], "unknown option"],
    [["init"], "needs an owner"],
    [["init", "--owner", "Ada L"], "cannot be a handle"],
    [["init", "--owner", "ada", "--agent", "claude"], "claude:anthropic"],
    [["check"], "gatebook init"],
    [["verify", "-C", "nowhere"], "there is no folder"],
  ])("answers %j with status 2 and no stack trace", (args, words) => {
    const { status, output } = new Lab().run(...args);
    expect(status).toBe(2);
    expect(output).toContain(words);
    expect(output).not.toMatch(/^\s+at /m);
  });

  it.each([
    ["is missing", []],
    ["may not be run", ["git", "pandoc"]],
  ])("reads a ledger where a program %s, and says what to install for the rest", (_, files) => {
    const [lab, bin] = [Lab.init(), scratch()];
    lab.land({ "inbox/a.md": idea("A") });
    const example = new Lab(fileURLToPath(new URL("../..", import.meta.url)));
    for (const file of files) writeFileSync(join(bin, file), "", { mode: 0o644 });
    for (const { env } of [lab, example]) env.PATH = bin;
    expect(lab.json("status").ideas).toMatchObject([{ title: "A" }]);
    expect(lab.json("reduce").error.rule).toBe("git-missing");
    expect(example.json("export", "I001", "--out", join(scratch(), "a.docx")).error.rule).toBe("no-pandoc");
  });

  // Windows cannot store such a name.
  it.skipIf(process.platform === "win32")("lets no control character of a submission reach the terminal", () => {
    const lab = Lab.init().write({
      "inbox/a\u001b[2J\n.md": "",
      "inbox/b.md": "---\nkind: idea\nagent: ada\n\u202etitle\u009b: x\n---\n",
    });
    for (const flags of [[], ["--json"]]) {
      const { status, output } = lab.run("check", ...flags);
      expect(status).toBe(1);
      expect(output).toContain("a\\u001b[2J\\n.md");
      expect(output.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
    }
  });
});

describe("init", () => {
  it("makes its folder, takes git's name and address, and never runs twice", () => {
    const outer = new Lab();
    outer.git("config", "--global", "user.name", "Ada Lovelace");
    outer.git("config", "--global", "user.email", "Ada@Example.org");
    const made = outer.json("-C", "1984", "init", "--owner", "Ada", "--origin", "example.org/lab");
    const lab = new Lab(join(outer.dir, "1984"), outer.home);
    expect(lab.read("people/ada.md")).toBe("---\nkind: person\nname: Ada Lovelace\nemail: ada@example.org\n---\n");
    expect(lab.entries()[0].data).toMatchObject({ origin: "example.org/lab", key: made.key });
    expect(lab.run("init", "--owner", "bo").status).toBe(1);
    expect(lab.run("verify", "--key", made.key).status).toBe(0);
  });

  it.each([1, 2])("shows defaults in ledger.yaml that are the real ones, under rules %i", (rules) => {
    const lab = Lab.init(undefined, { rules });
    lab.land({ "ledger.yaml": lab.read("ledger.yaml").replace(/^# (?=[a-z]+:)/gm, "") });
    const [first, second] = lab.entries().filter(({ kind }) => kind === "policy");
    expect(second.data).toEqual(first.data);
  });
});

describe("new", () => {
  it("writes records that land in the order of their making, and a shift that must be filled in", () => {
    const lab = Lab.init();
    lab.ok("new", "idea", "Zebra: 1984");
    lab.ok("new", "idea", "Aardvark", "--as", "ada/claude");
    lab.ok("new", "person", "Bo");
    lab.ok("reduce");
    expect(lab.titles()).toEqual(["Zebra: 1984", "Aardvark"]);

    const file = lab.json("new", "shift", "i1", "m0", "--as", "bo").file.replace("ledger/", "");
    expect(results(lab.json("check"))).toEqual(["refused"]);
    lab.ok("new", "act", "park", "I002", "No", "time");
    const filled = lab.read(file).replace(/^( {2}\w+:)$/gm, "$1 Something");
    expect(lab.land({ [file]: filled, "evidence/I001/a.csv": "1\n" }).ids).toEqual(["S001", "A001"]);
  });

  it("names what it does not know", () => {
    const lab = Lab.init();
    expect(lab.run("new", "shift", "I007", "R4").output).toContain("no idea I007");
    expect(lab.run("new", "idea", "A", "--as", "ada/claud").output).toContain("--as with ada/claude");
    expect(lab.run("new", "poem").status).toBe(2);
  });
});

describe("fmt", () => {
  it("canonicalises what has changed, once, and leaves evidence and broken records as they are", () => {
    const broken = "---\r\nkind: idea\r\nagent: ada\r\ntitle: B\r\ntitel: C\r\n---\r\n";
    const lab = Lab.init().write({
      "inbox/a.md": "\ufeff---\r\nTitle: A\r\nagent: ADA\r\nkind: Idea\r\n---\r\nBody\r\n",
      "evidence/a.csv": "1\r\n",
    });
    expect(lab.run("fmt", "--check").status).toBe(1);
    expect(lab.json("fmt").files).toEqual(["ledger/inbox/a.md"]);
    expect(lab.read("inbox/a.md")).toBe("---\nkind: idea\nagent: ada\ntitle: A\n---\nBody\n");
    expect(lab.run("fmt", "--check").status).toBe(0);
    expect(lab.write({ "inbox/b.md": broken }).run("fmt").status).toBe(1);
    expect([lab.read("inbox/b.md"), lab.read("evidence/a.csv")]).toEqual([broken, "1\r\n"]);
  });
});
