import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { inCommonMarkdown } from "../../tools/importer/dialects.ts";
import { withheldByItself, withoutComments } from "../../tools/importer/private.ts";
import { seedsOfTable } from "../../tools/importer/table.ts";
import { vaultOf } from "../../tools/importer/vault.ts";
import { htmlOf, linkBody, typeset } from "../../tools/publisher/typeset.ts";
import { Lab } from "../support/lab.ts";
import { folderOf } from "./folder-of.ts";
import { readBack } from "./read-back.ts";

describe("what a note says of itself", () => {
  const kindOf = (text, isOptIn = false) => withheldByItself(text, "2026-06-01T00:00:00Z", isOptIn)?.kind;

  it.each([
    "---\npublish: false\n---\n",
    '---\ntitle: A\nPublished: "No" # later\n---\n',
    "---\ndraft: true\n---\n",
    "---\ndraft:\u00a0true\n---\n",
    "---\n{ title: A, private: yes }\n---\n",
    "---\ntitle: A: b\n  c\n\ndg-publish: false\n---\n",
    "---\npublish: false\nNever closed",
    "---\ntags:\n  - stars\n  - private\n---\n",
    "---\npublish:\n  - false\n---\n",
    "---\npublish:\n  false\n---\n",
    "---\ndraft: [true]\n---\n",
    "---\ntags: private work\n---\n",
    "A thought. #private\n",
    "#Private/diary\n\nA thought in `code`.\n",
    "---\npassword: x\n---\n",
    "---\npublishDate: 2027-01-01\n---\n",
    "+++\ntitle = 'A'\ndraft = true\n+++\n",
    '{\n  "params": { "a": 1 },\n  "b": { "c": 1 }\n  ,"draft": true\n}\n',
    '{ "draft": true }\nText\n',
    "title:: A\npublic:: false\n\n- Text\n",
  ])("keeps it private: %j", (text) => expect(kindOf(text)).toBe("private"));

  it.each(["---\ncreated: {{date}}\n---\n", "# <% tp.file.title %>\n", "---\nfoam_template:\n  name: A\n---\n"])(
    "makes it a template: %j",
    (text) => expect(kindOf(text)).toBe("template"),
  );

  it.each([
    "---\ndraft: false\npublish: true\npublished: 2020-01-01\npublishDate: 2020-01-01\n---\n",
    "---\ntitle: A private matter\ntags: [private-equity, private schools]\ntemplate: post\n---\n",
    "---\ntitle: A\n---\nHugo has\n\ndraft: true\n",
    "---\npassword:\ntitle: A\n---\n",
    "A field is `a #private` one. See [it](#private), a.org/#private and #private-equity.\n",
    "Type `<% tp.file.title %>` there.\n",
  ])("lets it in: %j", (text) => expect(kindOf(text)).toBeUndefined());

  it("must be that it is published, where the site asks for that", () => {
    expect(["Text", "---\npublish: true\n---\n"].map((text) => kindOf(text, true))).toEqual(["private", undefined]);
  });
});

it.each([
  ["Public. %%private%%", "Public. "],
  ["a\n%%\nb\n\nc\n%%\nd <!-- e --> f", "a\n\nd  f"],
  ["a {% comment %}b{% endcomment %}\n#+BEGIN_COMMENT\nc\n#+END_COMMENT", "a \n"],
  ["It costs $5 %%b%% or $6, `c`.", "It costs $5  or $6, `c`."],
  ["`a`\n\n\t%%b%%\n\n    %%c%%", "`a`\n\n\t\n\n    "],
  ["%%\n```\n%%\na %%b%%", "\na "],
  ["---\na: b %%c\n---\nd", "---\na: b \n---\nd"],
  ["`a`\n\n[//]: # (b)\n[comment]: <> (c)\n[comment]: #d\ne", "`a`\n\n\n\n[comment]: #d\ne"],
  ["a %% never closed\n\nb", "a "],
  ["`%%a%%`\n\n```mermaid\n%% b\n```\n", "`%%a%%`\n\n```mermaid\n%% b\n```\n"],
])("comments go, and code stays: %j", (text, kept) => expect(withoutComments(text).text).toBe(kept));

it("obeys the settings of each tool", () => {
  const root = folderOf({
    "quartz.config.ts": '// ignorePatterns: ["a.md"]\nignorePatterns: ["**/diary", "*.tmp.md"],',
    "_config.yml": "exclude: [content/jekyll.md]",
    ".gitignore": "unshared/\r\n",
    "logseq/config.edn": ';; :hidden ["/content/a.md"]\n{:hidden ["/content/logseq.md"]}',
    "content/.obsidian/templates.json": '{"folder": "Meta/Forms"}',
    "content/.obsidian/plugins/templater-obsidian/data.json": '{"templates_folder": "Blanks"}',
    "content/.obsidian/daily-notes.json": '{"template": "Day"}',
    "content/.obsidian/app.json": '{"userIgnoreFilters": ["Old [1]/"]}',
  });
  const { withheld } = vaultOf(join(root, "content"), "", false);
  const expected = {
    private: ["x/diary/a.md", "b.tmp.md", "jekyll.md", "unshared/a.md", "logseq.md", "Old [1]/a.md", "_drafts/a.md"],
    template: ["Meta/Forms/a.md", "Blanks/a.md", "Day.md", "99 - Templates/a.md", "archetypes/a.md"],
    undefined: ["a.md", "Meta/a.md", "Private equity/a.md", "DNA templates/a.md"],
  };
  for (const [kind, paths] of Object.entries(expected))
    expect(paths.filter((path) => String(withheld(path)?.kind) !== kind)).toEqual([]);
});

