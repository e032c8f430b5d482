import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { seedOfMarkdown } from "../../tools/importer/markdown-file.ts";
import { seedsOfTable } from "../../tools/importer/table.ts";
import { idea, Lab } from "../support/lab.ts";
import { folderOf } from "./folder-of.ts";
import { readBack } from "./read-back.ts";

describe("a folder of notes", () => {
  const notes = {
    "Pulsar search.md":
      "\ufeff---\r\ntags: [x-ray, ULX]\r\nobsid: 0028740101\r\naliases: Spin\r\nkind: note # my own\r\n---\r\nSee [[sub/2026-01-02-dust-echo|the echo]], [[Nowhere]] and `[[code]]`.\r\n![[curve one.png|A curve]]\r\n",
    "sub/2026-01-02-dust-echo.md":
      "Back to [[spin#Method]] or [it](../Pulsar%20search.md).\n\n![Again]({{ site.baseurl }}/pictures/curve%20one.png) ![](https://example.org/a.png)\n",
    "broken.md": "---\ntitle: A: b\n  c\n---\n# The heading\n\nText.\n",
    "long.md": `# Long\n\n${"word ".repeat(60_000)}`,
    "pictures/curve one.png": "not really a picture",
    ".obsidian/hidden.md": "Settings",
  };

  it("becomes ideas with their titles, keys, pictures and links, and a second run adds nothing", () => {
    const [lab, folder] = [Lab.init(), folderOf(notes)];
    symlinkSync(lab.keyFiles()[0], join(folder, "link.md"));
    const { files, diagnostics } = lab.json("import", folder, "--hypothesis", "--private");
    const [pulsar, broken, long, echo] = files.map((file) => readBack(lab, file));
    const [picture, overflow] = ["png", "md"].map((ending) =>
      readdirSync(lab.path("evidence/imported")).find((name) => name.endsWith(ending)),
    );
    const link = (index) => files[index].replace("ledger/inbox/", "");

    expect(pulsar.data).toMatchObject({
      title: "Pulsar search",
      "x-tags": ["x-ray", "ULX"],
      "x-obsid": "0028740101",
      "x-kind": "note",
      "x-yaml-comments": ["# my own"],
    });
    expect(pulsar.body).toBe(
      `See [the echo](${link(3)}), [[Nowhere]] and \`[[code]]\`.\n![A curve](../../evidence/imported/${picture})\n`,
    );
    expect(echo.body).toBe(
      `Back to [spin › Method](${link(0)}#method) or [it](${link(0)}).\n\n![Again](../../evidence/imported/${picture}) ![](https://example.org/a.png)\n`,
    );
    expect(broken.body).toBe("```yaml\ntitle: A: b\n  c\n```\n\n# The heading\n\nText.\n");
    expect(lab.read(`evidence/imported/${overflow}`)).toBe(notes["long.md"]);
    expect(long.body).toContain(overflow);
    expect(diagnostics.map(({ message }) => message)).toEqual(
      ["front matter cannot be read", "Nowhere", "over the limit"].map((words) => expect.stringContaining(words)),
    );

    expect(lab.json("import", folder, "--private")).toMatchObject({ files: [], skipped: 4 });
    lab.ok("reduce");
    writeFileSync(join(folder, "broken.md"), "Mended.\n");
    expect(lab.json("import", folder, "--private")).toMatchObject({
      files: [],
      diagnostics: [{ message: expect.stringContaining("has changed since it was imported as ideas/I002/idea.md") }],
    });
    expect(lab.titles()).toEqual(["Pulsar search", "The heading", "Long", "dust echo"]);
    expect(lab.json("status").ideas[0].next).toEqual(["M0", "R3"]);
    expect(readFileSync(join(folder, "Pulsar search.md"), "utf8")).toBe(notes["Pulsar search.md"]);
  });

  it("keeps each comment of the front matter, and takes nothing else for one", () => {
    const text = '---\n# first\ntitle: "A # b" # second\nby: O\'Neil # third\nplan: |\n  # A heading\n---\n';
    expect(seedOfMarkdown("a.md", "a.md", text, expect.unreachable).fields["yaml-comments"]).toEqual([
      "# first",
      "# second",
      "# third",
    ]);
  });

  it("knows its own again under any name, whatever other ideas hold", () => {
    const [lab, folder] = [Lab.init(), folderOf({ [`"A": ${"long name ".repeat(15)}.md`]: "Text.\n" })];
    lab.land({ "inbox/a.md": `${idea("Odd")}x-imported:\n  digest: a\n  from: "\n` });
    expect([1, 2].map(() => lab.json("import", folder).files.length)).toEqual([1, 0]);
  });
});

