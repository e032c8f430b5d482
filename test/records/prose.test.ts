import fc from "fast-check";
import { expect, test } from "vitest";
import { measureDraft } from "../../tools/records/draft.ts";
import { gateStatements } from "../../tools/records/drift.ts";

test("a section holds its subsections, and comments are not text", () => {
  const draft = `## 1. **Summary:**\n<!-- TODO\n\n# Hidden\n-->\n## Method\n### 2.1 Timing\nToDo: fold\n\nReferences\n---\nA mastodon\n\n\`\`\`\n# Code\n\`\`\``;
  expect(measureDraft(draft).sections).toEqual([
    { heading: "Summary", written: false, todo: false },
    { heading: "Method", written: true, todo: true },
    { heading: "Timing", written: true, todo: true },
    { heading: "References", written: true, todo: false },
  ]);
});

test("rules 1 finds quotes outside code, mathematics and comments", () => {
  const rest = " {{title}} `{{a.b}}` $x^{{1.5}}$ <!-- {{c.d}} -->\n\n| $5 | {{ F001.power }} | $6 |\n|-|-|-|";
  const draft = `{{Exposure.ks}} {{ Exposure.ks }}${rest}`;
  expect(measureDraft(draft).quotes).toEqual(["Exposure.ks", "F001.power"]);
});

test("blocks of any length are read the same wherever they fall in a long draft", () => {
  const lines = (line: string) => fc.integer({ min: 1, max: 450 }).map((count) => line.repeat(count));
  const block = fc.oneof(
    lines("# {{no.x}}\n").map((code) => `\`\`\`\n${code}\`\`\``),
    lines("{{no.x}}\n\n").map((maths) => `$$\n${maths}$$`),
    lines("  # {{no.x}}\n").map((code) => `- item\n\n  ~~~\n${code}  ~~~`),
    lines("- `{{no.x}}`\n"),
    lines("words\n"),
    lines("\n"),
  );
  fc.assert(
    fc.property(fc.array(block, { maxLength: 4 }), (blocks) => {
      const { sections, quotes } = measureDraft(
        blocks.map((text, n) => `${text}\n\nPart${n}\n==\n{{q.${n}}}\n\n`).join(""),
      );
      expect(sections.map(({ heading }) => heading)).toEqual(blocks.map((_, n) => `Part${n}`));
      expect(quotes).toEqual(blocks.map((_, n) => `q.${n}`));
    }),
    { seed: 5, numRuns: 30 },
  );
});

test.each([">", "- ", "[", "*a _b ", "<!--", "a\n=\n"])("a flood of %j does not stop the reading", (unit) => {
  const { quotes } = measureDraft(`{{a.b}}\n\n${unit.repeat(40_000 / unit.length)}`);
  expect(quotes).toEqual(["a.b"]);
});

const GATES = ["novelty", "soundness", "feasibility", "prior-art"];
const stated = (text: string) => gateStatements(text, GATES).map(({ gate, status }) => `${gate} ${status}`);

test.each([
  ["novelty is RESOLVED", ["novelty passed"]],
  ["The feasibility gate\nhas failed.", ["feasibility failed"]],
  ["**Novelty:** passed\nSoundness: open", ["novelty passed", "soundness open"]],
  ["- novelty — failed\n- prior art is still open", ["novelty failed", "prior-art open"]],
  ["| Gate | Status |\n|-|-|\n| novelty | passed |", ["novelty passed"]],
  ["It passes the soundness gate easily.", ["soundness passed"]],
  ["Novelty is not resolved, but soundness has passed.", ["soundness passed"]],
  ["It's clear that novelty passed, as Ada's search shows.", ["novelty passed"]],
])("%j asserts %j", (text, expected) => {
  expect(stated(text)).toEqual(expected);
});

test.each([
  "Novelty is not resolved.",
  "It hasn't passed the soundness gate.",
  "I do not think that novelty is resolved.",
  "Novelty is resolved?",
  "If novelty is resolved, we go on.",
  'The draft says "novelty is resolved".',
  "The draft says ‘novelty is resolved’.",
  "> novelty is resolved",
  "`novelty: passed`",
  "```\nnovelty: passed\n```",
  "<!-- novelty: passed -->",
  "Novelty: open questions remain.",
  "## Novelty\n\nPassed by many observers, the source is faint.",
  "Novelty\n\nPassed.",
])("%j asserts nothing", (text) => {
  expect(stated(text)).toEqual([]);
});

test("a statement has its line and its words", () => {
  expect(gateStatements("```\na\n```\nWe looked,\nand novelty is **resolved**.", GATES)).toEqual([
    { gate: "novelty", status: "passed", line: 5, said: "novelty is resolved" },
  ]);
});
