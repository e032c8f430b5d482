// Real pandoc and XeLaTeX. A PDF goes through them if it has a bibliography, and otherwise through Typst.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { idea, Lab, scratch } from "../support/lab.ts";
import { SCIENTIFIC_DRAFT } from "../support/scientific-draft.ts";

const PIXEL = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);
const textOf = (pdf) => String(execFileSync("pdftotext", [pdf, "-"]));

test("the example's ready idea becomes a PDF, with a warning only past the page limit", () => {
  const example = new Lab(fileURLToPath(new URL("../..", import.meta.url)));
  const out = join(scratch(), "I001.pdf");
  const { pages, warnings } = example.json("export", "I001", "--out", out, "--appendix", "--pages", "1");
  expect(String(execFileSync("pdfinfo", [out]))).toMatch(new RegExp(`Pages: +${pages}\n`));
  expect(warnings).toEqual([`It has ${pages} pages with its appendix, and the limit is 1.`]);
  expect(textOf(out)).toMatch(/The pilot gave.*Appendix/s);
});

test("a template, a bibliography and figures are used, and a draft cannot make TeX read a file", () => {
  const [lab, folder] = [Lab.init(), scratch()];
  const secret = join(folder, "secret.tex");
  writeFileSync(secret, "SWORDFISH");
  writeFileSync(join(folder, "secret.png"), PIXEL);
  writeFileSync(
    join(lab.dir, "refs.bib"),
    "@article{lomb, author={Lomb, N. R.}, title={Unequally spaced data}, year=1976}",
  );
  writeFileSync(join(folder, "call.tex"), "CYCLE 26: $title$\n$body$");
  const attempts = [
    `\\input{${secret}}`,
    `$\\input{${secret}}$`,
    `$\\gdef\\par{\\input{${secret}}}$`,
    `\`\\input{${secret}}\`{=latex}`,
    `\`\`\`\n\\end{verbatim}\\input{${secret}}\n\`\`\``,
    `![](${folder}/secret.png)`,
  ];
  lab.land({ "inbox/a.md": idea("A pulsar") });
  lab.land({
    "ledger.yaml": `${lab.read("ledger.yaml")}export: { bibliography: refs.bib }\n`,
    "evidence/I001/curve.png": PIXEL,
    "ideas/I001/draft.md": `# A pulsar\n\nAs in [@lomb], at 5″ and $\\chi^2$.\n\n![The curve](../../evidence/I001/curve.png)\n\n${attempts.join("\n\n")}\n`,
  });

  const { warnings } = lab.json("export", "I001", "--format", "pdf");
  const text = textOf(join(lab.dir, "I001.pdf"));
  expect(text).toMatch(/Lomb 1976.*Figure 1: The curve.*Unequally Spaced Data/s);
  expect(text).not.toContain("SWORDFISH");
  expect(warnings.filter((warning) => /set as code|left out/.test(warning))).toHaveLength(3);
  expect(warnings.join()).not.toContain("Missing character");

  lab.ok("export", "I001", "--out", join(folder, "tex/a.tex"), "--template", join(folder, "call.tex"));
  expect(readFileSync(join(folder, "tex/a.tex"), "utf8")).toMatch(
    /^CYCLE 26: A pulsar\n.*includegraphics.*evidence\/I001\/curve\.png/s,
  );
  expect(existsSync(join(folder, "tex/evidence/I001/curve.png"))).toBe(true);
  lab.ok("export", "I001", "--format", "docx");
  expect(String(execFileSync("pandoc", [join(lab.dir, "I001.docx"), "--to", "markdown"]))).toMatch(
    /Lomb 1976.*media\//s,
  );
});

test("code keeps its comments and is no heading, and aligned equations are set", () => {
  const lab = Lab.init();
  lab.land({ "inbox/a.md": idea("A pulsar") });
  const code = "```\n# Fold it\n<!-- kept -->\n```";
  const equations = "$$\\begin{align} a &= b \\\\ c &= d \\end{align}$$\n\n$$\\begin{equation} e \\end{equation}$$";
  lab.land({ "ideas/I001/draft.md": `<!-- hidden -->\n# A pulsar\n\n${code}\n\n${equations}\n` });
  writeFileSync(join(lab.dir, "refs.bib"), "");
  for (const format of ["pdf", "latex"]) lab.ok("export", "I001", "--format", format, "--bibliography", "refs.bib");
  expect(textOf(join(lab.dir, "I001.pdf"))).toMatch(/^A pulsar\s+# Fold it\s+<!-- kept -->/);
  expect(readFileSync(join(lab.dir, "I001.tex"), "utf8")).toContain("\\title{A pulsar}");
});

test("scientists' habits are set in every format, and a command that TeX lacks costs only its formula", () => {
  const lab = Lab.init();
  lab.land({ "inbox/a.md": idea("A pulsar") });
  writeFileSync(join(lab.dir, "refs.bib"), "@article{lomb, author={Lomb, N. R.}, title={Spaced data}, year=1976}");
  lab.land({ "ideas/I001/draft.md": `${SCIENTIFIC_DRAFT}\nAs @lomb has it, $\\Set{x}$ and $\\Set{y}$.\n` });
  const { warnings } = lab.json("export", "I001", "--format", "pdf", "--appendix", "--bibliography", "refs.bib");
  expect(warnings.filter((warning) => !/^I001 is|^In the text/.test(warning))).toEqual([
    "The formula \\Set{x} is set as code: TeX cannot set it.",
    "The formula \\Set{y} is set as code: TeX cannot set it.",
  ]);
  const text = textOf(join(lab.dir, "I001.pdf"));
  for (const part of ["$500 for compute and $1,200", "ℝ", "𝒛", "α = 0.05", "Чебышёв", "(A)", "(3)", "eighty", "λ = 2"])
    expect(text).toContain(part);
  expect(text).toMatch(/Spaced Data.*\fAppendix/s);

  for (const format of ["latex", "docx"]) lab.ok("export", "I001", "--format", format);
  expect(readFileSync(join(lab.dir, "I001.tex"), "utf8")).toMatch(
    /(?:hyperlink\{|hyperref\[)2-method.*\\label\{2-method\}/s,
  );
  expect(String(execFileSync("pandoc", [join(lab.dir, "I001.docx"), "--to", "markdown"]))).toMatch(
    /\\mathbb\{R\}.*\(A\)/s,
  );
});