describe("a table", () => {
  const rows = (text, file = "t.csv", warn = () => expect.unreachable()) =>
    seedsOfTable(file, text, warn).map(({ title, fields, body }) => ({ title, fields, body }));
  const CLEAN = 'Title,Flux,Notes\n"M31, the core",1.5,Bright\nM33,007,Faint\n';

  it.each([
    ["semicolons", "Title;Flux;Notes\nM31, the core;1.5;Bright\nM33;007;Faint\n"],
    ["tabs", "Title\tFlux\tNotes\nM31, the core\t1.5\tBright\nM33\t007\tFaint"],
    ["Excel's sep= line", "sep=;\nTitle;Flux;Notes\nM31, the core;1.5;Bright\nM33;007;Faint\n"],
    ["a title and empty rows", `My targets,,\n,,\n\n${CLEAN},,\n`],
    ["a code fence round it", `\`\`\`csv\n${CLEAN}\`\`\`\n`],
    ["another letter case, and spaces", CLEAN.replace("Title,", " TITLE , ")],
  ])("reads the same with %s", (_, text) => {
    expect(rows(text)).toEqual([
      { title: "M31, the core", fields: { Flux: "1.5" }, body: "Bright\n" },
      { title: "M33", fields: { Flux: "007" }, body: "Faint\n" },
    ]);
  });

  it("leaves out a row of units and one of totals, and says so", () => {
    const warned = [];
    const text = `${CLEAN.replace("\n", "\n,erg/s,\n")}Total,8.5,\n`;
    expect(rows(text, "t.csv", ({ line }, message) => warned.push(`${line}: ${message}`))).toEqual(rows(CLEAN));
    expect(warned).toEqual([expect.stringMatching(/^2: .*units/), expect.stringMatching(/^5: .*totals/)]);
  });

  it.each([
    ["- title: A\n\tflux: 1\n", 2, "indented with a tab"],
    ["- title:\u00a0A\n  flux: 1\n", 1, "no-break space"],
    ["- title: A\n  title: B\n", 2, "title is given twice"],
  ])("names the cause of a slip in YAML: %j", (text, line, words) => {
    expect(() => rows(text, "t.yaml")).toThrow(
      expect.objectContaining({ problem: expect.objectContaining({ line, message: expect.stringContaining(words) }) }),
    );
  });

  it.each([
    ["its first cell is empty", "Rank,Title\n,One\n1,Two\n"],
    ["the header leaves an index unnamed", ",Title\n0,One\n1,Two\n"],
    ["the caption is a column's name", "Summary,\nRank,Title\n1,One\n2,Two\n"],
  ])("keeps its first row when %s", (_, text) => {
    expect(rows(text).map(({ title }) => title)).toEqual(["One", "Two"]);
  });

  it("takes JSON's null for an empty cell, passes over its comments, and tells of a row with no title", () => {
    const warned = [];
    const text = '// mine\n[{"title": "null", "flux": null}, {"title": null, "flux": 1.50}]';
    expect(rows(text, "t.json", (_, message) => warned.push(message))).toMatchObject([
      { title: "null", body: "" },
      { title: "t: flux 1.50" },
    ]);
    expect(warned).toEqual([expect.stringContaining("has no title")]);
  });

  it("may be one column, or a YAML list of titles", () => {
    expect(rows("Idea\nOne\nTwo\n").map(({ title }) => title)).toEqual(["One", "Two"]);
    expect(rows("ideas: [One, { name: Two }]", "t.yaml").map(({ title }) => title)).toEqual(["One", "Two"]);
  });

  it.each([
    ["a,b\n1,2\n1,2,3\n1,2\n", 3, "this row has 3 cells"],
    ["Idea\nM31, the core\nM33, an arm\n", 2, "this row has 2 cells"],
    ["Title,Flux\n", 1, "no rows"],
    ['a,b\n1,"2\n', 2, "cannot be read as CSV"],
  ])("is refused at its line when it is ambiguous", (text, line, words) => {
    expect(() => rows(text)).toThrow(
      expect.objectContaining({ problem: expect.objectContaining({ line, message: expect.stringContaining(words) }) }),
    );
  });
});