it.each([
  ["> [!WARNING]- Too ==faint==\n> Text", "> **Warning:** Too **faint**\n>\n> Text"],
  ["> > [!note]\n> > Text", "> > **Note**\n> >\n> > Text"],
  ["- > [!tip] Look\n  > Text", "- > **Tip:** Look\n  >\n  > Text"],
  ["A fact. ^Ab12cd\nx ^2\ny ^1", 'A fact. <a id="block-ab12cd"></a>\nx ^2\ny <a id="block-1"></a>'],
  ["a==b and c==d\n```\n> [!note] ^abcdef\n```", "a==b and c==d\n```\n> [!note] ^abcdef\n```"],
])("writes Obsidian's marks as common Markdown: %j", (text, written) =>
  expect(inCommonMarkdown(text, new Set(["1"]))).toBe(written),
);

it("puts no invisible mark in a table's addresses", () => {
  const [{ body }] = seedsOfTable("t.csv", "Title,See\nA,https://example.org/a_b or *@me\n", expect.unreachable);
  expect(body).toBe("- See: <https://example.org/a_b> or \\*\\@me\n");
});

describe("a vault's subfolder", () => {
  const files = {
    "thoughts/a.md":
      '---\ncover: "[[pictures/sky.png]]"\nup: [[b]]\nmood: calm # SECRET\n---\nPublic. %%SECRET ![[SECRET.png]]%%\n\n' +
      "[[thoughts/b#The fit]] [[b#^fact|it]] [[#Top]] [[thoughts/hidden|a note]] [[posts/other]] ![[thoughts/in.png|300]] ![[private/scan.png]]\n\n# Top\n",
    "thoughts/b.md": "## The fit\n\nIt holds. ^fact\n\n[Back](thoughts/a.md#Top)\n",
    "thoughts/c.md": "---\ntitle: See https://example.org/c\nauthor: Lomb\nyear: 1976\n---\n",
    "thoughts/hidden.md": "---\npublish: false\n---\nSECRET\n",
    "thoughts/templates/day.md": "Today\n",
    "thoughts/in.png": "in",
    "thoughts/SECRET.png": "SECRET",
    "pictures/sky.png": "sky",
    "private/scan.png": "SECRET",
    "posts/other.md": "Other\n",
  };
  const everything = (lab) =>
    readdirSync(lab.path(""), { recursive: true, withFileTypes: true })
      .filter((each) => each.isFile())
      .map((each) => readFileSync(join(each.parentPath, each.name), "utf8"))
      .join("");

  it("lands with its links alive and nothing private, and says what it left out", () => {
    const lab = Lab.init(undefined, { rules: 2 });
    const source = join(folderOf({ ...files, ".obsidian/app.json": "{}" }), "thoughts");
    const said = lab.ok("import", source);
    expect(said).toContain("1 private note, which --private would bring:\n  hidden.md: it says publish: false");
    expect(said).toContain("the comments in 1 note, which --private would bring:\n  a.md: it has 2 comments");
    expect(said).toContain("1 template, which --templates would bring");
    expect(said).toContain("thoughts/hidden, posts/other, private/scan.png");

    const landed = lab.ok("reduce");
    expect(landed).toContain("See https://example.org/c");
    expect(landed).not.toContain("\u2060");
    lab.ok("verify");
    expect(everything(lab)).not.toContain("SECRET");
    const [a, b, c] = [1, 2, 3].map((n) => readBack(lab, `ledger/ideas/I00${n}/idea.md`).body);
    expect(a.replace(/\.\.\/\.\.\/evidence\/imported\/\w+-/g, "")).toBe(
      "Public. \n\n[thoughts/b › The fit](../I002/idea.md#the-fit) [it](../I002/idea.md#block-fact) [Top](#top) a note posts/other " +
        "![thoughts/in.png](in.png) private/scan.png\n\n# Top\n\n---\n\n- cover: ![pictures/sky.png](sky.png)\n- up: [b](../I002/idea.md)\n",
    );
    expect(c).toBe("- author: Lomb\n- year: 1976\n");

    const page = (text) => {
      const tree = typeset(text, { scope: "idea", under: 2 });
      linkBody(tree, { file: () => undefined, record: (id) => `/ideas/${id}/` });
      return htmlOf(tree);
    };
    expect(page(a)).toMatch(/href="\/ideas\/I002\/#idea-the-fit".*href="\/ideas\/I002\/#idea-block-fact"/);
    expect(page(b)).toMatch(/id="idea-the-fit".*It holds. <span id="idea-block-fact"><\/span>.*I001\/#idea-top/s);
  });

  it("brings the rest when asked, and finds its own files with no vault round it", () => {
    const lab = Lab.init();
    const { files: written, leftOut } = lab.json(
      "import",
      join(folderOf(files), "thoughts"),
      "--private",
      "--templates",
    );
    expect([written.length, leftOut]).toEqual([5, []]);
    const { body } = readBack(lab, written[0]);
    expect(body).toContain("%%SECRET");
    expect(body).toMatch(/\[a note\]\(import-00004-hidden.*!\[thoughts\/in.png\]\(..\/..\/evidence/);
  });
});
