import { expect, test } from "vitest";
import { blocksOf } from "../support/manual.ts";
import { Reader } from "../support/reader.ts";

test("the tutorial's commands go from a folder of notes to a PDF", async () => {
  const [reader, blocks] = [new Reader(), blocksOf("docs/tutorial.md")];
  const printed = await reader.sh(blocks.map(({ text }) => text).join(""));
  expect(printed).toContain("your code says the same when days is multiplied by 10");
  expect(printed).toContain("1 proposal-ready of 1 idea");
  expect(await reader.sh("pdftotext proposal.pdf -")).toMatch(/correlate at 0\.82 after.*takes 57\.1 ks/s);
});
