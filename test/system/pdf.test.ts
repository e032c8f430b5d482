// The embedded Typst, with nothing on the PATH. Poppler reads what it wrote.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { templateFor } from "../../tools/exporter/typst/template.ts";
import { idea, Lab, scratch } from "../support/lab.ts";
import { SCIENTIFIC_DRAFT } from "../support/scientific-draft.ts";

const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);
const JPEG = Buffer.from(
  "/9j/4AAQSkZJRgABAQEAAAAAAAD/2wBDAAgGBgcGBQgHBwcJCQgKDBQNDAsLDBkSEw8UHRofHh0aHBwgJC4nICIsIxwcKDcpLDAxNDQ0Hyc5PTgyPC4zNDL/2wBDAQkJCQwLDBgNDRgyIRwhMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjL/wAARCAACAAIDASIAAhEBAxEB/8QAFQABAQAAAAAAAAAAAAAAAAAAAAX/xAAcEAACAgIDAAAAAAAAAAAAAAAAAQQFAgNDUXH/xAAUAQEAAAAAAAAAAAAAAAAAAAAA/8QAFBEBAAAAAAAAAAAAAAAAAAAAAP/aAAwDAQACEQMRAD8ApTbWxU+QlYSklty5su/QAB//2Q==",
  "base64",
);
const svg = (inside) => `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="50">${inside}</svg>`;
const poppler = (...args) => String(execFileSync(args[0], args.slice(1)));

function labWith(files, ...flags) {
  const lab = new Lab();
  lab.ok("init", "--owner", "ada", ...flags);
  lab.land({ "inbox/a.md": idea("A pulsar") });
  lab.land(files);
  return lab;
}

function exported(lab, ...flags) {
  const [file, { PATH }] = [join(scratch(), "a.pdf"), lab.env];
  lab.env.PATH = scratch();
  const { pages, warnings } = lab.json("export", "I001", "--out", file, ...flags);
  lab.env.PATH = PATH;
  const text = poppler("pdftotext", "-layout", file, "-");
  return { file, pages, text, warnings: warnings.filter((warning) => !/^I001 is|^In the text/.test(warning)) };
}

test("a draft's text, mathematics, notes, links and pictures all come out", () => {
  const lab = labWith({
    "evidence/I001/a.png": PNG,
    "evidence/I001/b.jpg": JPEG,
    "evidence/I001/c.svg": svg('<text y="20" font-family="sans-serif">Exposure</text>'),
    "ideas/I001/draft.md": `${SCIENTIFIC_DRAFT}
3. Fold[^n]
4. See [arXiv](https://arxiv.org/abs/1)[^n]

${["a.png", "b.jpg", "c.svg"].map((name) => `![The *${name}* curve](evidence/I001/${name})`).join("\n\n")}

[^n]: At each period.
`,
  });
  const { file, text, warnings } = exported(lab);
  expect(warnings).toEqual([]);
  for (const part of ["$500 for compute and $1,200", "ℝ", "𝐯", "𝒛", "α = 0.05", "Чебышёв", "λ = 2 * π", "Exposure"])
    expect(text).toContain(part);
  expect(text).toMatch(/𝑚𝑐.* \(1\)\n.*𝑑 +\(A\)\n.*= ?1 +\(2\)\n.*by \(2\) +\(3\)\n.*Table 1\. Chances.*eighty/su);
  expect(text).toMatch(/3\. Fold.*4\. See.*Figure 1\. The a\.png.*Figure 2\. The b\.jpg.*Figure 3\. The c\.svg/s);
  expect(text.match(/At each period/g)).toHaveLength(1);
  expect(poppler("pdfimages", "-list", file).match(/^ +\d+ +\d+ image/gm)).toHaveLength(2);
  const links = poppler("pdftohtml", "-stdout", "-i", file);
  expect(links).toMatch(/<a href="[^"]*#1">[^<]*method/);
  expect(links).toContain('href="https://arxiv.org/abs/1"');
});

