import { expect, test } from "vitest";
import { IDEA, read, readFile, rendered, SHIFT } from "./reading.ts";

const titled = (title: string) => read(`kind: idea\nagent: ada\ntitle: ${title}`);
const laughs = [..."abcdefghi"].map(
  (name, index, names) => `x-${name}: &${name} [${Array(9).fill(index ? `*${names[index - 1]}` : "lol")}]`,
);

test("each slip gets its line, its cause and its mend", async () => {
  const slips = {
    "no front matter": readFile("# Notes\n"),
    "an empty file": readFile(""),
    "JavaScript front matter": readFile("---js\n{ kind: process.exit(1) }\n---\n"),
    "JSON front matter": readFile("--- json\n{}\n---\n"),
    "never closed": readFile(`---\n${IDEA}Body`),
    "closed by four dashes": readFile(`---\n${IDEA}----\nBody`),
    "UTF-16": readFile(Buffer.from(`---\n${IDEA}---\n`, "utf16le")),
    "Latin-1": readFile(Buffer.from(`---\n${IDEA}---\nÅngström`, "latin1")),
    "a colon in a title": titled("M101: a search"),
    "a bracket opening a title": titled("[Draft] Pulsations"),
    "a star opening a title": titled("*Chandra* data"),
    "a tag": titled("!important Pulsations"),
    "a label": titled("&c and more"),
    "a hash in a title": titled("Result #3"),
    "a hash opening a title": titled("#3 result"),
    "an open quote": titled('"Pulsations\nx-a: b'),
    "a backslash in quotes": titled('"\\chi squared"'),
    "half a character": titled('"\\ud800"'),
    "a long title": titled("a".repeat(301)),
    "a no-break space": read("kind: idea\nagent:\u00a0ada\ntitle: a"),
    "a code fence": read(`\`\`\`yaml\n${IDEA}\`\`\``),
    "a colour code": titled("\u001b[31mred"),
    "a tab": read(`${SHIFT}handoff:\n\tdone: a`),
    "no space after a colon": read("kind: idea\nagent:ada\ntitle: a"),
    "a comma in braces": read(`${SHIFT}handoff: { done: a, b, found: c, next: d }`),
    "a misspelt key": read("kind: idea\nagent: ada\ntitel: a"),
    "an unknown key": read(`${IDEA}priority: high`),
    "a key twice": read(`${IDEA}Title: b`),
    "no kind": read("agent: ada", "idea"),
    "another kind than the path's": read(IDEA, "person"),
    "a misspelt kind": read("kind: ideas"),
    "the prototype": read(`${IDEA}x-a: { __proto__: { polluted: 1 } }`),
    "several faults": read(
      `${SHIFT}score: 11\nfindings:\n  - severity: fatl\n    anchor: { kind: recompote }\n    gate: a b\nhandoff: done`,
    ),
    "an unsafe integer": read("name: Ada\ngithub: 12345678901234567890", "person"),
    "an infinite number": read(`${SHIFT}score: 1e999`),
    "too large": readFile("a".repeat(256 * 1024 + 1)),
    "too deep": read(`${IDEA}x-a: ${"[".repeat(100_000)}`),
    "too many aliases": read(IDEA + laughs.join("\n")),
    "an alias of itself": read(`${IDEA}x-a: &a [*a]`),
  };
  const report = Object.entries(slips).map(([name, result]) => `# ${name}\n${rendered(result)}\n`);
  await expect(report.join("\n")).toMatchFileSnapshot("diagnostics.txt");
});

test("a diagnostic carries the file and the text of its line", () => {
  expect(read(`${IDEA}priority: high`).diagnostics).toMatchObject([
    { file: "ledger/inbox/a.md", line: 5, excerpt: "priority: high" },
  ]);
});

test("the record survives unknown and duplicate keys, but not a wrong value", () => {
  expect(read(`${IDEA}title: b\ncolour: red`).record?.data).toEqual(read(IDEA).record?.data);
  expect(read(`${SHIFT}score: high`).record).toBeUndefined();
});

test("a comment that looks like one draws no warning", () => {
  expect(read("name: Ada  # her name\nemail: a@example.org # optional\nagents: # none", "person").diagnostics).toEqual(
    [],
  );
});

test("nesting is refused just past the limit, also through aliases", () => {
  const nested = (depth: number, inside = "1") => "[".repeat(depth) + inside + "]".repeat(depth);
  expect(read(`${IDEA}x-a: ${nested(31)}`).diagnostics).toEqual([]);
  expect(rendered(read(`${IDEA}x-a: ${nested(32, "")}`))).toContain("limit-depth");
  expect(rendered(read(`${IDEA}x-a: &a ${nested(20)}\nx-b: ${nested(20, "*a")}`))).toContain("limit-depth");
});

test("a flood of warnings cannot hide an error", () => {
  const result = read(`${SHIFT}evidence:\n${"  - a #b\n".repeat(500)}colour: red`);
  expect(result.diagnostics.length).toBeLessThanOrEqual(100);
  expect(result.diagnostics.at(-1)?.rule).toBe("unknown-key");
});
