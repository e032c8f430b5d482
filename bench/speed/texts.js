// Times the typesetting of odd texts: at a record's full size, and at the largest size that is still read as Markdown.
import { htmlOf, typeset } from "../../dist/publisher/typeset.js";
import { excessInText } from "../../dist/records/markdown/limits.js";
import { ODD_TEXTS } from "./odd-texts.js";

const FULL = 250_000;
const only = new RegExp(process.argv[2] ?? "");

function timed(text) {
  const start = process.cpuUsage();
  const page = htmlOf(typeset(text, { scope: "a", under: 1 }));
  const { user, system } = process.cpuUsage(start);
  return `${((user + system) / 1e6).toFixed(2)} s${page.includes("data-plain-text") ? ", plain" : ""}`;
}

function largestParsed(make) {
  let [fits, fails] = [0, FULL];
  while (fails - fits > 10) {
    const size = Math.round((fits + fails) / 2);
    if (excessInText(make(size), make(size))) fails = size;
    else fits = size;
  }
  return fits;
}

console.log("| Text | CPU at 250 KB | Largest that is parsed | CPU there |\n| --- | --- | --- | --- |");
for (const [name, make] of Object.entries(ODD_TEXTS).filter(([each]) => only.test(each))) {
  const size = largestParsed(make);
  console.log(`| ${name} | ${timed(make(FULL))} | ${(size / 1000).toFixed(1)} KB | ${timed(make(size))} |`);
}