test("Typst code in a draft stays text, no other file is read, and a bad formula or picture costs only itself", () => {
  const secret = join(scratch(), "secret.svg");
  writeFileSync(secret, svg('<text y="20">SWORDFISH</text>'));
  const typed = '");panic(1);(" #panic(2) ]#panic(3)[ \\u{22}';
  const lab = labWith({
    "evidence/I001/linked.svg": svg(`<image href="${secret}" width="200" height="50"/>`),
    "evidence/I001/cut.png": PNG.subarray(0, 40),
    "ideas/I001/draft.md": [
      ...[`# ${typed}`, typed, `## ${typed}`, `\`${typed}\``, `\`\`\`\n${typed}\n\`\`\``, `| ${typed} |\n| - |`],
      String.raw`$\text{");panic(4);(" \#panic(5)}$ and $panic(6) \#panic(7)$ and $\input{a}$ and $\phase{x}$ and $\angl{n}$`,
      `[link](https://a.example/");panic(8);(") and [lost](#nowhere) and \u{10ffff}\u{1e900}`,
      ...[secret, "evidence/I001/linked.svg", "evidence/I001/cut.png"].map((path) => `![](${path})`),
    ].join("\n\n"),
  });
  const { text, warnings } = exported(lab);
  expect(text.match(/#panic\(2\)/g)).toHaveLength(6);
  expect(text).toContain("#panic(5)");
  expect(text).not.toContain("SWORDFISH");
  for (const warning of [
    /\\input\{a\} is set as code: it is broken/,
    /\\angl\{n\} is set as code: Typst cannot/,
    /#nowhere is set as text/,
    /secret\.svg is left out: it is not/,
    /cut\.png is left out: its file cannot be read/,
  ])
    expect(warnings.join("\n")).toMatch(warning);
});

test("the commands of astronomy's journals are set", () => {
  const draft = String.raw`$6563\AA$; $M_\sun$; $45\degr$; $x \la y$; $\ion{Fe}{25}$; $\mbox{at rest}$`;
  const { text, warnings } = exported(labWith({ "ideas/I001/draft.md": `# A\n\n${draft}\n` }));
  expect(warnings).toEqual([]);
  for (const shown of ["⊙", "45∘", "≲", "FeXXV", "atrest"]) expect(text.replace(/\s/g, "")).toContain(shown);
});

test("a negative space steps back", () => {
  const lab = labWith({ "ideas/I001/draft.md": "# A\n\n$1\\!2$ near\n\n$12$ far\n" });
  const words = poppler("pdftotext", "-bbox", exported(lab).file, "-");
  const [near, far] = ["near", "far"].map((word) => Number(new RegExp(`xMin="([\\d.]+)".*>${word}<`).exec(words)[1]));
  expect(near).toBeLessThan(far);
});

test("a possessive after a bracket keeps its apostrophe", () => {
  const lab = labWith({ "ideas/I001/draft.md": "# A\n\n[Lee (2012)](https://a.example)'s idea is 'sound'.\n" });
  expect(exported(lab).text).toContain("Lee (2012)’s idea is ‘sound’.");
});

test("no page ends in a table's caption", () => {
  const tables = Array.from(
    { length: 60 },
    (_, n) => `Table: Costs\n\n| Item |\n| - |\n${"| Bolts |\n".repeat(1 + (n % 5))}`,
  );
  const { text, pages } = exported(labWith({ "ideas/I001/draft.md": tables.join("\nThen.\n\n") }));
  expect(pages).toBeGreaterThan(5);
  expect(text).not.toMatch(/Costs\s+\d+\s*\f/);
});

test("the appendix has the last page to itself", () => {
  const { text, pages, warnings } = exported(new Lab(fileURLToPath(new URL("../..", import.meta.url))), "--appendix");
  expect(warnings).toEqual([]);
  const parts = text.split("\f");
  expect(parts[pages - 2]).toContain("References");
  expect(parts[pages - 1]).toMatch(/^\s*Appendix.*checkpoint/s);
});

const LOOKS = {
  observing: /Observing proposal.*1\. Summary/s,
  grant: /A\. Summary.*Page 1 of 1/s,
  paper: /^ *1 Summary/m,
  "open-problem": /^ {9,}1\. Summary/im,
};

test.each(readdirSync(new URL("../../templates/presets", import.meta.url)))("%s has its own template", (file) => {
  const preset = file.replace(".yaml", "");
  const draft = `${SCIENTIFIC_DRAFT.replace("2. Method", "Method {#2-method}")}\n## References\n\nNone.\n`;
  const { text, warnings } = exported(labWith({ "ideas/I001/draft.md": draft }, "--preset", preset));
  expect(warnings).toEqual([]);
  expect(text).toMatch(LOOKS[preset]);
  if (preset !== "grant") expect(text).not.toMatch(/3\.? References/i);
});

test("a lab keeps its preset's template when it changes a section", () => {
  expect(templateFor(["Statement", "Prior work", "Results", "Proofs", "Thanks"])).toBe("open-problem.typ");
  expect(templateFor(["Summary", "Motivation", "Method", "Feasibility", "References"])).toBe("plain.typ");
});

test("an owner's template is used, and a fault in it is named by its line", () => {
  const lab = labWith({ "ideas/I001/draft.md": "# A pulsar\n\nIt spins.\n" });
  const own = join(scratch(), "call.typ");
  writeFileSync(own, '#import "grant.typ"\n#let template(..given, body) = grant.template(..given)[CYCLE 26: #body]');
  expect(exported(lab, "--template", own).text).toMatch(/A pulsar.*CYCLE 26:.*It spins.*Page 1 of 1/s);
  writeFileSync(own, "// A call.\n#let template(title: none, lab: none, body) = cycle(body)");
  expect(lab.run("export", "I001", "--format", "pdf", "--template", own)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/call\.typ:2/),
  });
});

test("a ready idea's page links to its PDF", () => {
  const out = join(scratch(), "site");
  new Lab(fileURLToPath(new URL("../..", import.meta.url))).ok("site", "--out", out);
  expect(readFileSync(join(out, "ideas/I001/index.html"), "utf8")).toContain('href="/proposals/I001.pdf"');
  expect(poppler("pdftotext", join(out, "proposals/I001.pdf"), "-")).toContain("The pilot gave");
}, 240_000);

test("check counts the pages of a changed draft, and a pack gives the limit", () => {
  const lab = labWith({ "ideas/I001/draft.md": "# A pulsar\n" }, "--preset", "observing");
  lab.write({ "ideas/I001/draft.md": `# A pulsar\n\n${"It spins.\n\n".repeat(200)}` });
  const { notices } = lab.json("check");
  lab.ok("reduce");
  expect(notices).toEqual([
    `ledger/ideas/I001/draft.md makes a PDF of ${exported(lab).pages} pages, over the limit of 4.`,
  ]);
  expect(lab.ok("pack", "I001", "R2")).toContain("Page limit of the proposal: 4");
});
